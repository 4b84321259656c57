"""`site`: the architecture and its decisions as one web page."""
