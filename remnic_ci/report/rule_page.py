"""A rule's page, for `explain` and for the manual."""

from remnic_ci.core.errors import RemnicError, choices_for
from remnic_ci.core.text.templates import render, tidy
from remnic_ci.rules.catalogue import RULES
from remnic_ci.rules.pages import page_of


def describe(rule: str) -> dict[str, object]:
    if rule not in RULES:
        raise RemnicError(f"`{rule}` is not a rule. {choices_for(rule, RULES)}")
    return {**RULES[rule]._asdict(), **page_of(RULES[rule])}


def page(rule: str) -> str:
    return tidy(render("rule.md", rule=describe(rule)))


def manual_page() -> str:
    return tidy(render("rules.md", rules=RULES, pages=[page(rule) for rule in RULES]))
