"""What `adr index` says."""

from collections.abc import Iterable

from remnic_ci.answers.layout import lines
from remnic_ci.operations.adr.index import MendedIndex


def mended_lines(indexes: Iterable[MendedIndex]) -> str:
    said = []
    for index in indexes:
        for change in index["changes"] or ["up to date"]:
            said.append(f"{index['path']}: {change}")
    return lines(said)
