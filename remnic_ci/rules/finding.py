"""One thing that a rule found."""

import hashlib
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

from remnic_ci.core.errors import Unreadable
from remnic_ci.rules.general import FILE_UNREADABLE
from remnic_ci.rules.model import Rule

_FINGERPRINT_DIGITS = 12


class Identity(NamedTuple):
    """How a finding is recognised in the base. Its names are followed through renames."""

    # What has the problem. Several can share one, as the packages of a cycle do.
    owners: frozenset[str]
    # What must be the same on both sides, such as the faulty value.
    facts: str = ""
    # Others that could as well have been blamed, such as the first holder of an id.
    peers: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Finding:
    rule: Rule
    path: str
    line: int
    message: str
    hint: str
    decision: str | None = None
    # The record, entry, package or file that has it.
    owner: str = ""
    # What tells two findings of one rule and owner apart: a field, an edge, the changed words.
    detail: str = ""
    # For a finding that its owner and detail do not identify.
    identity: Identity | None = None
    # Whether it is inherited. A check sets it only if it had to compare the two sides anyway.
    in_base: bool | None = None
    # The change has taken something out of the sight of a rule that was in force.
    is_a_lapse: bool = False
    # A stored waiver may have been made from any of these in place of the rule, owner or detail.
    former_rules: tuple[Rule, ...] = ()
    former_owners: tuple[str, ...] = ()
    former_details: tuple[str, ...] = ()

    @property
    def fingerprint(self) -> str:
        return _fingerprint(self.rule, self.owner, self.detail)

    @property
    def fingerprints(self) -> list[str]:
        """Its own, and then those that it may have had when a waiver was stored."""
        recipes = product(
            (self.rule, *self.former_rules),
            (self.owner, *self.former_owners),
            (self.detail, *self.former_details),
        )
        return [_fingerprint(rule, owner, detail) for rule, owner, detail in recipes]

    def shared_with(self, peer: str) -> "Finding":
        """For a duplicate: which holder of an id is blamed can change with a rename."""
        identity = Identity(frozenset({self.owner}), self.detail, peers=frozenset({peer}))
        return replace(self, identity=identity)

    def resting_on(self, evidence: str) -> "Finding":
        """The base's finding excuses this one only while the evidence stays the same."""
        identity = Identity(frozenset({self.owner}), f"{self.detail}\0{evidence}")
        return replace(self, identity=identity)


def _fingerprint(rule: Rule, owner: str, detail: str) -> str:
    """Users store these in waivers, so the recipe and its inputs must never change."""
    subject = "\0".join((rule.id, owner, detail))
    digest = hashlib.sha256(subject.encode("utf-8", "surrogatepass"))
    return digest.hexdigest()[:_FINGERPRINT_DIGITS]


def unreadable_file(path: str, error: Unreadable, decision: str | None = None) -> Finding:
    message = f"This file cannot be read, so nothing in it is checked: {error.reason}."
    hint = "Save it as UTF-8 text of at most 4 MiB, without deep nesting."
    return Finding(FILE_UNREADABLE, path, error.line, message, hint, decision, owner=path)
