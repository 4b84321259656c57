"""Holding imports and manifests to the rules that decisions state."""
