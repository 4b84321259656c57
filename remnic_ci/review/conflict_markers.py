"""`decision-conflict`: no record or log holds the markers of an unfinished merge."""

from collections.abc import Iterator
from contextlib import suppress

from remnic_ci.core.errors import Unreadable
from remnic_ci.decisions.text_logs.discovery import LogKind
from remnic_ci.review.sides.side import Side
from remnic_ci.rules.finding import Finding
from remnic_ci.rules.logs import DECISION_CONFLICT


def conflicts(side: Side) -> Iterator[Finding]:
    """The main STATE.md and broken frontmatter have errors of their own."""
    texts = {record.path: record.document.file_text for record in side.records if not record.broken}
    for path, kind in side.text_log_kinds.items():
        if kind is not LogKind.DIGEST:
            with suppress(Unreadable):
                texts[path] = side.snapshot.text(path)
    for path, text in texts.items():
        if "<<<<<<<" in text or ">>>>>>>" in text:
            with suppress(Unreadable):
                yield from _markers(path, text)


def _markers(path: str, text: str) -> Iterator[Finding]:
    from remnic_ci.decisions.adr.read.syntax.dialects import outline_of
    from remnic_ci.decisions.state.read.document import conflict_markers

    if lines := conflict_markers(text, outline_of(path, text, skip=0)):
        message = "The file holds merge conflict markers."
        hint = (
            "Keep the text of both sides, and delete the markers. To quote one, use a code block."
        )
        finding = Finding(DECISION_CONFLICT, path, lines[0] + 1, message, hint, owner=path)
        yield finding.resting_on(f"{len(lines)} markers")
