"""The decisions of a log that has no numbers, as `search` and `brief` list them.

This is a guess at where one ends and the next starts. No check rests on it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from remnic_ci.core.paths import name_of
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.outline import cells
from remnic_ci.core.text.phrases import shorten
from remnic_ci.core.text.tokens import plain
from remnic_ci.decisions.model import Decision
from remnic_ci.decisions.state.model import DECISION, STATUS, TITLE, TextBlock
from remnic_ci.decisions.statuses import read_status
from remnic_ci.decisions.text_logs.losses import decided
from remnic_ci.decisions.text_logs.reading import TextLog, statement

_DATE = lazy_pattern(r"\d{4}-\d\d-\d\d")
_STATUS = lazy_pattern(r"(?im)^[ \t#*_+-]{0,12}status[*_:\s]{1,8}(.*)")
# It goes on about the decision above: an indented line, code, or a label but for "Decision:".
_GOES_ON = lazy_pattern(r"\s|```|~~~|(?:[-*+] +)?[*_]{0,2}(?!Decision\W)[A-Z][a-z -]{2,25}:[*_]{2}")
_MARKER = lazy_pattern(r"^[\s>]*(?:[-*+]|#+|\d+[.)]) +(?:\[[ xX]\] )?")
_LONGEST_TITLE = 160


@dataclass(frozen=True, eq=False)
class LoggedDecision(Decision):
    text: str


def decisions_in(log: TextLog, but: Iterable[range] = ()) -> Iterator[LoggedDecision]:
    guarded = set(decided(log.guarded(but), log.document.text))
    groups: list[list[TextBlock]] = []
    # The level of the heading that opened the last group, if one did.
    level = None
    for block in log.blocks:
        heading = log.document.headings.get(block.line - 1)
        if heading and level and heading.level <= level:
            level = None
        goes_on = not heading and not block.table and (level or _GOES_ON.match(block.text))
        if block in guarded and not (goes_on and groups):
            # A heading with only headings or rows under it names a chapter.
            if level and len(groups[-1]) == 1:
                groups.pop()
            groups.append([block])
            level = heading.level if heading else None
        elif groups and (level or goes_on):
            groups[-1].append(block)
    return (_decision(log, group) for group in groups)


def _decision(log: TextLog, blocks: list[TextBlock]) -> LoggedDecision:
    first, text = blocks[0], "".join(block.text for block in blocks)
    title = _MARKER.sub("", statement(first, log.kind))
    status = "".join(_STATUS.findall(text)[:1])
    if first.table:
        values = [first.text[start:end] for start, end in cells(first.text.rstrip("\n"))]
        row = list(zip(first.table.columns, values, strict=False))
        title = ": ".join(value for name, value in row if name in (TITLE, DECISION)) or title
        status = dict(row).get(STATUS, "")
    stated = read_status(status).status
    return LoggedDecision(
        key=f"{log.path}:{first.line}",
        id=name_of(log.path),
        source="log",
        path=log.path,
        line=first.line,
        title=shorten(plain(title), _LONGEST_TITLE),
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
