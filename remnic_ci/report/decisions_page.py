"""decisions.md: both logs on one page."""

from functools import partial
from pathlib import Path
from urllib.parse import quote

from remnic_ci.core.text.escaping import Markdown, markdown
from remnic_ci.core.text.templates import render, tidy
from remnic_ci.decisions.statuses import ACTIVE
from remnic_ci.report.graphs import supersession_graph
from remnic_ci.report.model import Report, ReportedDecision, status_label


def decisions_markdown(report: Report, folder: Path, root: Path) -> str:
    """The page will lie in `folder`, and links from there to the repository at `root`."""
    # From outside the repository, a link that starts at its root is the best there is.
    way_to_root = ""
    if folder.is_relative_to(root):
        way_to_root = "../" * len(folder.relative_to(root).parts)
    decisions = report["decisions"]
    page = render(
        "decisions.md",
        groups={
            "Active": [row for row in decisions if row["status"] in ACTIVE],
            "No longer active": [row for row in decisions if row["status"] not in ACTIVE],
        },
        link=partial(_link, way_to_root),
        status_label=status_label,
        graph=supersession_graph(report),
    )
    return tidy(page)


def _link(way_to_root: str, decision: ReportedDecision) -> Markdown:
    target = way_to_root + quote(decision["path"], errors="replace")
    if decision["source"] == "state":
        # Without ?plain=1 GitHub renders a Markdown file and ignores the line.
        target += f"?plain=1#L{decision['line']}"
    return Markdown(f"[{markdown(decision['id'])}]({target})")
