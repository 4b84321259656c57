"""An opened repository: its files, its configuration and its gates."""
