"""What a rule is."""

from typing import Literal, NamedTuple

Severity = Literal["error", "warning", "notice"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "notice")


class Rule(NamedTuple):
    id: str
    # Unless the configuration sets another.
    severity: Severity
    summary: str
    # Only a comparison with the base can raise it. The manual marks these rules with Δ.
    compares: bool = False
