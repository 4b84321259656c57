"""What became of the records between two snapshots."""
