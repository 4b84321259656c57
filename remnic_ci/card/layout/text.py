"""The card's text: the model, spent on a budget of bytes."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import NamedTuple

from remnic_ci.card.layout.package_lines import PackageLines
from remnic_ci.card.model import Card
from remnic_ci.text.escaping import code
from remnic_ci.text.phrases import shorten
from remnic_ci.text.templates import render

# Every count is budgeted at this width, so that adding files never changes what fits.
_WIDEST_COUNT = 9_999_999
# Below this cap the card drops its legend and shortens its title.
_ROOMY = 1024


class CardText(NamedTuple):
    text: str
    truncated: bool


class _Shown(NamedTuple):
    """The package lines, and how many items of each other section."""

    packages: Sequence[str]
    entry_points: int
    directories: int
    languages: int
    reduced: bool = True
    truncated: bool = True


def card_text(card: Card, max_bytes: int) -> CardText:
    writer = _Writer(card, max_bytes)
    shown = writer.everything() or writer.most_important()
    return CardText(writer.text(shown, real_counts=True), shown.truncated)


class _Writer:
    def __init__(self, card: Card, max_bytes: int) -> None:
        self._card, self._max_bytes = card, max_bytes
        self._packages = PackageLines(card, abbreviate=max_bytes >= _ROOMY)
        self._entry_points = self._packages.entry_points()
        self._programs = sum(entry.kind != "library" for entry, _ in self._entry_points)
        visible_first = sorted(card.directories, key=lambda name: (name.startswith("."), name))
        self._directories = [code(shorten(name, 60) + "/") for name in visible_first]
        self._could_list_all = self._packages.least_bytes < max_bytes

    def everything(self) -> _Shown | None:
        if not self._could_list_all:
            return None
        counts = len(self._entry_points), len(self._directories), len(self._card.languages)
        complete = _Shown(self._packages.complete(), *counts, reduced=False, truncated=False)
        if self._room(complete) >= 0:
            return complete
        reduced = _Shown(self._packages.reduced(folders=True), *counts, truncated=False)
        return reduced if self._room(reduced) >= 0 else None

    def most_important(self) -> _Shown:
        """The small sections take a share each, packages the rest, and leftovers go back."""
        shown = _Shown(self._packages.folded(0, most_folds=0), 0, 0, 0)
        share = self._room(shown) // 6
        shown = self._with_small_sections(shown, share, entry_points=self._programs or 3)
        shown = shown._replace(packages=self._package_lines(shown))
        return self._with_small_sections(shown, self._max_bytes, len(self._entry_points))

    def text(self, shown: _Shown, *, real_counts: bool = False) -> str:
        card, roomy = self._card, self._max_bytes >= _ROOMY
        main = len(card.main_packages())
        return render(
            "card.md",
            title=shorten(card.title or "Architecture", 80 if roomy else 12),
            packages=shown.packages,
            legend=roomy and self._packages.has_edges,
            reduced=shown.reduced,
            prefix=self._packages.prefix if shown.reduced else "",
            auxiliary=len(card.packages) - main,
            roots=main - len(self._packages.packages),
            entry_points=self._entry_lines(shown.entry_points),
            directories=self._directory_lines(shown.directories),
            languages=self._language_lines(shown.languages, real_counts=real_counts),
            truncated=shown.truncated,
        )

    def _package_lines(self, shown: _Shown) -> Sequence[str]:
        room = self._room(shown) + _size(shown.packages)
        for folders in (True, False) if self._could_list_all else ():
            lines = self._packages.reduced(folders=folders)
            if _size(lines) <= room:
                return lines
        most = len(self._packages.packages)
        lines = self._packages.folded(_most_that_fit(self._packages.folded, most, room))
        return lines if _size(lines) <= room else shown.packages

    def _with_small_sections(self, shown: _Shown, share: int, entry_points: int) -> _Shown:
        room = self._room(shown)
        counts = []
        for lines, had, most in (
            (self._language_lines, shown.languages, len(self._card.languages)),
            (self._directory_lines, shown.directories, len(self._directories)),
            (self._entry_lines, shown.entry_points, min(entry_points, len(self._entry_points))),
        ):
            used = _size(lines(had))
            counts.append(max(had, _most_that_fit(lines, most, used + min(share, room))))
            room -= _size(lines(counts[-1])) - used
        return shown._replace(languages=counts[0], directories=counts[1], entry_points=counts[2])

    def _room(self, shown: _Shown) -> int:
        return self._max_bytes - len(self.text(shown).encode())

    def _entry_lines(self, count: int) -> list[str]:
        left = len(self._entry_points) - count
        lines = [self._packages.entry_line(*pair) for pair in self._entry_points[:count]]
        return lines + ([f"- {left} more"] if left else [])

    def _directory_lines(self, count: int) -> list[str]:
        return _one_line(self._directories, count)

    def _language_lines(self, count: int, *, real_counts: bool = False) -> list[str]:
        counts = self._card.languages.items()
        return _one_line([f"{k} {n if real_counts else _WIDEST_COUNT}" for k, n in counts], count)


def _one_line(items: Sequence[str], count: int) -> list[str]:
    left = len(items) - count
    return [", ".join([*items[:count], *([f"{left} more"] if left else [])])] if items else []


def _size(lines: Sequence[str]) -> int:
    return sum(len(line.encode()) + 1 for line in lines)


def _most_that_fit(lines: Callable[[int], Sequence[str]], most: int, room: int) -> int:
    """Size grows with the count, or nearly so. Doubling first keeps every trial small."""
    limit = 1
    while limit < most and _size(lines(limit)) <= room:
        limit *= 2
    if limit >= most and _size(lines(most)) <= room:
        return most
    counts = range(limit // 2 + 1, min(limit, most))
    return limit // 2 + bisect_right(counts, room, key=lambda count: _size(lines(count)))
