"""Writing records and indexes, by replacing spans of text."""
