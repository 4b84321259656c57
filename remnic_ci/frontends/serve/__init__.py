"""MCP and HTTP, both thin over `commands`."""
