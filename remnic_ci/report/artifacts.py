"""The five files that every check leaves behind."""

from contextlib import suppress
from pathlib import Path

from remnic_ci.core.errors import RemnicError
from remnic_ci.repo.writing import write_output
from remnic_ci.report import markdown
from remnic_ci.report.model import Report
from remnic_ci.text.escaping import to_json

ARTIFACTS = {
    "report.md": markdown.report_markdown,
    "card.md": markdown.card_markdown,
    "card-diff.md": markdown.card_diff_markdown,
    "decisions.md": markdown.decisions_markdown,
    "report.json": to_json,
}


def write_artifacts(report: Report, folder: Path) -> None:
    if not folder.exists():
        _create_ignored(folder)
    for name, renderer in ARTIFACTS.items():
        write_output(folder / name, renderer(report).encode())


def _create_ignored(folder: Path) -> None:
    try:
        write_output(folder / ".gitignore", b"*\n")
    except RemnicError:
        # Left behind, the folder would pass for the user's own and never be ignored.
        with suppress(OSError):
            folder.rmdir()
        raise
