"""Telling the lines of an index from the entries that they list."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

from remnic_ci.core.text.tokens import words
from remnic_ci.decisions.state.model import DECISION, TITLE, Entry, Slot, StateFile
from remnic_ci.decisions.state.titles import Title

_ARGUMENTS = ("reason", "trade-off", "forbid", "enforce")
_FEWEST_IN_AN_INDEX = 2


def index_lines(entries: Sequence[Entry]) -> set[Entry]:
    """The rows and bullets that only name an entry which stands elsewhere in full."""
    holders: dict[Slot, list[Entry]] = defaultdict(list)
    for entry in entries:
        holders[entry.slot].append(entry)
    if len(holders) == len(entries):
        return set()
    fullest = {slot: max(group, key=_fullness) for slot, group in holders.items()}
    found = set()
    for _, neighbours in groupby(entries, key=lambda entry: (entry.form, entry.table)):
        listing = [entry for entry in neighbours if _may_list(entry, fullest[entry.slot])]
        naming = [entry for entry in listing if _names(entry, fullest[entry.slot])]
        # An index may put some entries in words of its own.
        is_above = listing and listing[0].line < fullest[listing[0].slot].line
        is_an_index = len(listing) >= _FEWEST_IN_AN_INDEX and (
            is_above or len(naming) * 2 >= len(listing)
        )
        found.update(listing if is_an_index else naming)
    return found


def lines_of_a_summary(state: StateFile) -> list[Entry]:
    """The same, in a section of their own such as "Decision index"."""
    slots = {entry.slot for entry in state.entries}
    found = []
    for entry in state.outside:
        section = state.section_at(entry.span.start)
        if section and entry.slot in slots and Title(section.title).names_a_summary:
            found.append(entry)
    return found


def _fullness(entry: Entry) -> tuple[bool, bool, int]:
    return entry.form == "heading", _argues(entry), len(entry.text)


def _argues(entry: Entry) -> bool:
    return any(name in entry.fields for name in _ARGUMENTS)


def _may_list(entry: Entry, full: Entry) -> bool:
    if entry is full or entry.form == "heading" or _argues(entry):
        return False
    return entry.form != full.form or _argues(full) or _links_into_the_page(entry)


def _names(entry: Entry, full: Entry) -> bool:
    lists_titles = TITLE in entry.columns and DECISION not in entry.columns
    if lists_titles or _links_into_the_page(entry):
        return True
    own_words = set(entry.statement)
    return len(own_words.intersection(words(full.text))) * 2 >= len(own_words)


def _links_into_the_page(entry: Entry) -> bool:
    return "](#" in entry.text.partition("\n")[0]
