"""Handing each part's checks what they need from a change.

A part's code is imported only where there is something for it to check, which saves 15 ms each.
"""

from collections.abc import Iterator
from typing import Literal

from remnic_ci.codebase.card.checks import checks as card
from remnic_ci.codebase.card.stored import is_fresh
from remnic_ci.core.errors import Unreadable
from remnic_ci.decisions.supersession import Supersession
from remnic_ci.project.config.settings import (
    ADR_DIRS,
    ADR_STRICT,
    CARD_EXCLUDE,
    CARD_FILE,
    CARD_MAX_BYTES,
)
from remnic_ci.review.conflict_markers import conflicts
from remnic_ci.review.governing.stale_references import stale_references
from remnic_ci.review.sides.change import Change
from remnic_ci.review.sides.side import Side
from remnic_ci.rules.checks import Kind
from remnic_ci.rules.finding import Finding, unreadable_file

# Which checks to run. A hook runs on every edit, and leaves out those that cannot concern it.
Scope = Literal["all", "logs", "code"]


def run_checks(change: Change, kind: Kind, scope: Scope) -> list[Finding]:
    logs = [_records, _state_files, _every_log]
    parts = {
        "all": [_card, *logs, _code_under_decisions],
        "logs": logs,
        "code": [_card, _code_under_decisions],
    }
    return [finding for part in parts[scope] for finding in part(change, kind)]


def notes_on_rules(change: Change) -> list[str]:
    if not _states_rules(change):
        return []
    from remnic_ci.review.enforcement.checks import notes

    return notes(change)


def _card(change: Change, kind: Kind) -> Iterator[Finding]:
    head = change.head
    if head.card is None:
        return
    path, stored = head.own_config[CARD_FILE], None
    if path in head.snapshot:
        try:
            stored = card.CardOnDisk(path, head.snapshot.text(path))
        except Unreadable:
            stored = card.CardOnDisk(path, "")
    if stored and _is_refreshed_ahead(head, stored.text):
        stored = None
    subject = card.CardSubject(head.card, head.config[CARD_MAX_BYTES], stored)
    yield from card.CHECKS.run(kind, subject)


def _is_refreshed_ahead(head: Side, stored: str) -> bool:
    """`card refresh` follows an exclusion at once, where the check waits for the base."""
    if head.config[CARD_EXCLUDE] == head.own_config[CARD_EXCLUDE]:
        return False
    own = Side(head.snapshot, head.own_config, cache=head.cache).card
    return own is not None and is_fresh(stored, own, head.config[CARD_MAX_BYTES])


def _records(change: Change, kind: Kind) -> Iterator[Finding]:
    head, base = change.head, change.base
    base_records = base.records if base else []
    base_records = [old for old in base_records if old.path not in change.judged_by_text]
    if not head.records and not base_records:
        return
    from remnic_ci.decisions.adr.checks import CHECKS, Logs
    from remnic_ci.decisions.adr.read.log import status_settings

    logs = Logs(
        records=head.records,
        graph=head.graph,
        snapshot=head.snapshot,
        settings=status_settings(head.config, head.own_config),
        strict=head.config[ADR_STRICT],
        base_commit=(base or head).snapshot.commit or "HEAD",
        base_records=base_records,
        base_graph=_base_graph(change),
        changed_files=change.files,
        dirs_changed=(base or head).own_config[ADR_DIRS] != head.own_config[ADR_DIRS],
        pairs=change.records,
        landed=change.landed_records,
    )
    yield from CHECKS.run(kind, logs)


def _state_files(change: Change, kind: Kind) -> Iterator[Finding]:
    if kind is Kind.STATE:
        for path, error in change.head.state_errors.items():
            yield unreadable_file(path, error)
    for comparison in change.state_comparisons:
        from remnic_ci.decisions.state.checks import CHECKS, StateSubject
        from remnic_ci.review.sides.state_changes import on_the_tip

        if kind is Kind.STATE and comparison.head.path not in change.head.state_paths:
            continue
        if kind is Kind.CHANGE and comparison.base.text in ("", comparison.head.text):
            continue
        subject = StateSubject(
            head=comparison.head,
            graph=change.head.graph,
            base=comparison.base,
            base_graph=_base_graph(change),
            tip=on_the_tip(change.tip, comparison),
            comparison=comparison,
        )
        yield from CHECKS.run(kind, subject)


def _every_log(change: Change, kind: Kind) -> Iterator[Finding]:
    if kind is Kind.STATE:
        yield from conflicts(change.head)
    elif change.changed_logs or any(each.losses for each in change.state_comparisons):
        from remnic_ci.review.log_checks import lost_text

        yield from lost_text(change)


def _code_under_decisions(change: Change, kind: Kind) -> Iterator[Finding]:
    if kind is Kind.CHANGE:
        yield from stale_references(change)
    if _states_rules(change):
        from remnic_ci.review.enforcement.checks import CHECKS

        yield from CHECKS.run(kind, change)


def _base_graph(change: Change) -> Supersession:
    if change.base is None:
        return Supersession([])
    return change.base.graph


def _states_rules(change: Change) -> bool:
    return any(side and side.constraints for side in (change.head, change.base, change.tip))
