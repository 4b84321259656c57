"""`forbid`: dependencies that an accepted decision rules out."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from remnic_ci.card.ecosystems.naming import NamePattern
from remnic_ci.card.model import Card, Package
from remnic_ci.core.paths import ancestors, join, matcher
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.model import Decision
from remnic_ci.review.change import Change
from remnic_ci.review.side import Side
from remnic_ci.rules.adr import ADR_FIELD
from remnic_ci.rules.decision import DECISION_VIOLATED
from remnic_ci.rules.finding import Finding, Identity
from remnic_ci.rules.state import STATE_FORBID
from remnic_ci.text.phrases import quote

_SEPARATOR = lazy_pattern(r"[;\n]|,(?![^{}]{0,200}\})")
_RULE = lazy_pattern(r"(?:[-+] +|\* +(?![-→]))?([^\s>→]+?) *(?:->|→) *([^\s>→]+?)\.?")


class Constraint(NamedTuple):
    decision: Decision
    source: str
    target: str


def check_constraints(change: Change) -> Iterator[Finding]:
    side = change.head
    constraints = []
    for decision, written, line in _written(side):
        if parsed := _RULE.fullmatch(written[:500]):
            constraints += (
                [Constraint(decision, parsed[1], parsed[2])]
                if decision.status == "accepted"
                else []
            )
        else:
            rule = ADR_FIELD if decision.source == "adr" else STATE_FORBID
            message = f"{decision.id} forbids {quote(written)}, which is not of the form `a -> b`."
            hint = "Write each rule as `package -> dependency`; both sides may be globs."
            yield decision.finding(rule, line, message, hint, f"forbid {written}")
    if card := side.card:
        yield from (found for rule in constraints for found in _violations(side, card, rule))


def idle_constraints(side: Side) -> Iterator[str]:
    """Notes on the constraints that cannot catch anything, so that a typo is no silent pass."""
    for decision, written, _ in _written(side):
        parsed = _RULE.fullmatch(written[:500])
        if not parsed or decision.status != "accepted":
            continue
        if side.card is None:
            yield f"{decision.id} forbids {quote(written)}, unchecked while the card is off."
        elif not any(map(_package_matcher(parsed[1]), side.card.main_packages().values())):
            yield f"{decision.id} forbids {quote(written)}, but no package matches its left side."


def _written(side: Side) -> Iterator[tuple[Decision, str, int]]:
    for decision in side.graph.decisions:
        for text, line in decision.forbids:
            for part in _SEPARATOR.split(re.sub(r"""[`"'\\]""", "", text)):
                if not re.fullmatch(r"(?i)\s*(?:none|nothing|n/a|[-—])?\.?\s*", part):
                    yield decision, part.strip(), line


def _violations(side: Side, card: Card, constraint: Constraint) -> Iterator[Finding]:
    is_target, named = _package_matcher(constraint.target), NamePattern(constraint.target)
    decision = constraint.decision
    for package in filter(_package_matcher(constraint.source), card.main_packages().values()):
        banned = []
        for edge in package.edges:
            target = card.packages[edge.manifest or ""]
            if is_target(target):
                banned.append((edge, target.label, target.label))
        for need in package.dependencies:
            if named.matches_dependency(need, package.ecosystem):
                banned.append((need, need.name, need.waiver_name))
        for need, name, waiver_name in banned:
            if need.scope == "runtime":
                yield Finding(
                    DECISION_VIOLATED,
                    need.path,
                    need.line,
                    f"{quote(package.label)} depends on {quote(name)}, which {decision.id} "
                    f"({quote(decision.title, 60)}) forbids.",
                    f"Remove the dependency, or supersede {decision.id} in this change.",
                    decision.id,
                    package.manifest,
                    f"{decision.id}\n{waiver_name}",
                    Identity(frozenset({package.manifest}), decision.id, target=name),
                )


def _package_matcher(pattern: str) -> Callable[[Package], bool]:
    named, is_folder = NamePattern(pattern), matcher([join("", pattern)])

    def matches(package: Package) -> bool:
        folders = [folder for folder in ancestors(package.manifest) if folder] or [""]
        return named.matches_package(package) or any(map(is_folder, folders))

    return matches
