"""Running every rule over a change, and telling its findings from inherited ones."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from remnic_ci.card import rules as card_rules
from remnic_ci.core.errors import Unreadable
from remnic_ci.review.change import Change
from remnic_ci.review.constraints import check_constraints
from remnic_ci.review.references import stale_references
from remnic_ci.review.side import Side
from remnic_ci.rules.finding import Finding, unreadable_file


def find_all(change: Change) -> Iterator[tuple[Finding, bool]]:
    """Each finding, and whether the merge base had it too."""
    standing = [*_standing(change), *(finding for finding, _ in _duplicates(change))]
    inherited = _inherited(change) if standing else set()
    found = [(f, (f.rule, f.owner, f.detail) in inherited) for f in standing]
    found += [(finding, False) for finding in _comparing(change)]
    subjects = _record_subjects(change.base) | _record_subjects(change.head) if found else {}
    yield from ((replace(f, owner=subjects.get(f.owner, f.owner)), old) for f, old in found)
    if change.head.card:
        base_card = change.base.card if change.base else None
        yield from card_rules.new_cycles(change.head.card, base_card, change.packages)


def _record_subjects(side: Side | None) -> dict[str, str]:
    """How a fingerprint names each record: by as little as tells it from other holders of its id.

    A waiver then survives a new slug or a moved log.
    """
    names = {r.key: (r.id, f"{r.scope} {r.id}") for r in side.records} if side else {}
    holders = Counter(name for both in names.values() for name in both)
    return {
        key: next((name for name in both if holders[name] == 1), key) for key, both in names.items()
    }


def _inherited(change: Change) -> set[tuple[str, str, str]]:
    if change.base is None:
        return set()
    before = Change(change.base)
    found = list(_standing(before))
    # Which holder of an id is blamed can change with a rename, so every holder has the finding.
    for finding, keeper in _duplicates(before):
        found += [finding, replace(finding, owner=keeper)]
    decisions = {old.key: new.key for old, new in change.decisions.items()}
    owners = change.renames | change.packages | decisions

    def as_now(finding: Finding) -> tuple[str, str, str]:
        detail = finding.detail
        if finding.rule == "decision-violated":
            decision, _, target = detail.partition("\n")
            detail = f"{decision}\n{change.package_labels.get(target, target)}"
        return finding.rule, owners.get(finding.owner, finding.owner), detail

    return set(map(as_now, found))


def _standing(change: Change) -> Iterator[Finding]:
    """The findings that describe the head, whatever led to it."""
    head = change.head
    if head.card:
        yield from card_rules.unreadable_manifests(head.card)
        stored, path = "", head.locating["card.file"]
        if path in head.snapshot:
            with suppress(Unreadable):
                stored = head.snapshot.text(path)
            yield from card_rules.stale(path, stored, head.card_text.text)
    if head.records:
        from remnic_ci.adr.rules.log import check_records

        strict = head.config["adr.strict"]
        yield from check_records(
            head.records, head.graph, head.snapshot.__contains__, strict=strict
        )
    if head.state_error:
        yield unreadable_file(head.state_path, head.state_error)
    if head.state:
        from remnic_ci.state.rules.entries import check_state

        others = (side.state if side else None for side in (change.base, change.tip))
        yield from check_state(head.state, head.graph, *others)
    yield from check_constraints(head)


def _duplicates(change: Change) -> Iterator[tuple[Finding, str]]:
    head = change.head
    if head.records:
        from remnic_ci.adr.rules.log import check_ids

        yield from check_ids(head.records, change.records, change.landed_records)
    if head.state:
        from remnic_ci.state.rules.entries import check_numbers

        base, tip = (side.state if side else None for side in (change.base, change.tip))
        yield from check_numbers(head.state, base, tip)


def _comparing(change: Change) -> Iterator[Finding]:
    base, head = change.base, change.head
    if base is None or base is head:
        return
    if base.records:
        from remnic_ci.adr.rules.changes import check_changes, check_removals

        def left_the_log(path: str) -> bool:
            return path in head.snapshot and path not in head.record_files

        yield from check_removals(base.records, head.records, change.records, left_the_log)
        yield from check_changes(change.records, base.graph, head.graph)
    if base.state is not head.state and change.entries:
        yield from change.entries.findings(base.graph, head.graph)
    yield from stale_references(change)
