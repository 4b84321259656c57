"""Which record of one snapshot is which record of another."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence

from remnic_ci.core.text.tokens import words
from remnic_ci.decisions.adr.names import slug_of
from remnic_ci.decisions.adr.read.model import Record
from remnic_ci.decisions.pairing import pair_by_keys


def pair_up(
    old: Sequence[Record], new: Sequence[Record], renames: Mapping[str, str]
) -> dict[Record, Record]:
    """By path; then by file name, number or title, where the words bear it out."""
    holders = Counter(record.slot for record in old)
    # One of two holders of a number has to take another, and may be rewritten on the way.
    displaced = {slug_of(one.stem) for one in old if one.has_slug and holders[one.slot] > 1}
    keys: list[Callable[[Record], Hashable]] = [
        _place,
        _name_and_text,
        _own_name,
        lambda record: record.slot,
        lambda record: record.title.lower(),
        lambda record: record.designation,
        lambda record: record.has_own_file and renames.get(record.path, record.path),
        lambda record: slug_of(record.stem) in displaced and slug_of(record.stem),
    ]

    def confirm(one: Record, other: Record) -> bool:
        return _same_decision(one, other) or slug_of(one.stem) == slug_of(other.stem) in displaced

    return pair_by_keys(old, new, keys, confirm)


def _alike(one: Record, other: Record) -> bool:
    """Whether their words show that they are one decision, however it has been edited."""
    # Records of one log share a template, so their common words prove little; phrases do.
    ours = phrases(one.words)
    theirs = phrases(other.words)
    return len(ours & theirs) > max(len(ours), len(theirs), 1) / 2


def _place(record: Record) -> Hashable:
    if record.has_own_file:
        return record.path
    return record.path, record.designation, record.title


def _own_name(record: Record) -> str | None:
    if record.has_own_file:
        return record.stem
    return None


def _name_and_text(record: Record) -> tuple[str, str] | None:
    if not record.document.text:
        return None
    return record.stem, record.document.text


def _same_decision(one: Record, other: Record) -> bool:
    if _place(one) == _place(other) or one.title.lower() == other.title.lower():
        return True
    if one.has_slug and one.stem == other.stem:
        return True
    # A heading's title can be corrected, as a file's can, without the record being another.
    is_retitled = not one.has_own_file and one.slot == other.slot
    if is_retitled and not set(words(one.title)).isdisjoint(words(other.title)):
        return True
    return _alike(one, other)


def phrases(said: list[str]) -> set[tuple[str, str, str]]:
    return set(zip(said, said[1:], said[2:], strict=False))
