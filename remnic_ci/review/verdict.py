"""From a change to its report and its verdict."""

from collections.abc import Iterator, Sequence

from remnic_ci.codebase.card.stored import text_diff
from remnic_ci.core.text.phrases import listed, plural, quote
from remnic_ci.core.version import VERSION
from remnic_ci.report.model import (
    FAIL_ON,
    SCHEMA,
    Delta,
    Report,
    count,
)
from remnic_ci.report.news import is_news
from remnic_ci.review import convert
from remnic_ci.review.checks import notes_on_rules
from remnic_ci.review.governing.changed_files import Governance
from remnic_ci.review.guarded import guarded
from remnic_ci.review.severities import Policy, findings_of
from remnic_ci.review.sides.change import Change
from remnic_ci.review.sides.side import Side
from remnic_ci.review.system_changes import system_changes

_MOST_SKIPPED = 3


def build_report(
    change: Change, policy: Policy, delta: Delta | None, notes: Sequence[str]
) -> Report:
    head, config = change.head, change.head.config
    # With no base, nothing has changed.
    base = change.base or head
    findings = findings_of(change, policy)
    governance = Governance(change)
    report = Report(
        schema=SCHEMA,
        version=VERSION,
        ok=True,
        fail_on=policy.fail_on,
        include_inherited=policy.include_inherited,
        base=change.tip.snapshot.commit if change.tip else None,
        merge_base=change.base.snapshot.commit if change.base else None,
        head=head.snapshot.commit,
        compared=bool(change.files),
        config_file=config.path,
        findings=findings,
        new_waivers=sorted(config.waivers.keys() - base.own_config.waivers.keys()),
        card=convert.card_of(head),
        card_diff=_card_diff(base, head),
        changes=convert.card_changes(change),
        module_changes=convert.module_changes(change),
        system_changes=system_changes(change),
        decisions=convert.decisions_of(head.graph.decisions, head.graph),
        changed_decisions=list(convert.changed_decisions(change)),
        governing=list(map(convert.governing, governance.links)),
        delta=delta,
        notes=[
            *notes,
            *governance.notes,
            *notes_on_rules(change),
            *_skipped_sources(change),
        ],
        guarded=guarded(change),
        news=False,
    )
    report["ok"] = not any(count(report, severity) for severity in FAIL_ON[policy.fail_on])
    report["news"] = is_news(report)
    return report


def _card_diff(base: Side, head: Side) -> str:
    if base.card == head.card:
        return ""
    return text_diff(base.card_text.text, head.card_text.text)


def _skipped_sources(change: Change) -> Iterator[str]:
    if not convert.changes_code(change):
        return
    touched = {file.new for file in change.files}
    skipped = [file for file in change.head.code.skipped if file.path in touched]
    # Nobody can act on a bundle. Where a rule binds one, the rule says so.
    if files := [f"{quote(f.path)} ({f.reason})" for f in skipped if "minified" not in f.reason]:
        how_many = plural(len(files), "changed file")
        yield f"Imports were not read from {how_many}: {listed(files, _MOST_SKIPPED)}."
