"""The card as a file: with its optional summary, and compared with another."""

import difflib
import re

from remnic_ci.card.layout.text import card_text
from remnic_ci.card.model import Card
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.text.escaping import markdown
from remnic_ci.text.phrases import one_line

MOST_SUMMARY_BYTES = 1024
_SUMMARY_LABEL = "> Model-written summary: "
_SUMMARY = lazy_pattern(rf"^{_SUMMARY_LABEL}.*\n\n", re.MULTILINE)
_LANGUAGES_HEADING = "\n## Languages\n"
# The " 12" and " 3" of "Python 12, Shell 3".
_FILE_COUNT = lazy_pattern(r" \d+(?=,|\n)")


def with_summary(card: str, summary: str, max_bytes: int) -> str:
    """The card with as many whole words of the summary as its free bytes hold, under the title."""
    room = min(MOST_SUMMARY_BYTES, max_bytes - len(card.encode()))
    # Cutting first bounds the number of trials, however much the model wrote.
    words = one_line(summary)[: 2 * MOST_SUMMARY_BYTES].split(" ")
    title, _, body = card.partition("\n")
    for count in range(len(words), 0, -1):
        text = " ".join(words[:count])
        if count < len(words):
            text += "…"
        block = f"\n{_SUMMARY_LABEL}{markdown(text)}\n"
        if len(block.encode()) <= room:
            return f"{title}\n{block}{body}"
    return card


def without_summary(card: str) -> str:
    return _SUMMARY.sub("", card + "\n", count=1).rstrip("\n") + "\n"


def is_fresh(stored: str, card: Card, max_bytes: int) -> bool:
    return lasting_lines(stored) == lasting_lines(card_text(card, max_bytes).text)


def lasting_lines(card: str) -> str:
    """What must match for a stored card to be fresh: all but the summary and file counts."""
    above, heading, languages = without_summary(card).partition(_LANGUAGES_HEADING)
    return above + heading + _FILE_COUNT.sub("", languages)


def text_diff(old: str, new: str, old_name: str = "base", new_name: str = "head") -> str:
    if old == new:
        return ""
    lines = difflib.unified_diff(
        old.splitlines(), new.splitlines(), old_name, new_name, lineterm=""
    )
    return "".join(line + "\n" for line in lines)
