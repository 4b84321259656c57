"""Text that reads as the end of an entry, but is not its own: a footer, or a headless body."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.equivalence import comparable_tokens
from remnic_ci.core.text.word_index import WordIndex
from remnic_ci.decisions.state.model import DECISION, NOTES, RULES, SIX_FIELDS, Entry, StateFile
from remnic_ci.decisions.state.read.navigation import is_placeholder
from remnic_ci.decisions.state.read.parser import parse_state

_PARAGRAPH_AT_THE_MARGIN = lazy_pattern(r"\n[ \t]*\n(?=\S)")
# As in "**Billing**", above the entries of a group.
_CAPTION = lazy_pattern(r"\*\*[^*.:!\n]{1,40}:?\*\*:?")
_OWN_FIELDS = (*SIX_FIELDS, *RULES)


class Footers:
    def __init__(self, base: StateFile, head: StateFile, added: Sequence[Entry]) -> None:
        self._base, self._head, self._added = base, head, added
        self._added_starts = [entry.span.start for entry in added]
        kept = {entry.span.start for entry in head.entries}.difference(self._added_starts)
        self._kept_starts = sorted(kept | {section.start for section in head.sections})

    def cut_off(self, old: Entry, new: Entry) -> tuple[Entry, Entry]:
        """Both versions, less what the other file has outside the entry."""
        if old.second_body and self._is_in_an_added_entry(old.visible[old.second_body :]):
            old = _cut_at(old, old.second_body)
        # A footer moves down past new entries.
        below = self._head.visible[new.span.end : self._next_kept_start(new)]
        old = _without_footer(old, WordIndex([comparable_tokens(below)]))
        # The section's text reads as the entry's once a rule between them is gone.
        return old, _without_footer(new, self._loose_in_the_base)

    def added_to_the_footer(self, old: Entry, new: Entry) -> list[str]:
        """The words of the emphasised lines that are new below an entry."""
        old_entry = WordIndex([comparable_tokens(old.visible), comparable_tokens(old.footer)])
        added = []
        for paragraph in _PARAGRAPH_AT_THE_MARGIN.split(new.footer):
            said = comparable_tokens(paragraph)
            if old_entry.holds(said) or self._loose_in_the_base.holds(said):
                continue
            heads_a_group = _CAPTION.fullmatch(paragraph) and self._is_above_a_new_entry(new)
            if not heads_a_group and not is_placeholder(paragraph):
                added += said
        return added

    def _next_kept_start(self, entry: Entry) -> int:
        return _first_from(self._kept_starts, entry.span.end, otherwise=len(self._head.text))

    def _is_above_a_new_entry(self, entry: Entry) -> bool:
        start = _first_from(self._added_starts, entry.span.end, otherwise=len(self._head.text))
        return start < self._next_kept_start(entry)

    def _is_in_an_added_entry(self, body: str) -> bool:
        return all(
            self._in_added_entries.holds(comparable_tokens(line)) for line in body.split("\n")
        )

    @cached_property
    def _in_added_entries(self) -> WordIndex:
        return WordIndex(comparable_tokens(entry.visible) for entry in self._added)

    @cached_property
    def _loose_in_the_base(self) -> WordIndex:
        return WordIndex(comparable_tokens(block.text) for block in self._base.loose_text)


def _without_footer(entry: Entry, elsewhere: WordIndex) -> Entry:
    end = len(entry.visible)
    for start in _footer_starts(entry):
        if not elsewhere.holds(comparable_tokens(entry.visible[start:end])):
            break
        end = start
    return _cut_at(entry, end)


def _footer_starts(entry: Entry) -> Iterator[int]:
    """From the last paragraph up, to the last field that is the entry's for certain."""
    own_until = 0
    for name, field in entry.fields.items():
        # In an entry without a Decision, the first prose is what it decides.
        if name in _OWN_FIELDS or (name == NOTES and DECISION not in entry.fields):
            own_until = max(own_until, field.span.start - entry.span.start)
    gaps = _PARAGRAPH_AT_THE_MARGIN.finditer(entry.visible, own_until)
    return reversed([gap.end() for gap in gaps])


def _cut_at(entry: Entry, end: int) -> Entry:
    if end == len(entry.visible):
        return entry
    alone = parse_state(entry.path, f"## Decisions\n\n{entry.visible[:end]}")
    return next(iter(alone.entries), entry)


def _first_from(offsets: list[int], start: int, otherwise: int) -> int:
    index = bisect_left(offsets, start)
    if index == len(offsets):
        return otherwise
    return offsets[index]
