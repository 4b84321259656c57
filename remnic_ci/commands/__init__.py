"""One function for each use case. The CLI, MCP and HTTP all call these, gates included."""
