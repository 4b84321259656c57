"""Running every check over a change, and telling its findings from inherited ones."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from remnic_ci.project.config.model import Config
from remnic_ci.review.checks import Scope, run_checks
from remnic_ci.review.sides.change import Change
from remnic_ci.review.sides.side import Side
from remnic_ci.rules.adr import ADR_EDITED
from remnic_ci.rules.checks import Kind
from remnic_ci.rules.finding import Finding, Identity
from remnic_ci.rules.logs import DECISION_ERASED, DECISION_TEXT_LOST
from remnic_ci.rules.model import Rule

_SAY_IT_IS_GONE = ("adr-removed", "adr-transition", "state-removed", "state-sections")


def find_all(change: Change, scope: Scope = "all") -> list[Finding]:
    """`in_base` is true of those that are inherited."""
    found = run_checks(change, Kind.STATE, scope)
    if change.base is change.head:
        found = [replace(finding, in_base=True) for finding in found]
    elif change.base:
        found = list(_compared_with_base(found, change, change.base, scope))
        found += run_checks(change, Kind.CHANGE, scope)
    return list(_with_lasting_owners(_each_loss_once(found, change.head.config), change))


def _each_loss_once(found: list[Finding], config: Config) -> list[Finding]:
    """An erasure yields to another error that says the same, and stands in for the warnings."""
    said = {each.path for each in found if each.rule.id in _SAY_IT_IS_GONE and not each.in_base}
    erasures = [each for each in found if each.rule is DECISION_ERASED and each.path not in said]
    if config.level(DECISION_ERASED) == "off":
        erasures = []
    owners = {each.owner for each in erasures}
    rest = [
        each
        for each in found
        if each.rule is not DECISION_ERASED
        and not (each.rule in (DECISION_TEXT_LOST, ADR_EDITED) and each.owner in owners)
    ]
    return rest + erasures


def _compared_with_base(
    standing: list[Finding], change: Change, base: Side, scope: Scope
) -> Iterator[Finding]:
    if not standing:
        return
    # For each rule, set of facts and owner: the groups of owners that had that problem together.
    groups: dict[tuple[Rule, str, str], list[set[str]]] = defaultdict(list)
    for old in run_checks(Change(base, later=change.head), Kind.STATE, scope):
        owners, facts, peers = _identity_of(old)
        group = {change.new_names.get(name, name) for name in owners | peers}
        for owner in group:
            groups[old.rule, facts, owner].append(group)
    for finding in standing:
        owners, facts, _ = _identity_of(finding)
        in_base = finding.in_base
        if in_base is None:
            in_base = any(group >= owners for group in groups[finding.rule, facts, min(owners)])
        yield replace(finding, in_base=in_base)


def _identity_of(finding: Finding) -> Identity:
    return finding.identity or Identity(frozenset({finding.owner}), finding.detail)


def _with_lasting_owners(found: list[Finding], change: Change) -> Iterator[Finding]:
    """A fingerprint names a record by its id, so a waiver survives a new slug or a moved log."""
    if not found:
        return
    owners = {finding.owner for finding in found}
    names: dict[str, list[str]] = {}
    former_ids: dict[str, str] = {}
    for side in (change.base or change.head, change.head):
        names |= _names_of_records(side)
        former_ids |= {record.id: record.former.id for record in side.records if record.former}
        for entry in (entry for file in side.states for entry in file.entries):
            if entry.key in owners:
                # Version 0.2.0 may have taken a subheading for a second holder of its number.
                names[entry.key] = [entry.key, entry.key_among_namesakes(1)]
    for finding in found:
        owner, *others = names.get(finding.owner, [finding.owner])
        details = finding.former_details
        if finding.detail in former_ids:
            details += (former_ids[finding.detail],)
        yield replace(finding, owner=owner, former_owners=tuple(others), former_details=details)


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
        if former := record.former:
            names[record.key] += [former.id, f"{former.scope} {former.id}", former.key]
    return names
