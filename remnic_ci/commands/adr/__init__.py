"""The `adr` commands."""
