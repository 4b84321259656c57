"""The three versions of anything that is being merged."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")
U = TypeVar("U")


@dataclass(frozen=True)
class Versions(Generic[T]):
    base: T
    ours: T
    theirs: T

    @staticmethod
    def all_equal(value: U) -> "Versions[U]":
        return Versions(value, value, value)

    def __iter__(self) -> Iterator[T]:
        return iter((self.base, self.ours, self.theirs))

    def each(self, convert: Callable[[T], U]) -> "Versions[U]":
        return Versions(convert(self.base), convert(self.ours), convert(self.theirs))

    @property
    def conflict(self) -> bool:
        """Whether both sides changed it, each in its own way."""
        return self.base not in (self.ours, self.theirs) and self.ours != self.theirs

    @property
    def merged(self) -> T:
        """The side that changed; in a conflict, ours."""
        if self.ours == self.base:
            return self.theirs
        return self.ours
