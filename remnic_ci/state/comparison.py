"""The rules that compare STATE.md with the merge base's: nothing may be lost."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise

from remnic_ci.decisions.supersession import Supersession
from remnic_ci.rules.finding import Finding
from remnic_ci.rules.state import (
    STATE_EDITED,
    STATE_REMOVED,
    STATE_REORDERED,
    STATE_REWRITTEN,
    STATE_SECTIONS,
    STATE_SUPERSESSION,
)
from remnic_ci.state.matching import Alteration, Context, alterations, pair_up
from remnic_ci.state.model import NOTES, Entry, StateFile
from remnic_ci.state.rules.structure import misplaced_entries
from remnic_ci.text.phrases import quote

_RESTORE = "`remnic-ci state restore --base BRANCH`"


class Comparison:
    def __init__(
        self, base: StateFile, head: StateFile, path_exists: Callable[[str], bool] = lambda _: False
    ) -> None:
        self.base, self.head = base, head
        self.pairs = pair_up(base.entries, head.entries)
        added = {entry.slot for entry in head.entries} - {entry.slot for entry in base.entries}
        usual = frozenset(name for entry in base.entries for name in entry.fields)
        self._context = Context(path_exists, frozenset(added), usual)
        self._above_a_new_entry = {a for a, b in pairwise(head.entries) if b.slot in added}
        self._old_holders = Counter(entry.slot for entry in base.entries)

    def altered(self, old: Entry) -> list[Alteration]:
        new = self.pairs[old]
        found = alterations(old, new, self._context)
        return [
            kept for alteration in found if (kept := self._as_section_prose(old, new, alteration))
        ]

    def _as_section_prose(self, old: Entry, new: Entry, found: Alteration) -> Alteration | None:
        """Prose between entries reads as the notes of the one above, whichever that is."""
        if found.field != NOTES:
            return found
        closing = self.head.entries[-1].wording.get(NOTES)
        if old is self.base.entries[-1] and not found.after and found.before == closing:
            return None
        introduces = not found.before and new in self._above_a_new_entry
        return found._replace(kind="edited") if introduces else found

    def renumbered(self, old: Entry) -> bool:
        return old.slot != self.pairs[old].slot and self._old_holders[old.slot] == 1

    def out_of_order(self) -> list[Entry]:
        """The fewest entries whose move explains the new order."""
        kept = [(old, new) for old, new in self.pairs.items() if old.slot == new.slot]
        by_place = sorted((new for _, new in kept), key=lambda entry: entry.line)
        if [entry.slot for entry in by_place] == sorted(entry.slot for entry in by_place):
            return []
        steady = _longest_rising([new.line for _, new in kept])
        return [new for _, new in kept if new.line not in steady]

    def findings(self, base_graph: Supersession, graph: Supersession) -> Iterator[Finding]:
        yield from self._removed()
        by_key = {decision.key: decision for decision in graph.decisions}
        for old, new in self.pairs.items():
            yield from self._edits(old, new)
            if old.status == "superseded" and new.active and new.status_known:
                heirs = (by_key.get(heir.key) for heir in base_graph.successors(old))
                for heir in (heir for heir in heirs if heir and graph.stands(heir, but=new)):
                    yield new.finding(
                        STATE_SUPERSESSION,
                        new.status_line,
                        f"{new.id} became active again, while its successor {heir.id} stands.",
                        f"Set its status back, and supersede {heir.id} with a new entry instead.",
                        f"revived {heir.id}",
                    )
        for entry in self.out_of_order():
            message = f"{entry.id} moved, and the log is append-only."
            hint = f"Put the entries back in their old order, or in numeric order: {_RESTORE}."
            yield entry.finding(STATE_REORDERED, entry.line, message, hint)
        if self.head.text and self.base.section("handoff") and not self.head.section("handoff"):
            message = "The `## Handoff` heading was dropped."
            hint = f"Put it back, even with nothing under it: {_RESTORE}.{self._swallowed()}"
            yield self.head.finding(STATE_SECTIONS, 1, message, hint, "handoff dropped")

    def _removed(self) -> Iterator[Finding]:
        elsewhere = {entry.slot for entry in misplaced_entries(self.head)}
        if not self.head.section("decisions"):
            elsewhere = {
                entry.slot for entry in self.head.strays if entry.form != "bullet"
            } | elsewhere
        lost = [e for e in self.base.entries if e not in self.pairs and e.slot not in elsewhere]
        anywhere = {entry.slot for entry in (*self.head.entries, *self.head.strays)}
        lost += [entry for entry in misplaced_entries(self.base) if entry.slot not in anywhere]
        surviving = {(e.slot, tuple(e.gist)) for e in self.head.entries} if lost else set()
        section = self.head.section("decisions")
        for entry in lost:
            # Dropping one of two copies loses nothing.
            if (entry.slot, tuple(entry.gist)) not in surviving:
                yield Finding(
                    STATE_REMOVED,
                    self.head.path,
                    section.line if section else 1,
                    f"{entry.id} ({quote(entry.title, 60)}) is gone.",
                    f"Put it back with {_RESTORE}. To retire a decision, supersede it."
                    + self._swallowed(),
                    entry.id,
                    entry.key,
                    _said(entry.wording),
                )

    def _edits(self, old: Entry, new: Entry) -> Iterator[Finding]:
        if self.renumbered(old):
            message = f"{old.id} was renumbered to {new.id}, and numbers never change."
            hint = f"Give it its number back: {_RESTORE}."
            yield new.finding(STATE_REWRITTEN, new.line, message, hint, f"was {old.id}")
        found = self.altered(old)
        rewritten = [alteration for alteration in found if alteration.kind == "rewritten"]
        if not found:
            return
        shown = " ".join(f"{alteration.shown}." for alteration in (rewritten or found)[:3])
        first = new.fields.get((rewritten or found)[0].field)
        line = first.line if first else new.line
        detail = "\n".join(_said({a.field: [*a.before, "\0", *a.after]}) for a in sorted(found))
        if rewritten:
            hint = f"Undo the edit ({_RESTORE}) and record the change as a new entry "
            hint += f"(`remnic-ci state supersede {old.id}`)."
            yield new.finding(
                STATE_REWRITTEN, line, f"{new.id} was reworded. {shown}", hint, detail
            )
        else:
            hint = "Check that it still decides the same thing; if not, supersede it."
            yield new.finding(STATE_EDITED, line, f"{new.id} was edited. {shown}", hint, detail)

    def _swallowed(self) -> str:
        line = self.head.unclosed_line
        return f" The comment or code block at line {line} is never closed." if line else ""


def _said(wording: Mapping[str, list[str]]) -> str:
    return "\n".join(f"{name}: {' '.join(wording[name])}" for name in sorted(wording))


def _longest_rising(numbers: list[int]) -> set[int]:
    tails: list[int] = []
    before: dict[int, int | None] = {}
    for number in numbers:
        at = bisect_left(tails, number)
        before[number] = tails[at - 1] if at else None
        tails[at : at + 1] = [number]
    rising, last = set(), tails[-1] if tails else None
    while last is not None:
        rising.add(last)
        last = before[last]
    return rising
