"""The logs that are guarded by their text, whatever its form: DECISIONS.md and its kin."""
