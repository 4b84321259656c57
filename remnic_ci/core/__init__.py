"""What every part shares: git, snapshots, config, findings, text and safe writes."""
