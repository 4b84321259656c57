"""What happened between two commits."""
