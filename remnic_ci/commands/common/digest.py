"""What `brief` and `state resume` share: a Handoff and a list of decisions, cut to fit."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import zip_longest

from remnic_ci.commands.common.budget import Shown, size_of
from remnic_ci.core.paths import parent
from remnic_ci.core.text.phrases import plural, shorten
from remnic_ci.report.model import ReportedDecision

LONGEST_TITLE = 140
LONGEST_PARAGRAPH = 600
# A Handoff larger than this share of the budget is cut, to leave room for decisions.
_WHOLE_HANDOFF_SHARE = 0.75
CUT_HANDOFF_SHARE = 0.4
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_LAST_NUMBER = re.compile(r"(\d{1,18})\D*$")


class Handoff:
    """A Handoff's lines. If it is too long for a budget, each of them is shortened."""

    def __init__(self, text: str, max_bytes: int) -> None:
        self.lines = []
        if text:
            self.lines = text.split("\n")
        self.is_cut = bool(text and max_bytes) and size_of(text) > max_bytes * _WHOLE_HANDOFF_SHARE
        self.share = 1.0
        if self.is_cut:
            self.lines = [_cut_line(line) for line in self.lines]
            self.share = CUT_HANDOFF_SHARE

    def first(self, count: int) -> str:
        return "\n".join(self.lines[:count]).rstrip()

    def is_whole(self, count: int) -> bool:
        return count == len(self.lines) and not self.is_cut

    def left_out(self, count: int) -> list[str]:
        if self.is_whole(count):
            return []
        return ["part of the Handoff (it is in STATE.md)"]


def _cut_line(line: str) -> str:
    if len(line) <= LONGEST_PARAGRAPH:
        return line
    return shorten(line, LONGEST_PARAGRAPH)


class Decisions:
    """Some decisions. The newest get room first, and are shown in the order of their logs."""

    def __init__(self, decisions: Sequence[ReportedDecision]) -> None:
        self._decisions = decisions
        self._newest_first = _newest_first(decisions)

    def __len__(self) -> int:
        return len(self._decisions)

    def first(self, count: int) -> list[ReportedDecision]:
        return [self._decisions[position] for position in sorted(self._newest_first[:count])]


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


def decisions_left_out(totals: Shown, shown: Shown, parts: Sequence[str]) -> list[str]:
    count = sum(totals[part] - shown[part] for part in parts)
    if not count:
        return []
    return [f"{plural(count, 'active decision')} (ask `why PATH` or `search WORDS`)"]


def left_out_sentence(things: Sequence[str]) -> str:
    if not things:
        return ""
    return f"Left out: {'; '.join(things)}. Raise `--max-bytes` for more."
