"""The files under .specs/features, which say where the work stands."""
