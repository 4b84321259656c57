"""One file or folder for each command: its parameters, its work and its text."""
