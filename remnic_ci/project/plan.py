"""All that one command writes, worked out before any of it is written."""

from dataclasses import dataclass, field
from typing import NamedTuple

from remnic_ci.core.paths import is_within


class Contents(NamedTuple):
    # None if the command creates the file.
    before: bytes | None
    after: bytes


class Values(NamedTuple):
    # None if the key was not set.
    before: str | None
    after: str


@dataclass
class Plan:
    """It is carried out in this order: files, then moves, then git's settings."""

    # By the path that each has before the moves.
    files: dict[str, Contents] = field(default_factory=dict)
    # The old path of a file or folder -> its new path.
    moves: dict[str, str] = field(default_factory=dict)
    git_settings: dict[str, Values] = field(default_factory=dict)
    # What to tell the user once it is all written.
    remarks: list[str] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        return not (self.files or self.moves or self.git_settings)

    def before_the_moves(self, path: str) -> str:
        return moved(path, {target: source for source, target in self.moves.items()})


def moved(path: str, moves: dict[str, str]) -> str:
    for source, target in moves.items():
        if is_within(path, source):
            return target + path.removeprefix(source)
    return path
