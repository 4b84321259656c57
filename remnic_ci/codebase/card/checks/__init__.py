"""The card's rules."""
