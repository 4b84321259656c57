"""What `brief` and `state resume` share: a Handoff and a list of decisions, cut to fit."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from remnic_ci.commands.common.budget import Shown, size_of
from remnic_ci.core.paths import parent
from remnic_ci.core.text.phrases import plural, shorten
from remnic_ci.report.model import ReportedDecision

_LONGEST_TITLE = 140
LONGEST_PARAGRAPH = 600
# A Handoff larger than this share of the budget is cut, to leave room for decisions.
_WHOLE_HANDOFF_SHARE = 0.75
_CUT_HANDOFF_SHARE = 0.4
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_LAST_NUMBER = re.compile(r"(\d{1,18})\D*$")


class Digest:
    """A text's Handoff and decisions. With a `max_bytes`, long lines are shortened."""

    def __init__(self, handoff: str, decisions: Sequence[ReportedDecision], max_bytes: int) -> None:
        self._max_bytes = max_bytes
        self._lines = []
        if handoff:
            self._lines = handoff.split("\n")
        self.handoff_share = 1.0
        if handoff and max_bytes and size_of(handoff) > max_bytes * _WHOLE_HANDOFF_SHARE:
            self.handoff_share = _CUT_HANDOFF_SHARE
            self._lines = [_cut_line(line) for line in self._lines]
        self._decisions = {
            "ruling": [decision for decision in decisions if decision["rules"]],
            "others": [decision for decision in decisions if not decision["rules"]],
        }
        self._order = {part: _newest_first(rows) for part, rows in self._decisions.items()}
        self.totals = {part: len(rows) for part, rows in self._decisions.items()}
        self.totals["handoff"] = len(self._lines)

    def handoff(self, shown: Shown) -> str:
        return "\n".join(self._lines[: shown["handoff"]]).rstrip()

    def handoff_is_whole(self, shown: Shown) -> bool:
        return shown["handoff"] == len(self._lines) and self.handoff_share == 1

    def decisions(self, shown: Shown) -> Iterator[ReportedDecision]:
        """The newest get room first, and are shown in the order of their logs."""
        for part, rows in self._decisions.items():
            yield from (rows[position] for position in sorted(self._order[part][: shown[part]]))

    def cut(self, text: str, longest: int = _LONGEST_TITLE) -> str:
        if self._max_bytes:
            return shorten(text, longest)
        return text

    def left_out(self, shown: Shown, other_things: Sequence[str]) -> str:
        things = []
        parts = self.totals.keys() & {"governing", *self._decisions}
        if count := sum(self.totals[part] - shown[part] for part in parts):
            things.append(f"{plural(count, 'active decision')} (ask `why PATH` or `search WORDS`)")
        if not self.handoff_is_whole(shown):
            things.append("part of the Handoff (it is in STATE.md)")
        things += other_things
        if not things:
            return ""
        return f"Left out: {'; '.join(things)}. Raise `--max-bytes` for more."


def _cut_line(line: str) -> str:
    if len(line) <= LONGEST_PARAGRAPH:
        return line
    return shorten(line, LONGEST_PARAGRAPH)


def _newest_first(decisions: Sequence[ReportedDecision]) -> list[int]:
    """Positions in the list. The logs take turns: many have no dates to compare them by."""
    logs = defaultdict(list)
    for position, decision in enumerate(decisions):
        logs[decision["source"], parent(decision["path"])].append(position)
    for log in logs.values():
        log.sort(key=lambda position: (_number(decisions[position]), position), reverse=True)
        if all(_day(decisions[position]) for position in log):
            log.sort(key=lambda position: _day(decisions[position]), reverse=True)
    turns = zip_longest(*logs.values())
    return [position for turn in turns for position in turn if position is not None]


def _number(decision: ReportedDecision) -> int:
    if found := _LAST_NUMBER.search(decision["id"]):
        return int(found[1])
    return 0


def _day(decision: ReportedDecision) -> str:
    if found := _ISO_DATE.search(decision["date"] or ""):
        return found[0]
    return ""
