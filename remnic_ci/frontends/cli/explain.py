"""`remnic-ci explain`."""

import click

from remnic_ci.commands.answers.layout import lines
from remnic_ci.frontends.cli.common import emit, with_format
from remnic_ci.report.rule_page import describe, page
from remnic_ci.rules.catalogue import RULES


@click.command()
@click.argument("rule", required=False)
@with_format
def explain(_: object, output: str, rule: str | None) -> None:
    """Explain a rule, or list them all."""
    if rule:
        emit(describe(rule), output, lambda _: page(rule))
    else:
        emit([rule._asdict() for rule in RULES.values()], output, lambda _: _rule_lines())


def _rule_lines() -> str:
    width = max(map(len, RULES)) + len("  ")
    return lines(f"{rule.id:<{width}}{rule.severity:<9}{rule.summary}" for rule in RULES.values())
