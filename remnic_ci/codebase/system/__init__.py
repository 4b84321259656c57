"""What a change does to the running system: its tables, operations and deployments."""
