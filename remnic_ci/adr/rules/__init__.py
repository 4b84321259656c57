"""The `adr-*` rules."""
