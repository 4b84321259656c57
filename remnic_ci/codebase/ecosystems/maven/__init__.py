"""Maven."""
