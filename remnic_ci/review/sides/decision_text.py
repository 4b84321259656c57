"""What a decision says, and which files are the logs themselves."""

from functools import cached_property
from typing import TYPE_CHECKING, cast

from remnic_ci.core.paths import is_vendored, name_of, parent
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.model import Decision
from remnic_ci.project.config.settings import CARD_FILE
from remnic_ci.review.sides.side import Side

# Importing a log's code only where there is such a log saves 17 ms.
if TYPE_CHECKING:
    from remnic_ci.decisions.adr.read.model import Record
    from remnic_ci.decisions.state.model import Entry
    from remnic_ci.decisions.text_logs.decisions import LoggedDecision

DOCUMENTS = (".md", ".mdx", ".markdown", ".adoc", ".rst", ".txt", ".html")
# As in DECISIONS.md, adr-index.md and STATE-archive.md.
_NAME_OF_A_LOG = lazy_pattern(
    r"(?i)(?:architecture[-_])?(?:adrs?|decisions?|state)(?:[-_.](?:log|index|records|archive))?\.\w+"
)


def text_of(decision: Decision) -> str:
    if decision.source == "adr":
        return cast("Record", decision).document.text
    return cast("Entry | LoggedDecision", decision).text


class LogFiles:
    """The files that name decisions as a matter of course, and so are not governed by them."""

    def __init__(self, side: Side) -> None:
        self._side = side

    def __contains__(self, path: str) -> bool:
        if path in self._paths or is_vendored(parent(path)):
            return True
        if not path.endswith(DOCUMENTS):
            return False
        return parent(path) in self._folders or bool(_NAME_OF_A_LOG.fullmatch(name_of(path)))

    @cached_property
    def _paths(self) -> set[str]:
        side = self._side
        logs = {*(record.path for record in side.records), *side.text_log_kinds, side.state_path}
        return logs | {side.config[CARD_FILE], side.config.path}

    @cached_property
    def _folders(self) -> set[str]:
        return {record.log for record in self._side.records}
