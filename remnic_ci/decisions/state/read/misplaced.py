"""Which of the entries outside Decisions are really entries, and not mentions or copies."""

from remnic_ci.core.text.tokens import words
from remnic_ci.decisions.state.model import DECISION, Entry, Slot, StateFile

# A copy shares at least one word in this many with its original.
_ONE_WORD_IN = 3
_OPENING_LENGTH = 40
_LONGEST_MENTION = 3


def misplaced_entries(state: StateFile) -> list[Entry]:
    inside = {entry.slot: entry for entry in state.entries}
    log_has_bullets = any(entry.form == "bullet" for entry in state.entries)
    misplaced: dict[Slot, Entry] = {}
    for entry in state.outside:
        if entry.slot in inside:
            is_entry = _is_another_decision(entry, inside[entry.slot])
        else:
            is_entry = entry.form != "bullet" or log_has_bullets or _reads_as_an_entry(entry)
        if is_entry:
            misplaced.setdefault(entry.slot, entry)
    return list(misplaced.values())


def is_about_the_same(entry: Entry, other: Entry) -> bool:
    """It may have been written out in other fields, or reworded."""
    return _shares_words(entry.statement, words(other.visible))


def _is_another_decision(entry: Entry, holder: Entry) -> bool:
    if not _is_complete(entry) or entry.form != holder.form:
        return False
    return not _shares_words(entry.statement, holder.statement)


def _shares_words(statement: list[str], others: list[str]) -> bool:
    own_words = set(statement)
    return len(own_words.intersection(others)) * _ONE_WORD_IN >= len(own_words)


def _reads_as_an_entry(bullet: Entry) -> bool:
    """`- **AD-009**: Use one queue per tenant`, as against a note that cites a number."""
    if _is_complete(bullet):
        return True
    bold = f"**{bullet.id}" in bullet.text[:_OPENING_LENGTH]
    return bold and len(bullet.statement) > _LONGEST_MENTION


def _is_complete(entry: Entry) -> bool:
    return DECISION in entry.fields and "reason" in entry.fields
