"""From the text of STATE.md to its model."""
