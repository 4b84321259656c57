"""The architecture card: what the manifests say, and how a change moved it."""
