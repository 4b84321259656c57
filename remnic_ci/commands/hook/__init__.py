"""`hook`: what a coding agent's client runs at the start, around each write and at the stop."""
