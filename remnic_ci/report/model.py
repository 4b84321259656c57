"""The report, shaped exactly as report.json. `schemas/report.schema.json` describes each field."""

from typing import Literal, TypedDict

from remnic_ci.rules.decision import DECISION_WEAKENED
from remnic_ci.rules.general import CONFIG_LOOSENED

SCHEMA = 1
# The severities that fail a check, for each value of `--fail-on`.
FAIL_ON = {"error": ("error",), "warning": ("error", "warning"), "never": ()}
DeltaStatus = Literal["first_run", "unchanged", "changed", "unreachable_head"]


class ReportedFinding(TypedDict):
    rule: str
    severity: str
    path: str
    line: int
    decision: str | None
    message: str
    hint: str
    fingerprint: str
    new: bool
    waiver: str | None
    lapse: bool


class ReportedPackage(TypedDict):
    manifest: str
    ecosystem: str
    name: str | None
    auxiliary: bool
    entry_points: list[dict[str, str]]
    depends_on: list[dict[str, str]]
    dependencies: list[dict[str, str]]
    runtimes: list[dict[str, str]]


class ReportedService(TypedDict):
    name: str
    folder: str
    image: str | None
    images: list[str]
    build: str | None
    depends_on: list[str]


class ReportedCard(TypedDict):
    text: str
    truncated: bool
    directories: list[str]
    languages: dict[str, int]
    packages: list[ReportedPackage]
    description: str | None
    services: list[ReportedService]
    unread: list[dict[str, str]]


class ReportedChange(TypedDict):
    kind: str
    action: str
    subject: str
    manifest: str | None
    package: str | None
    target_manifest: str | None
    before: str | None
    after: str | None


class ModuleChange(TypedDict):
    kind: Literal["module", "import", "cycle"]
    action: Literal["added", "removed", "changed"]
    subject: str
    path: str
    line: int
    # Those that the subject names, in its order.
    modules: list[str]
    # For a module that was added or removed: its links with the others.
    imports: list[str]
    imported_by: list[str]


class SystemChange(TypedDict):
    # `schema`, `api`, `deployment`, `upgrade` or `guard`.
    kind: str
    action: str
    subject: str
    path: str
    # A few words more, such as a table's new columns, or the two versions.
    detail: str


class ReportedDecision(TypedDict):
    id: str
    source: str
    path: str
    line: int
    title: str
    status: str
    supersedes: list[str]
    superseded_by: list[str]
    # False where `status` is only the default.
    states_status: bool
    date: str | None
    rules: list[str]


class ChangedDecision(TypedDict):
    id: str
    path: str
    line: int
    title: str
    before: str | None
    after: str | None
    states_status: bool


class Governing(TypedDict):
    id: str
    path: str
    line: int
    title: str
    files: list[str]
    # `reference`, `dependency`, `citation`, `mention` or `similar`.
    via: str
    reason: str


class CommitLine(TypedDict):
    id: str
    subject: str


class Delta(TypedDict):
    status: DeltaStatus
    # None in a shallow clone, where it cannot be counted.
    commit_count: int | None
    file_count: int
    commits: list[CommitLine]
    files: list[str]
    summary: str


class Report(TypedDict):
    schema: int
    version: str
    ok: bool
    fail_on: str
    include_inherited: bool
    base: str | None
    merge_base: str | None
    head: str | None
    # False if there was no base, or no file differs from it.
    compared: bool
    config_file: str
    findings: list[ReportedFinding]
    new_waivers: list[str]
    card: ReportedCard | None
    card_diff: str
    changes: list[ReportedChange]
    module_changes: list[ModuleChange]
    system_changes: list[SystemChange]
    decisions: list[ReportedDecision]
    changed_decisions: list[ChangedDecision]
    governing: list[Governing]
    delta: Delta | None
    notes: list[str]
    # On a first run, and where nothing changed: what is guarded, and the command to run next.
    guarded: list[str]
    # Whether this report creates a comment.
    news: bool


def open_findings(report: Report) -> list[ReportedFinding]:
    """Those that count: new or asked for, and not waived."""
    counted = (f for f in report["findings"] if f["new"] or report["include_inherited"])
    return [finding for finding in counted if finding["waiver"] is None]


def count(report: Report, severity: str) -> int:
    return sum(finding["severity"] == severity for finding in open_findings(report))


def loosens_the_check(finding: ReportedFinding) -> bool:
    """Such a finding heads the report."""
    is_a_lapse = finding.get("lapse", False)  # A stored report may be older than that field.
    return is_a_lapse or finding["rule"] in (CONFIG_LOOSENED.id, DECISION_WEAKENED.id)


def status_label(status: str, *, stated: bool) -> str:
    """A record with no status counts as proposed, but nobody proposed it."""
    if status == "proposed" and not stated:
        return "no status"
    return status


def fix_of(finding: ReportedFinding) -> str:
    """The hint without its waiver snippet."""
    return finding["hint"].partition("\n")[0]


def offers_waiver(finding: ReportedFinding) -> bool:
    return fix_of(finding) != finding["hint"]


def waiver_snippet(config_file: str, *fingerprints: str) -> str:
    table = "allow"
    if config_file.endswith("pyproject.toml"):
        table = "tool.remnic-ci.allow"
    value = ", ".join(f'"{fingerprint}"' for fingerprint in fingerprints)
    if len(fingerprints) > 1:
        value = f"[{value}]"
    return f'[[{table}]]\nfinding = {value}\nreason = "Why this is deliberate."'
