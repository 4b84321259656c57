"""Which rules limit what a path may import."""

from remnic_ci.decisions.model import Decision
from remnic_ci.review.enforcement.ground import ground_of
from remnic_ci.review.enforcement.judges import judge_of
from remnic_ci.review.side import Side


def rules_binding(side: Side, path: str) -> dict[Decision, list[str]]:
    """The path is a file or a folder, and need not exist."""
    rules: dict[Decision, list[str]] = {}
    for constraint in side.constraints:
        form = constraint.form
        if form and constraint.binds and judge_of(ground_of(side), form).limits(path):
            rules.setdefault(constraint.decision, []).append(constraint.sentence)
    return rules
