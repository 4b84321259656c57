"""A status written as a list of choices: "Proposed | **Accepted** | Rejected"."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.statuses import StatusReading, is_only_a_status, read_status

_SEPARATOR = lazy_pattern(
    r"""\\?\| | ｜ | · | ,?\s+(?:or|ou|oder|o)\s+ | , | \n\s*(?=[-*+]\ )
    | (?<!\d)/(?![^()]*\.\w+\))                     # but not the slash in a link's target
    | \s+(?=\[[\ xX]\]|[☐☑☒])(?<![-*+]\ )           # [ ] Proposed [x] Accepted
    """,
    re.IGNORECASE | re.VERBOSE,
)
_MARK = lazy_pattern(
    r"""(?:\*\*|__|`|<b>|<u>|<strong>)[^\W_] | ^\W*[*_][^\W_]     # **Accepted** or _Accepted_
    | \[[xX]\] | [✅✔✓☑☒] | ^\s*\[\w+\]\s*$                        # a tick, or [Accepted]
    """,
    re.VERBOSE,
)
# Emphasis around all the choices marks none of them.
_AROUND_THE_LIST = lazy_pattern(r"^(?P<mark>\*\*|__|[*_`])[^*_`]+(?P=mark)\W*$")
_STRIKE = lazy_pattern(r"~~|<(?:del|s|strike)>")
_EMPTY_BOX = lazy_pattern(r"\[ \]|☐")
_OFFERS_A_CHOICE = lazy_pattern(r"\||\b(?:or|ou|oder)\b", re.IGNORECASE)
_ARROW = lazy_pattern(r"→|-+>|=>|⇒")
_LONGEST_LIST = 500
_LONG_LIST = 3


class _Choice(NamedTuple):
    text: str
    # Located in the whole list.
    reading: StatusReading


class Choices(NamedTuple):
    # None while the choice has not been made.
    chosen: StatusReading | None
    # Where the list ends in the text.
    end: int


def choices_in(text: str, own_words: Mapping[str, str]) -> Choices | None:
    """None if the text is no list of statuses."""
    listed, _, _ = text[:_LONGEST_LIST].partition("\n\n")
    listed = re.split(r"\n>\s*\n|\. Was: ", listed)[0]
    if not _SEPARATOR.search(listed):
        return None
    choices = _statuses_between(_SEPARATOR, _AROUND_THE_LIST.sub(_unmarked, listed), own_words)
    statuses = {choice.reading.status for choice in choices}
    if len(statuses) < 2:
        return None
    marked = [choice for choice in choices if _MARK.search(choice.text)]
    marked = marked or [choice for choice in choices if choice.text.isupper()]
    unstruck = [choice for choice in choices if not _STRIKE.search(choice.text)]
    # "**Deprecated**, superseded by 7" states two things, and offers no choice.
    if statuses <= {"deprecated", "superseded"}:
        return None
    if len(unstruck) == 1:
        return Choices(unstruck[0].reading, len(listed))
    if not _is_a_menu(listed, statuses):
        return None
    if len(marked) == 1:
        return Choices(marked[0].reading, len(listed))
    return Choices(None, len(listed))


def last_step(text: str, own_words: Mapping[str, str]) -> StatusReading | None:
    """Where a history such as "Proposed → Accepted" has got to."""
    line, _, _ = text[:_LONGEST_LIST].partition("\n")
    arrows = list(_ARROW.finditer(line))
    if not arrows or not is_only_a_status(line[: arrows[0].start()], own_words):
        return None
    start = arrows[-1].end()
    reading = read_status(line[start:], own_words)
    if reading.status is None:
        return None
    return reading._replace(start=start + reading.start, end=start + reading.end)


def _unmarked(listed: re.Match[str]) -> str:
    return re.sub(r"[*_`]", " ", listed[0])


def _statuses_between(
    separator: re.Pattern[str], text: str, own_words: Mapping[str, str]
) -> list[_Choice]:
    """Empty if there is more in the text than a list of statuses."""
    starts = [0, *(found.end() for found in separator.finditer(text))]
    choices = []
    others = 0
    for start, piece in zip(starts, separator.split(text), strict=True):
        reading = read_status(piece, own_words)
        is_marked = reading.status and _MARK.search(piece)
        if is_marked or is_only_a_status(piece, own_words):
            located = reading._replace(start=start + reading.start, end=start + reading.end)
            choices.append(_Choice(piece, located))
        elif re.search(r"[^\W\d_]", piece):
            others += 1
    # A long list may have a word that we do not know.
    if others and (len(choices) < _LONG_LIST or others >= len(choices)):
        return []
    return choices


def _is_a_menu(text: str, statuses: set[str | None]) -> bool:
    """Unlike "Proposed 2024-01-05, accepted 2024-02-01", which is a history."""
    if _EMPTY_BOX.search(text) or {"accepted", "rejected"} <= statuses:
        return True
    if re.search(r"\d{4}-\d\d", text):
        return False
    is_long = len(statuses) >= _LONG_LIST
    # "Accepted | Superseded by: none" is a header on one line.
    return is_long or (bool(_OFFERS_A_CHOICE.search(text)) and "superseded" not in statuses)
