"""The `state-*` rules."""
