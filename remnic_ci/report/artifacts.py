"""The files that every check leaves behind."""

from contextlib import suppress
from pathlib import Path

from remnic_ci.core.errors import RemnicError
from remnic_ci.core.text.escaping import to_json
from remnic_ci.repo.writing import write_output
from remnic_ci.report.model import Report

DEFAULT_OUT = "remnic-report"
ARTIFACT_NAMES = ("report.md", "card.md", "card-diff.md", "decisions.md", "report.json")
# Written only on request.
PAGE_NAME = "index.html"


def write_artifacts(report: Report, folder: Path, root: Path | None = None) -> None:
    """`root` is the repository's, if that is not the folder's parent."""
    # Every side is read with this module loaded, and most commands write no report.
    from remnic_ci.report import decisions_page, markdown

    if not folder.exists():
        create_ignored(folder)
    texts = {
        "report.md": markdown.report_markdown(report),
        "card.md": markdown.card_markdown(report),
        "card-diff.md": markdown.card_diff_markdown(report),
        "decisions.md": decisions_page.decisions_markdown(report, folder, root or folder.parent),
        "report.json": to_json(report),
    }
    for name in ARTIFACT_NAMES:
        write_output(folder / name, texts[name].encode())


def create_ignored(folder: Path) -> None:
    try:
        write_output(folder / ".gitignore", b"*\n")
    except RemnicError:
        # Left behind, the folder would pass for the user's own and never be ignored.
        with suppress(OSError):
            folder.rmdir()
        raise
