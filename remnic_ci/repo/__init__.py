"""Git, snapshots and safe writes."""
