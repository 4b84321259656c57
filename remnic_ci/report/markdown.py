"""The Markdown artifacts, and the same report within a size limit for GitHub."""

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import quote

from remnic_ci.core.paths import name_of
from remnic_ci.core.text.escaping import Markdown, code, markdown
from remnic_ci.core.text.phrases import noun_for, shorten
from remnic_ci.core.text.templates import render, tidy
from remnic_ci.report.graphs import edge_graph, module_graph
from remnic_ci.report.mermaid import MOST_EDGES
from remnic_ci.report.model import (
    ChangedDecision,
    Report,
    ReportedFinding,
    fix_of,
    loosens_the_check,
    status_label,
    waiver_snippet,
)
from remnic_ci.report.news import Rank
from remnic_ci.report.rows import LONGEST_PLACE, WHOLE_FILE, Row, architecture_rows, change_rows
from remnic_ci.report.summary import tally

_EVERYTHING = 10**9
_MOST_OPEN_ROWS = 8
_MOST_NEW_DECISIONS = 4
_MOST_IN_ONE_WAIVER = 20
_LONGEST_PATH = 300
_LONGEST_LINKED_PATH = 500
# When lists are cut to make room, the card's diff is weighed as items of this size.
_DIFF_CHARACTERS_PER_ITEM = 500


class _Sections(NamedTuple):
    """The findings, by where the report shows them."""

    loosened: list[ReportedFinding]
    newly_waived: list[ReportedFinding]
    to_fix: list[ReportedFinding]
    waived: list[ReportedFinding]
    inherited: list[ReportedFinding]


def report_markdown(
    report: Report,
    *,
    most: int = _EVERYTHING,
    files_url: str = "",
    with_delta: bool = True,
    files_elsewhere: Mapping[str, str] | None = None,
) -> str:
    """`most` caps each list. With `files_url`, places link to their lines. A comment, which is
    without the delta, is also without the card's text.

    `files_elsewhere` has another such URL for each file whose lines are those of another commit.
    """
    sections = _sections(report)
    rows, folded_rows = _open_and_folded(architecture_rows(report))
    new_decisions = [each for each in report["changed_decisions"] if not each["before"]]
    if len(new_decisions) <= _MOST_NEW_DECISIONS:
        new_decisions = []
    text = render(
        "report.md",
        report=report,
        most=most,
        with_delta=with_delta,
        place=partial(_place, files_url, files_elsewhere or {}),
        fix_of=fix_of,
        fate_of=_fate_of,
        tally=tally(report),
        governing=[link for link in report["governing"] if link["via"] != "similar"],
        guesses=[link for link in report["governing"] if link["via"] == "similar"],
        sections=sections,
        snippet=_one_waiver(report, sections.to_fix),
        rows=rows,
        folded_rows=folded_rows,
        folded_kinds=_kinds(folded_rows),
        new_decisions=new_decisions,
        decisions=[d for d in report["changed_decisions"] if d["before"] or not new_decisions],
        graphs=[graph(report, min(most, MOST_EDGES)) for graph in (edge_graph, module_graph)],
        card_diff_fits=len(report["card_diff"]) < most * _DIFF_CHARACTERS_PER_ITEM,
    )
    return tidy(text)


def within(report: Report, limit: int, *, most: int, **layout: Any) -> str:
    """Render shorter lists until it fits, so that no Markdown is ever cut."""
    while True:
        text = report_markdown(report, most=most, **layout)
        if len(text.encode()) <= limit or not most:
            return text
        most //= 2


def card_markdown(report: Report) -> str:
    if report["card"] is None:
        return "The architecture card is switched off.\n"
    return report["card"]["text"]


def card_diff_markdown(report: Report) -> str:
    rows, graph = change_rows(report["changes"], report["card"]), edge_graph(report)
    return tidy(render("card-diff.md", report=report, rows=rows, graph=graph))


def _open_and_folded(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    worth_showing = sum(row.rank <= Rank.USUAL for row in rows)
    shown = max(min(worth_showing, _MOST_OPEN_ROWS), sum(row.is_grave for row in rows))
    return rows[:shown], rows[shown:]


def _kinds(rows: list[Row]) -> str:
    """As in "dependencies, imports"."""
    return ", ".join(dict.fromkeys(noun_for(2, row.noun) for row in rows))


def _sections(report: Report) -> _Sections:
    sections = _Sections([], [], [], [], [])
    new_waivers = set(report["new_waivers"])
    for finding in report["findings"]:
        if finding["waiver"] is not None and finding["fingerprint"] in new_waivers:
            sections.newly_waived.append(finding)
        elif finding["waiver"] is not None:
            sections.waived.append(finding)
        elif not finding["new"] and not report["include_inherited"]:
            sections.inherited.append(finding)
        elif loosens_the_check(finding):
            sections.loosened.append(finding)
        else:
            sections.to_fix.append(finding)
    return sections


def _one_waiver(report: Report, findings: list[ReportedFinding]) -> str:
    errors = [finding["fingerprint"] for finding in findings if finding["severity"] == "error"]
    if not errors:
        return ""
    return waiver_snippet(report["config_file"], *errors[:_MOST_IN_ONE_WAIVER])


def _fate_of(decision: ChangedDecision) -> str:
    if not decision["after"]:
        return "removed"
    after = status_label(decision["after"], stated=decision["states_status"])
    if decision["before"]:
        return f"{decision['before']} → {after}"
    if after != decision["after"]:
        return f"added with {after}"
    return f"added as {after}"


def _place(
    files_url: str, files_elsewhere: Mapping[str, str], path: str, line: int = 0, label: str = ""
) -> Markdown:
    if label:
        text = markdown(shorten(label))
    elif line == WHOLE_FILE and files_url and len(path) > LONGEST_PLACE:
        text = code(shorten(name_of(path), LONGEST_PLACE))  # The link has the rest.
    elif line > 0:
        text = code(shorten(f"{path}:{line}", _LONGEST_PATH))
    else:
        text = code(shorten(path, _LONGEST_PATH))
    if not files_url or not line or len(path) > _LONGEST_LINKED_PATH:
        return text
    files_url = files_elsewhere.get(path, files_url)
    # Without ?plain=1 GitHub renders a Markdown file and ignores the line.
    anchor = "" if line == WHOLE_FILE else f"?plain=1#L{line}"
    return Markdown(f"[{text}]({files_url}/{quote(path, errors='replace')}{anchor})")
