"""What became of STATE.md between two snapshots."""
