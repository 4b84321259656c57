"""`explain`: a rule's page, or the list of rules."""

from typing import Annotated, Any

from remnic_ci.commands.common.command import Command, lines
from remnic_ci.core.parameters import About
from remnic_ci.project.opening import Invocation
from remnic_ci.report.rule_page import describe, page
from remnic_ci.rules.catalogue import RULES

Explanation = dict[str, Any] | list[dict[str, Any]]


def explain(
    _: Invocation, rule: Annotated[str | None, About("The rule's id.", positional=True)] = None
) -> Explanation:
    """Explain a rule, or list them all."""
    if rule:
        return describe(rule)
    return [rule._asdict() for rule in RULES.values()]


def explanation_text(found: Explanation) -> str:
    if isinstance(found, dict):
        return page(found["id"])
    width = max(map(len, RULES)) + len("  ")
    return lines(f"{rule['id']:<{width}}{rule['severity']:<9}{rule['summary']}" for rule in found)


EXPLAIN = Command(explain, explanation_text)
