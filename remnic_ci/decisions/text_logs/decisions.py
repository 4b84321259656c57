"""The decisions of a log that has no numbers, as `search` and `brief` list them.

This is a guess at where one ends and the next starts. No check rests on it.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from remnic_ci.core.paths import name_of
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.outline import cell_texts
from remnic_ci.core.text.phrases import clip
from remnic_ci.core.text.tokens import plain
from remnic_ci.decisions.model import Decision
from remnic_ci.decisions.state.model import DECISION, STATUS, TITLE, TextBlock
from remnic_ci.decisions.statuses import read_status
from remnic_ci.decisions.text_logs.reading import TextLog, statement

_DATE = lazy_pattern(r"\d{4}-\d\d-\d\d")
_STATUS = lazy_pattern(r"(?im)^[ \t#*_+-]{0,12}status[*_:\s]{1,8}(.*)")
# It goes on about the decision above: an indented line, code, or a label but for "Decision:".
_GOES_ON = lazy_pattern(r"\s|```|~~~|(?:[-*+] +)?[*_]{0,2}(?!Decision\W)[A-Z][a-z -]{2,25}:[*_]{2}")
_MARKER = lazy_pattern(r"^[\s>]*(?:[-*+]|#+|\d+[.)]) +(?:\[[ xX]\] )?")
_OPENS_A_LIST = lazy_pattern(r"(?i)^\W*decisions?\W*$|\d{4}")
_TOPIC_WORDS = 2
_LONGEST_TITLE = 160


@dataclass(frozen=True, eq=False)
class LoggedDecision(Decision):
    text: str


def decisions_in(log: TextLog, but: Iterable[range] = ()) -> Iterator[LoggedDecision]:
    in_records = set(chain.from_iterable(but))
    blocks = [block for block in log.blocks if block.line - 1 not in in_records]
    guarded = set(log.decided(log.guarded()))
    titles = Counter(heading.text for heading in log.document.outline.headings)
    groups: list[list[TextBlock]] = []
    # The level of the heading that the last group has all text under. 0 in a plain list.
    level = 0
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if heading := log.document.headings.get(block.line - 1):
            is_a_title = block in guarded and titles[heading.text] == 1
            starts = is_a_title and not _heads_a_chapter(heading.text, following)
            # Under "Rationale", the decision above goes on. Under a date or "Decision", one starts.
            is_a_part = not is_a_title and not _OPENS_A_LIST.search(heading.text)
            if starts or (is_a_part and not level):
                level = heading.level
            elif is_a_title or (not is_a_part and heading.level <= level):
                level = 0
        else:
            starts = block in guarded and bool(
                block.table or not (level or _GOES_ON.match(block.text))
            )
        if starts:
            groups.append([block])
        elif groups and (level or not heading):
            groups[-1].append(block)
    return (_decision(log, group) for group in groups)


def _heads_a_chapter(title: str, following: TextBlock | None) -> bool:
    """As "Key decisions" does, or "Storage" above a list."""
    is_above_a_list = (
        following and _MARKER.match(following.text) and not _GOES_ON.match(following.text)
    )
    return "decisions" in title.lower() or bool(
        is_above_a_list and len(title.split()) <= _TOPIC_WORDS
    )


def _decision(log: TextLog, blocks: list[TextBlock]) -> LoggedDecision:
    first, text = blocks[0], "".join(block.text for block in blocks)
    title = _MARKER.sub("", statement(first, log.kind))
    status = "".join(_STATUS.findall(text)[:1])
    if first.table:
        row = list(zip(first.table.columns, cell_texts(first.text.rstrip()), strict=False))
        title = ": ".join(value for name, value in row if name in (TITLE, DECISION)) or title
        status = dict(row).get(STATUS, "")
    stated = read_status(status).status
    return LoggedDecision(
        key=f"{log.path}:{first.line}",
        id=name_of(log.path),
        source="log",
        path=log.path,
        line=first.line,
        title=clip(plain(title), _LONGEST_TITLE),
        status=stated or ("deprecated" if title.startswith("~~") else "accepted"),
        states_status=bool(stated),
        date=next(iter(_DATE.findall(text)), None),
        prefix="",
        number=None,
        scope=log.path,
        log=log.path,
        links=(),
        refs=(),
        forbids=(),
        text=text,
    )
