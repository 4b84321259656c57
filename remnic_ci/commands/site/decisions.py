"""The Decisions and Rules views: each decision, with its faults, its rules and its modules."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from remnic_ci.core.errors import Unreadable
from remnic_ci.decisions.adr.read.model import Record
from remnic_ci.decisions.constraints import Constraint
from remnic_ci.decisions.model import Decision
from remnic_ci.report.model import ReportedFinding, status_label
from remnic_ci.review.enforcement.checker import Violation, count
from remnic_ci.review.enforcement.forms import checker_of, rules_binding
from remnic_ci.review.governing import file_links
from remnic_ci.review.severities import Policy
from remnic_ci.review.sides.change import Change
from remnic_ci.review.sides.references import path_refs
from remnic_ci.review.sides.side import Side
from remnic_ci.review.verdict import build_report
from remnic_ci.rules.decision import DECISION_VIOLATED

_VIEWS = ("overview", "modules", "decisions", "rules")
# Of the frontmatter: what the page shows in its own way, and what only steers a site's generator.
_HIDDEN_KEY = re.compile(
    r"id|title|status|date|enforce|forbid|supersede.*|nav.*|sidebar.*|parent|layout|slug|weight"
)
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d")


class ShownRule(NamedTuple):
    constraint: Constraint
    violations: list[Violation]
    # As every other output counts them.
    total: int = 0
    can_do_its_job: bool = True


@dataclass(eq=False)
class ShownDecision:
    decision: Decision
    address: str
    rules: list[ShownRule] = field(default_factory=list)
    problems: list[ReportedFinding] = field(default_factory=list)
    # Each module that it governs, with how it is linked to it.
    modules: dict[str, str] = field(default_factory=dict)

    @property
    def status(self) -> str:
        return status_label(self.decision.status, stated=self.decision.states_status)

    @property
    def log(self) -> str:
        has_own_file = self.decision.key == self.decision.path
        return f"{self.decision.log or '.'}/" if has_own_file else self.decision.path

    @property
    def year(self) -> str:
        return "".join(_YEAR.findall(self.decision.date or "")[:1])

    @property
    def frontmatter(self) -> dict[str, str]:
        if not isinstance(self.decision, Record):
            return {}
        values = self.decision.document.values
        shown = [values[key] for key in values if not _HIDDEN_KEY.fullmatch(key)]
        return {value.key: ", ".join(value.items) for value in shown if value.items}


def shown_decisions(side: Side, module_of: Mapping[str, str]) -> dict[Decision, ShownDecision]:
    shown: dict[Decision, ShownDecision] = {}
    taken = set(_VIEWS)
    problems = defaultdict(list)
    for finding in build_report(Change(side), Policy(), None, [])["findings"]:
        is_slight = finding["severity"] == "notice" or finding["waiver"]
        if not is_slight and finding["rule"] != DECISION_VIOLATED.id:
            problems[finding["path"], finding["decision"]].append(finding)
    for decision in side.every_decision:
        # Several logs may each have an ADR-0001, and a log with no numbers lends its name to all.
        address = f"{decision.id}@{decision.key}" if decision.id in taken else decision.id
        taken.add(address)
        own_problems = problems[decision.path, decision.id]
        shown[decision] = ShownDecision(decision, address, problems=own_problems)
    for rule in side.constraints:
        shown[rule.decision].rules.append(_shown_rule(side, rule))
    for decision, module, reason in _governed(side, module_of):
        shown[decision].modules.setdefault(module, reason)
    return shown


def unreadable_logs(side: Side) -> dict[str, Unreadable]:
    logs = {path: side.text_logs.read(path) for path in side.text_log_kinds}
    return side.state_errors | {p: log for p, log in logs.items() if isinstance(log, Unreadable)}


def _shown_rule(side: Side, rule: Constraint) -> ShownRule:
    if not (rule.form and rule.decision.active):
        return ShownRule(rule, [])
    checker = checker_of(side, rule.form)
    found = sorted(checker.violations(), key=lambda each: (each.path, each.line, each.target))
    return ShownRule(rule, found, count(found), not any(checker.problems(rule.decision.path)))


def _governed(side: Side, module_of: Mapping[str, str]) -> Iterator[tuple[Decision, str, str]]:
    """The links that `why` shows, for all modules in one pass. The strongest come first."""
    active = [decision for decision in side.graph.decisions if decision.active]
    if not active:
        return
    referred = file_links.ReferredFiles(module_of, list(filter(None, [side.card])))
    for decision in active:
        files = {file for ref in path_refs(decision) for file in referred.by(ref)}
        yield from ((decision, module_of[file], "reference") for file in files)
    for module in dict.fromkeys(module_of.values()):
        yield from ((decision, module, "rule") for decision in rules_binding(side, module))
    texts = file_links.texts_of(side.snapshot, file_links.may_cite(side, module_of))
    for link in (
        *file_links.citation_links(side, texts),
        *file_links.mention_links(side, module_of),
    ):
        yield from ((link.decision, module_of[file], link.via) for file in link.files)
