"""The catalogue of rules, and what a rule finds."""
