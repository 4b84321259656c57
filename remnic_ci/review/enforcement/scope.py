"""Which rules limit what a path may import."""

from remnic_ci.decisions.model import Decision
from remnic_ci.review.enforcement.forms import binding_rules
from remnic_ci.review.sides.side import Side


def rules_binding(side: Side, path: str) -> dict[Decision, list[str]]:
    """The path is a file or a folder, and need not exist."""
    rules: dict[Decision, list[str]] = {}
    for constraint, judge in binding_rules(side):
        if judge.limits(path):
            rules.setdefault(constraint.decision, []).append(constraint.sentence)
    return rules
