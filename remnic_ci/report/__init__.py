"""The `Report`, and one renderer for each format. A renderer needs nothing else."""
