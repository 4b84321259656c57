"""What a repository's manifests and source files say."""
