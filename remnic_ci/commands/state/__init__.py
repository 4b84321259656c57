"""The `state` commands."""
