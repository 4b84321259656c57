"""Joins the card and the decisions: what each side holds, and what a change did to it."""
