"""Which decisions govern which files."""
