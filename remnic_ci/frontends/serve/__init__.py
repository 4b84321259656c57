"""MCP and HTTP, both thin over `operations`."""
