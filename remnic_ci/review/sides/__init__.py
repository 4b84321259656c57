"""The sides of a change, and which part of one is which of another."""
