"""The ways in: the command line, the Action, MCP and HTTP, and Python."""
