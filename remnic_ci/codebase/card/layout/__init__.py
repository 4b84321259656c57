"""The card's text, laid out within its budget."""
