"""Running every check over a change, and telling its findings from inherited ones."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from remnic_ci.review.inheritance import Inheritance
from remnic_ci.review.parts import adr, card, decisions, state
from remnic_ci.review.sides.change import Change
from remnic_ci.review.sides.side import Side
from remnic_ci.rules.checks import Kind
from remnic_ci.rules.finding import Finding

_PARTS = (card, adr, state, decisions)


class Found(NamedTuple):
    finding: Finding
    inherited: bool = False


def find_all(change: Change) -> list[Found]:
    standing = _run(change, Kind.STATE)
    if change.base is None:
        found = [Found(finding) for finding in standing]
    elif change.base is change.head:
        found = [Found(finding, inherited=True) for finding in standing]
    else:
        found = _compared_with_base(standing, change, change.base)
        found += [Found(finding) for finding in _run(change, Kind.CHANGE)]
    return _with_lasting_owners(found, change)


def _run(change: Change, kind: Kind) -> list[Finding]:
    findings: list[Finding] = []
    for part in _PARTS:
        findings += part.findings(change, kind)
    return findings


def _compared_with_base(standing: list[Finding], change: Change, base: Side) -> list[Found]:
    if not standing:
        return []
    inheritance = Inheritance(_run(Change(base, later=change.head), Kind.STATE), change.new_names)
    return [Found(finding, inheritance.covers(finding)) for finding in standing]


def _with_lasting_owners(found: list[Found], change: Change) -> list[Found]:
    """A fingerprint names a record by its id, so a waiver survives a new slug or a moved log."""
    if not found:
        return []
    names = _names_of_records(change.head)
    if change.base:
        names = _names_of_records(change.base) | names
    renamed = []
    for finding, inherited in found:
        owner, *others = names.get(finding.owner, [finding.owner])
        renamed.append(Found(replace(finding, owner=owner, former_owners=tuple(others)), inherited))
    return renamed


def _names_of_records(side: Side) -> dict[str, list[str]]:
    """For each record's key, the least that tells it from the other holders of its id.

    The names that it would have with more or fewer such holders follow.
    """
    ids = Counter(record.id for record in side.records)
    scoped_ids = Counter(f"{record.scope} {record.id}" for record in side.records)
    names = {}
    for record in side.records:
        scoped_id = f"{record.scope} {record.id}"
        if ids[record.id] == 1:
            names[record.key] = [record.id, scoped_id, record.key]
        elif scoped_ids[scoped_id] == 1:
            names[record.key] = [scoped_id, record.id, record.key]
        else:
            # A new duplicate must not take over the waiver of the record that it copies.
            names[record.key] = [record.key]
    return names
