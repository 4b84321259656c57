"""`remnic-ci explain`."""

import click

from remnic_ci.cli.common import emit, lines, with_format
from remnic_ci.report.rule_page import describe, page
from remnic_ci.rules.catalogue import RULES


@click.command()
@click.argument("rule", required=False)
@with_format
def explain(_: object, output: str, rule: str | None) -> None:
    """Explain a rule, or list them all."""
    if rule:
        emit(describe(rule), output, lambda _: page(rule))
        return
    rules = [rule._asdict() for rule in RULES.values()]
    emit(
        rules,
        output,
        lambda _: lines(f"{r['id']:<21}{r['severity']:<9}{r['summary']}" for r in rules),
    )
