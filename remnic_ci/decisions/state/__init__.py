"""STATE.md: an append-only decision log, and a Handoff that each pause replaces."""
