"""The card's text: the model, spent on a budget of bytes."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from remnic_ci.codebase.card.layout import sections
from remnic_ci.codebase.card.layout.extras import LAYOUT, TASKS, UNTITLED, Extras, extras_within
from remnic_ci.codebase.card.layout.fitting import most_that_fit, prose_within, size_of
from remnic_ci.codebase.card.layout.package_lines import PackageLines
from remnic_ci.codebase.card.layout.sections import CardSection
from remnic_ci.codebase.card.layout.service_lines import services_section
from remnic_ci.codebase.card.overview.title import product_packages
from remnic_ci.codebase.model import Card
from remnic_ci.core.text.phrases import plural
from remnic_ci.core.text.templates import render

# Below this cap the card drops its legend, shortens its title and keeps nothing for the extras.
_ROOMY = 1024
_LONGEST_TITLE = 80
_LONGEST_CRAMPED_TITLE = 12
# Each of these is 1/n of the cap.
_TITLE_SHARES = 4
_EXTRAS_SHARES = 12
# Every count is budgeted at this width, so that adding files never changes what fits.
_WIDEST_COUNT = 9_999_999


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
        self._card = card
        self._max_bytes = max_bytes
        self._roomy = max_bytes >= _ROOMY
        self._packages = PackageLines(card, abbreviate=self._roomy)
        self._could_list_all = self._packages.least_bytes < max_bytes
        self._kept_for_extras = 0
        if self._roomy:
            self._kept_for_extras = max_bytes // _EXTRAS_SHARES
        product = product_packages(
            [each for path, each in card.packages.items() if path != card.overview.tooling]
        )
        # In the order in which they take bytes.
        self._sections = [
            sections.not_read(card),
            sections.runs_on(product),
            sections.built_on(product),
            sections.languages(dict.fromkeys(card.languages, _WIDEST_COUNT)),
            sections.directories(card),
            services_section(card.overview.services),
            sections.entry_points(self._packages),
        ]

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
        free = self._room(shown)
        for section in self._sections:
            most = section.most_wanted or len(section.items)
            shown = self._grown(shown, section, most, free // section.shares)
        shown = shown._replace(package_lines=self._package_lines(shown))
        if self._kept_for_extras:
            # The layout says more than the fiftieth entry point does.
            self._kept_for_extras += min(self._room(shown) // 2, 2 * self._kept_for_extras)
        for section in self._sections:
            shown = self._grown(shown, section, len(section.items), self._max_bytes)
        return shown

    def text(self, shown: _Shown) -> str:
        extras = extras_within(self._card, self._room(shown) + self._kept_for_extras)
        with_real_counts = [*self._sections, sections.languages(self._card.languages)]
        return self._render(shown, with_real_counts, extras)

    def _package_lines(self, shown: _Shown) -> Sequence[str]:
        room = self._room(shown) + size_of(shown.package_lines)
        if self._could_list_all:
            for folders in (True, False):
                lines = self._packages.reduced(folders=folders)
                if size_of(lines) <= room:
                    return lines

        def folded_size(count: int) -> int:
            return size_of(self._packages.folded(count))

        count = most_that_fit(folded_size, len(self._packages.packages), room)
        if folded_size(count) <= room:
            return self._packages.folded(count)
        return shown.package_lines

    def _grown(
        self, shown: _Shown, section: CardSection, most_items: int, most_bytes: int
    ) -> _Shown:
        had = shown.counts[section.heading]
        if had == len(section.items):
            return shown
        room = section.size(had) + min(most_bytes, self._room(shown))
        count = max(had, most_that_fit(section.size, most_items, room))
        return shown._replace(counts={**shown.counts, section.heading: count})

    def _room(self, shown: _Shown) -> int:
        used = len(self._render(shown, self._sections, Extras()).encode())
        return self._max_bytes - self._kept_for_extras - used

    def _render(self, shown: _Shown, small_sections: Sequence[CardSection], extras: Extras) -> str:
        lines = {LAYOUT: extras.layout, TASKS: extras.tasks}
        for section in small_sections:
            lines[section.heading] = section.lines(shown.counts[section.heading])
        return render(
            "card.md",
            title=extras.title or self._title(),
            description=extras.description,
            packages=shown.package_lines,
            legend=self._roomy and self._packages.has_edges,
            reduced=shown.reduced,
            prefix=self._packages.prefix,
            not_listed=self._not_listed,
            sections=lines,
            truncated=shown.truncated,
        )

    def _title(self) -> str:
        longest = _LONGEST_CRAMPED_TITLE
        if self._roomy:
            longest = _LONGEST_TITLE
        title = self._card.title or UNTITLED
        return prose_within(title, longest, self._max_bytes // _TITLE_SHARES)

    @cached_property
    def _not_listed(self) -> list[str]:
        main = len(self._card.main_packages())
        counts = {
            "auxiliary package": len(self._card.packages) - main,
            "workspace root": main - len(self._packages.packages),
        }
        return [plural(count, noun) for noun, count in counts.items() if count]
