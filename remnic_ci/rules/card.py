"""The rules about the architecture card."""

from remnic_ci.rules.model import Rule

CARD_CYCLE = Rule("card-cycle", "warning", "Packages depend on each other in a cycle")
CARD_MANIFEST = Rule("card-manifest", "warning", "A manifest cannot be parsed")
CARD_STALE = Rule("card-stale", "warning", "The stored architecture card is out of date")
