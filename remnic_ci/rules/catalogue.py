"""Every rule, by its id."""

from remnic_ci.rules import adr, card, decision, general, logs, state
from remnic_ci.rules.model import Rule


def _declared_rules() -> list[Rule]:
    rules = []
    for module in (adr, card, decision, general, logs, state):
        rules += [value for value in vars(module).values() if isinstance(value, Rule)]
    return sorted(rules)


RULES = {rule.id: rule for rule in _declared_rules()}
