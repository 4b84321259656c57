"""The forms of a rule: how each is written, what it means and what it demands.

`review/enforcement/forms/` has a file of the same name for each kind, which holds code to it.
"""
