"""What the ecosystems' readers share."""
