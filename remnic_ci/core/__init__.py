"""What everything shares: errors, paths, graphs, HTTP and the version."""
