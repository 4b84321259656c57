"""Which record of one snapshot is which record of another."""

from collections.abc import Callable, Hashable, Mapping, Sequence

from remnic_ci.adr.model import Record
from remnic_ci.adr.numbering import FreeNumbers as FreeNumbers
from remnic_ci.decisions.pairing import pair_by_keys


def pair_up(
    old: Sequence[Record], new: Sequence[Record], renames: Mapping[str, str]
) -> dict[Record, Record]:
    """By path; then by file name, number or title, where the words bear it out."""
    keys: list[Callable[[Record], Hashable]] = [
        lambda record: record.key,
        _name_and_text,
        lambda record: record.stem,
        lambda record: record.slot,
        lambda record: record.title.lower(),
        lambda record: record.designation,
        lambda record: renames.get(record.path, record.path),
    ]
    return pair_by_keys(old, new, keys, confirm=_alike)


def _name_and_text(record: Record) -> tuple[str, str] | None:
    if not record.document.text:
        return None
    return record.stem, record.document.text


def _alike(one: Record, other: Record) -> bool:
    """Whether two files hold the same decision, however it has been edited."""
    if one.key == other.key or one.title.lower() == other.title.lower():
        return True
    if one.has_slug and one.stem == other.stem:
        return True
    # Records of one log share a template, so their common words prove little; phrases do.
    ours = _phrases(one.words)
    theirs = _phrases(other.words)
    return len(ours & theirs) > max(len(ours), len(theirs), 1) / 2


def _phrases(words: list[str]) -> set[tuple[str, str, str]]:
    return set(zip(words, words[1:], words[2:], strict=False))
