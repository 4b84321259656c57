"""What `adr index` says."""

from collections.abc import Iterable

from remnic_ci.commands.adr.index import MendedIndex
from remnic_ci.commands.answers.layout import lines


def mended_lines(indexes: Iterable[MendedIndex]) -> str:
    said = []
    for index in indexes:
        for change in index["changes"] or ["up to date"]:
            said.append(f"{index['path']}: {change}")
    return lines(said)
