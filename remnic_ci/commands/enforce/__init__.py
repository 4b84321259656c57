"""`enforce`: from a decision in prose to a rule that the check holds code to."""
