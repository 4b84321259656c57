"""The rules that hold code to a decision."""

from remnic_ci.rules.model import Rule

DECISION_STALE_REF = Rule(
    "decision-stale-ref", "warning", "A decision names a path that is gone", compares=True
)
DECISION_VIOLATED = Rule("decision-violated", "error", "The code breaks a decision's rule")
DECISION_UNENFORCED = Rule("decision-unenforced", "warning", "A decision's rule cannot be checked")
DECISION_WEAKENED = Rule(
    "decision-weakened", "warning", "The change lifts a decision's rule", compares=True
)
