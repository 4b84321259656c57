"""The GitHub Action's runtime."""
