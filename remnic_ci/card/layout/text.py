"""The card's text: the model, spent on a budget of bytes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from remnic_ci.card.layout import sections
from remnic_ci.card.layout.fitting import most_that_fit, size_of
from remnic_ci.card.layout.package_lines import PackageLines
from remnic_ci.card.layout.sections import Section
from remnic_ci.card.model import Card
from remnic_ci.text.phrases import plural, shorten
from remnic_ci.text.templates import render

# Below this cap the card drops its legend and shortens its title.
_ROOMY = 1024
_LONGEST_TITLE = 80
_LONGEST_CRAMPED_TITLE = 12
# Before the packages are placed, a small section may take one such share of the free bytes.
_SHARES = 6


class CardText(NamedTuple):
    text: str
    truncated: bool


class _Shown(NamedTuple):
    package_lines: Sequence[str]
    # How many items of each small section, by its heading.
    counts: Mapping[str, int]
    reduced: bool = True
    truncated: bool = True


def card_text(card: Card, max_bytes: int) -> CardText:
    writer = _Writer(card, max_bytes)
    shown = writer.everything() or writer.most_important()
    return CardText(writer.text(shown), shown.truncated)


class _Writer:
    def __init__(self, card: Card, max_bytes: int) -> None:
        self._card, self._max_bytes = card, max_bytes
        self._roomy = max_bytes >= _ROOMY
        self._packages = PackageLines(card, abbreviate=self._roomy)
        self._could_list_all = self._packages.least_bytes < max_bytes
        common = [sections.entry_points(self._packages), sections.directories(card)]
        self._sections = [*common, sections.languages(card)]
        self._budgeted_sections = [*common, sections.languages_as_budgeted(card)]

    def everything(self) -> _Shown | None:
        if not self._could_list_all:
            return None
        counts = {section.heading: len(section.items) for section in self._sections}
        complete = _Shown(self._packages.complete(), counts, reduced=False, truncated=False)
        if self._room(complete) >= 0:
            return complete
        reduced = _Shown(self._packages.reduced(folders=True), counts, truncated=False)
        if self._room(reduced) >= 0:
            return reduced
        return None

    def most_important(self) -> _Shown:
        """The small sections take a share each, packages the rest, and leftovers go back."""
        no_items = {section.heading: 0 for section in self._sections}
        shown = _Shown(self._packages.folded(0, most_folds=0), no_items)
        wanted = {section.heading: section.most_wanted for section in self._sections}
        shown = self._with_more_items(shown, wanted, share=self._room(shown) // _SHARES)
        shown = shown._replace(package_lines=self._package_lines(shown))
        all_items = {section.heading: len(section.items) for section in self._sections}
        return self._with_more_items(shown, all_items, share=self._max_bytes)

    def text(self, shown: _Shown) -> str:
        return self._render(shown, self._sections)

    def _package_lines(self, shown: _Shown) -> Sequence[str]:
        room = self._room(shown) + size_of(shown.package_lines)
        if self._could_list_all:
            for folders in (True, False):
                lines = self._packages.reduced(folders=folders)
                if size_of(lines) <= room:
                    return lines
        count = most_that_fit(self._packages.folded, len(self._packages.packages), room)
        lines = self._packages.folded(count)
        if size_of(lines) <= room:
            return lines
        return shown.package_lines

    def _with_more_items(self, shown: _Shown, most: Mapping[str, int], share: int) -> _Shown:
        """Each section grows by at most `share` bytes. The short ones, at the end, go first."""
        room = self._room(shown)
        counts = dict(shown.counts)
        for section in reversed(self._budgeted_sections):
            had = counts[section.heading]
            used = size_of(section.lines(had))
            fitting = most_that_fit(section.lines, most[section.heading], used + min(share, room))
            counts[section.heading] = max(had, fitting)
            room -= size_of(section.lines(counts[section.heading])) - used
        return shown._replace(counts=counts)

    def _room(self, shown: _Shown) -> int:
        return self._max_bytes - len(self._render(shown, self._budgeted_sections).encode())

    def _render(self, shown: _Shown, small_sections: Sequence[Section]) -> str:
        lines = {}
        for section in small_sections:
            lines[section.heading] = section.lines(shown.counts[section.heading])
        return render(
            "card.md",
            title=self._title(),
            packages=shown.package_lines,
            legend=self._roomy and self._packages.has_edges,
            reduced=shown.reduced,
            prefix=self._packages.prefix,
            not_listed=self._not_listed(),
            sections=lines,
            truncated=shown.truncated,
        )

    def _title(self) -> str:
        title = self._card.title or "Architecture"
        if self._roomy:
            return shorten(title, _LONGEST_TITLE)
        return shorten(title, _LONGEST_CRAMPED_TITLE)

    def _not_listed(self) -> list[str]:
        main = len(self._card.main_packages())
        counts = {
            "auxiliary package": len(self._card.packages) - main,
            "workspace root": main - len(self._packages.packages),
        }
        return [plural(count, noun) for noun, count in counts.items() if count]
