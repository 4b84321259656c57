"""Writing, restoring and merging STATE.md, by replacing spans of text."""
