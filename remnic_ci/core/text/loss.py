"""Which words one version of a text has that another lacks. No format is understood here."""

from collections import Counter
from collections.abc import Iterable

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.three_way import Versions

_WORD = lazy_pattern(r"[^\W_]+")


def lost_words(old: str, new: str, replaced: Iterable[str] = ()) -> list[str]:
    """Those of `old` that are neither in `new` nor in a text that was meant to be replaced."""
    return list(_count(old) - _count(new) - _count("\n".join(replaced)))


def lost_in_merge(texts: Versions[str], merged: str) -> list[str]:
    """Words that the merged text has less often than the two sides' changes leave them."""
    counts = texts.each(_count)
    kept = _count(merged)
    lost = []
    for word in counts.ours | counts.theirs:
        base, ours, theirs = (count[word] for count in counts)
        # Both sides may have made the same addition, which the merge then holds once.
        due = min(ours + theirs - base, max(ours, theirs))
        if kept[word] < due:
            lost.append(word)
    return lost


def line_that_lost(word: str, old: str, new: str) -> int:
    """The first line of `old` that has the word and is no longer in `new`."""
    remaining = Counter(new.split("\n"))
    for number, line in enumerate(old.split("\n"), 1):
        remaining[line] -= 1
        if remaining[line] < 0 and word in _WORD.findall(line):
            return number
    return 1


def _count(text: str) -> Counter[str]:
    return Counter(_WORD.findall(text))
