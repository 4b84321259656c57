"""The rules that hold code to a decision."""

from remnic_ci.rules.model import Rule

DECISION_STALE_REF = Rule(
    "decision-stale-ref", "warning", "A decision names a path that is gone", compares=True
)
DECISION_VIOLATED = Rule(
    "decision-violated", "error", "A package has a dependency that a decision forbids"
)
