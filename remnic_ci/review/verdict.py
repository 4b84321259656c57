"""Judging a change: severities, waivers and the verdict."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from remnic_ci.card.stored import text_diff
from remnic_ci.config.model import Config
from remnic_ci.config.settings import LEVELS
from remnic_ci.core.version import VERSION
from remnic_ci.report.model import (
    SCHEMA,
    Delta,
    Governing,
    Report,
    ReportedFinding,
    count,
    waiver_snippet,
)
from remnic_ci.review import convert
from remnic_ci.review.change import Change
from remnic_ci.review.constraints import idle_constraints
from remnic_ci.review.findings import find_all
from remnic_ci.review.governing import governing
from remnic_ci.review.symbols import ChangedSymbols
from remnic_ci.rules.finding import Finding
from remnic_ci.rules.general import CONFIG_LOOSENED

FAIL_ON = {"error": ("error",), "warning": ("error", "warning"), "never": ()}


class Policy(NamedTuple):
    fail_on: str = "error"
    include_inherited: bool = False
    # False for a plain linter run, in which every finding counts as new.
    inherits: bool = True
    # What a hint passes to `--base`.
    base_name: str = "auto"


def build_report(
    change: Change,
    policy: Policy,
    config_findings: Sequence[Finding],
    delta: Delta | None,
    notes: Sequence[str],
) -> Report:
    head, base, config = change.head, change.base, change.head.config
    found = [*((finding, False) for finding in config_findings), *find_all(change)]
    findings = _judged(found, config, policy)
    symbols = ChangedSymbols(change)
    governed = [
        Governing(id=d.id, path=d.path, line=d.line, title=d.title, files=files)
        for d, files in governing(change, symbols)
    ]
    old_waivers = base.own_config.waivers if base else config.waivers
    old_card = base.card_text.text if base and base.card != head.card else head.card_text.text
    report = Report(
        schema=SCHEMA,
        version=VERSION,
        ok=True,
        fail_on=policy.fail_on,
        include_inherited=policy.include_inherited,
        base=change.tip.snapshot.commit if change.tip else None,
        merge_base=base.snapshot.commit if base else None,
        head=head.snapshot.commit,
        config_file=config.path,
        findings=findings,
        new_waivers=sorted(config.waivers.keys() - old_waivers.keys()),
        card=convert.card_of(head),
        card_diff=text_diff(old_card, head.card_text.text),
        changes=convert.card_changes(change),
        decisions=convert.decisions_of(head.graph.decisions, head.graph),
        changed_decisions=list(convert.changed_decisions(change)),
        governing=governed,
        delta=delta,
        notes=[*notes, *symbols.notes, *idle_constraints(head), *_absent_logs(change)],
    )
    report["ok"] = not any(count(report, severity) for severity in FAIL_ON[policy.fail_on])
    return report


def _judged(
    found: Sequence[tuple[Finding, bool]], config: Config, policy: Policy
) -> list[ReportedFinding]:
    judged: dict[str, ReportedFinding] = {}
    for finding, inherited in found:
        severity, fingerprint = config.level(finding.rule), finding.fingerprint
        if severity == "off" or fingerprint in judged:
            continue
        hint = finding.hint.replace("--base BRANCH", f"--base {policy.base_name}")
        waivable = finding.rule != CONFIG_LOOSENED
        if severity == "error" and waivable:
            hint += f"\nIf it is deliberate, add this to {config.path}:\n"
            hint += waiver_snippet(config.path, fingerprint)
        judged[fingerprint] = ReportedFinding(
            rule=finding.rule.id,
            severity=severity,
            path=finding.path,
            line=finding.line,
            decision=finding.decision,
            message=finding.message,
            hint=hint,
            fingerprint=fingerprint,
            new=not (inherited and policy.inherits),
            waiver=config.waivers.get(fingerprint) if waivable else None,
        )
    return sorted(judged.values(), key=_worst_first)


def _worst_first(finding: ReportedFinding) -> tuple[object, ...]:
    rank = LEVELS.index(finding["severity"])
    place = (finding["path"], finding["line"], finding["rule"], finding["decision"] or "")
    return (
        finding["rule"] != CONFIG_LOOSENED.id,
        not finding["new"],
        rank,
        *place,
        finding["fingerprint"],
    )


def _absent_logs(change: Change) -> Iterator[str]:
    head = change.head
    if head.config.allows("adr") and not head.records:
        yield "No decision records (ADRs) were found."
    if head.config.allows("state") and head.state_path not in head.snapshot:
        yield f"No STATE.md was found at `{head.state_path}`."
