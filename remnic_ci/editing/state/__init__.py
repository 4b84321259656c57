"""Editing, repairing and merging STATE.md."""
