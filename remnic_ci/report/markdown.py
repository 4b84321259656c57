"""The Markdown artifacts, and the same report within a size limit for GitHub."""

from urllib.parse import quote

from remnic_ci.decisions.statuses import ACTIVE
from remnic_ci.report.mermaid import MOST_EDGES, edge_graph, supersession_graph
from remnic_ci.report.model import Report, fix_of, open_findings, waiver_snippet
from remnic_ci.report.summary import change_rows, tally
from remnic_ci.rules.general import CONFIG_LOOSENED
from remnic_ci.text.escaping import Markdown, code, markdown
from remnic_ci.text.phrases import shorten
from remnic_ci.text.templates import render, tidy

_EVERYTHING = 10**9
_MOST_IN_ONE_WAIVER = 20


def report_markdown(
    report: Report, *, most: int = _EVERYTHING, files_url: str = "", with_delta: bool = True
) -> str:
    """`most` caps each list. With `files_url`, places link to their lines."""

    def place(path: str, line: int = 0, label: str = "") -> Markdown:
        text = (
            markdown(shorten(label))
            if label
            else code(shorten(f"{path}:{line}" if line else path, 300))
        )
        if not files_url or not line or len(path) > 500:
            return text
        # Without ?plain=1 GitHub renders a Markdown file and ignores the line.
        return Markdown(f"[{text}]({files_url}/{quote(path, errors='replace')}?plain=1#L{line})")

    counted = open_findings(report)
    findings = [finding for finding in counted if finding["rule"] != CONFIG_LOOSENED.id]
    errors = [f["fingerprint"] for f in findings if f["severity"] == "error"][:_MOST_IN_ONE_WAIVER]
    waived = [finding for finding in report["findings"] if finding["waiver"] is not None]
    fresh = set(report["new_waivers"])
    inherited = (f for f in report["findings"] if not f["new"] and f["waiver"] is None)
    text = render(
        "report.md",
        report=report,
        most=most,
        place=place,
        fix_of=fix_of,
        tally=tally(report),
        loosened=[finding for finding in counted if finding["rule"] == CONFIG_LOOSENED.id],
        findings=findings,
        snippet=waiver_snippet(report["config_file"], *errors) if errors else "",
        newly_waived=[finding for finding in waived if finding["fingerprint"] in fresh],
        waived=[finding for finding in waived if finding["fingerprint"] not in fresh],
        inherited=[] if report["include_inherited"] else list(inherited),
        rows=change_rows(report["changes"]),
        graph=edge_graph(report, min(most, MOST_EDGES)) if most else "",
        card_diff=report["card_diff"]
        if report["changes"] and len(report["card_diff"]) < most * 500
        else "",
        delta=report["delta"] if with_delta else None,
    )
    return tidy(text)


def within(report: Report, limit: int, *, most: int, files_url: str, with_delta: bool) -> str:
    """Render shorter lists until it fits, so that no Markdown is ever cut."""
    while True:
        text = report_markdown(report, most=most, files_url=files_url, with_delta=with_delta)
        if len(text.encode()) <= limit or not most:
            return text
        most //= 2


def card_markdown(report: Report) -> str:
    return report["card"]["text"] if report["card"] else "The architecture card is switched off.\n"


def card_diff_markdown(report: Report) -> str:
    rows, graph = change_rows(report["changes"]), edge_graph(report)
    return tidy(render("card-diff.md", report=report, rows=rows, graph=graph))


def decisions_markdown(report: Report) -> str:
    groups = {
        "Active": [d for d in report["decisions"] if d["status"] in ACTIVE],
        "No longer active": [d for d in report["decisions"] if d["status"] not in ACTIVE],
    }
    return tidy(render("decisions.md", groups=groups, graph=supersession_graph(report)))
