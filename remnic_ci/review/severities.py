"""Findings as they are reported: each with its severity and its waiver, the worst first."""

from collections.abc import Collection
from typing import NamedTuple

from remnic_ci.project.config.model import Config
from remnic_ci.project.config.settings import LEVELS
from remnic_ci.report.model import ReportedFinding, loosens_the_check, waiver_snippet
from remnic_ci.review.checks import Scope
from remnic_ci.review.findings import find_all
from remnic_ci.review.loosening import loosened
from remnic_ci.review.sides.change import Change
from remnic_ci.review.sides.side import Side
from remnic_ci.rules.finding import Finding
from remnic_ci.rules.general import CONFIG_LOOSENED


class Policy(NamedTuple):
    fail_on: str = "error"
    include_inherited: bool = False
    # False for a plain linter run, in which every finding counts as new.
    inherits: bool = True
    # What a hint passes to `--base`.
    base_name: str = "auto"


def findings_of(change: Change, policy: Policy, scope: Scope = "all") -> list[ReportedFinding]:
    """The report's findings, for a caller that needs nothing else of it."""
    head, base = change.head, change.base or change.head
    found = [*loosened(base.own_config, head.own_config), *find_all(change, scope)]
    return _reported_findings(found, head, policy)


def _reported_findings(found: list[Finding], head: Side, policy: Policy) -> list[ReportedFinding]:
    """One for each fingerprint, without the rules that are off."""
    stored = _stored_fingerprints(found, head.config.waivers)
    by_fingerprint: dict[str, ReportedFinding] = {}
    for finding in found:
        # A lowered severity waits only for what the change itself did.
        config = head.own_config if finding.in_base else head.config
        fingerprint = stored.get(finding.fingerprint, finding.fingerprint)
        if config.level(finding.rule) != "off" and fingerprint not in by_fingerprint:
            by_fingerprint[fingerprint] = _reported(finding, fingerprint, config, policy)
    return sorted(by_fingerprint.values(), key=_worst_first)


def _stored_fingerprints(found: list[Finding], waived: Collection[str]) -> dict[str, str]:
    """For each finding that was waived under a former fingerprint: its own, and that one.

    A waiver covers one finding. Of several that claim it, an inherited one is the likeliest.
    """
    unclaimed = set(waived) - {finding.fingerprint for finding in found}
    stored: dict[str, str] = {}
    for finding in sorted(found, key=lambda finding: not finding.in_base):
        own = finding.fingerprint
        if not unclaimed or own in waived or own in stored:
            continue
        if claimed := [former for former in finding.fingerprints if former in unclaimed]:
            stored[own] = claimed[0]
            unclaimed.remove(claimed[0])
    return stored


def _reported(
    finding: Finding, fingerprint: str, config: Config, policy: Policy
) -> ReportedFinding:
    severity = config.level(finding.rule)
    hint = finding.hint.replace("--base BRANCH", f"--base {policy.base_name}")
    waiver = None
    if finding.rule != CONFIG_LOOSENED:
        waiver = config.waivers.get(fingerprint)
        if severity == "error":
            hint += f"\nIf it is deliberate, add this to {config.path}:\n"
            hint += waiver_snippet(config.path, fingerprint)
    return ReportedFinding(
        rule=finding.rule.id,
        severity=severity,
        path=finding.path,
        line=finding.line,
        decision=finding.decision,
        message=finding.message,
        hint=hint,
        fingerprint=fingerprint,
        new=not (finding.in_base and policy.inherits),
        waiver=waiver,
        lapse=finding.is_a_lapse,
    )


def _worst_first(finding: ReportedFinding) -> tuple[object, ...]:
    return (
        not loosens_the_check(finding),
        not finding["new"],
        LEVELS.index(finding["severity"]),
        finding["path"],
        finding["line"],
        finding["rule"],
        finding["decision"] or "",
        finding["fingerprint"],
    )
