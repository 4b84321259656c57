"""Finding, writing and renumbering records."""
