"""The one way in which a finding is told to be the base's, not the change's."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from remnic_ci.rules.finding import Finding, Identity
from remnic_ci.rules.model import Rule


class _Problem(NamedTuple):
    rule: Rule
    facts: str
    owner: str


class Inheritance:
    def __init__(self, base_findings: Iterable[Finding], new_names: Mapping[str, str]) -> None:
        """`new_names` says what the head calls the base's files, packages and decisions."""
        # For each problem that the base had: the groups of owners that had it together.
        self._groups: dict[_Problem, list[set[str]]] = defaultdict(list)
        for finding in base_findings:
            identity = _identity_of(finding)
            group = {new_names.get(name, name) for name in identity.owners | identity.peers}
            for owner in group:
                self._groups[_Problem(finding.rule, identity.facts, owner)].append(group)

    def covers(self, finding: Finding) -> bool:
        if finding.in_base is not None:
            return finding.in_base
        identity = _identity_of(finding)
        problem = _Problem(finding.rule, identity.facts, min(identity.owners))
        return any(group >= identity.owners for group in self._groups.get(problem, ()))


def _identity_of(finding: Finding) -> Identity:
    return finding.identity or Identity(frozenset({finding.owner}), finding.detail)
