"""`adr index`: mend the indexes that the logs keep by hand."""

from collections.abc import Iterable
from typing import TypedDict

from remnic_ci.commands.common.command import Command, lines
from remnic_ci.core.errors import NotFound
from remnic_ci.decisions.adr.read.index.reading import find_indexes
from remnic_ci.decisions.adr.write.index import Mender
from remnic_ci.project.config.settings import ADR_STATUSES
from remnic_ci.project.files import load, save
from remnic_ci.project.opening import Invocation, writing
from remnic_ci.review.sides.side import Side


class MendedIndex(TypedDict):
    path: str
    # Each as in "added ADR-0007". Empty if the index was right.
    changes: list[str]


def mend_indexes(invocation: Invocation) -> list[MendedIndex]:
    """Mend the logs' indexes, each in its own style."""
    with writing(invocation, "adr") as project:
        side = Side(project.snapshot, project.config)
        own_words = project.config[ADR_STATUSES]
        indexes = list(find_indexes(side.snapshot, side.records, own_words))
        # A branch that adds many records can leave an index with less than half of them.
        indexes = indexes or list(find_indexes(side.snapshot, side.records, own_words, earlier=()))
        if not indexes:
            raise NotFound(
                "No log has an index. To start one, list two of its records as links in a "
                "README.md beside them; this command then adds the rest."
            )
        mended = []
        for index in indexes:
            mender = Mender(index)
            edits = mender.edits()
            if edits and (file := load(project, index.path)):
                save(project, index.path, file.edited(edits))
            mended.append(MendedIndex(path=index.path, changes=mender.done))
        return mended


def mended_lines(indexes: Iterable[MendedIndex]) -> str:
    said = []
    for index in indexes:
        for change in index["changes"] or ["up to date"]:
            said.append(f"{index['path']}: {change}")
    return lines(said)


INDEX = Command(mend_indexes, mended_lines)
