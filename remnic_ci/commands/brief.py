"""`brief`: what a person or a coding agent reads first."""

from collections.abc import Sequence
from typing import Annotated, TypedDict

from remnic_ci.commands.common import digest
from remnic_ci.commands.common.budget import DEFAULT_MAX_BYTES, Budget, MaxBytes, Shown, fits
from remnic_ci.commands.common.command import Command
from remnic_ci.commands.common.decisions import both_logs, status_of
from remnic_ci.commands.delta import delta_text, since_marker
from remnic_ci.commands.modules.command import module_imports
from remnic_ci.commands.modules.model import MappedModule
from remnic_ci.commands.why import Reason, reasons_for
from remnic_ci.core.parameters import About
from remnic_ci.core.text.phrases import shorten
from remnic_ci.core.text.templates import render, tidy
from remnic_ci.decisions.state.read.handoff import handoff_fields
from remnic_ci.project.opening import Invocation, reading
from remnic_ci.report.model import Delta, ReportedDecision
from remnic_ci.review.convert import decisions_of

# Of what is free when their turn comes. The rest is for the newest decisions.
_DELTA_SHARE = 0.15
_CARD_SHARE = 0.65
_MODULES_SHARE = 0.4


class Brief(TypedDict):
    card: str | None
    decisions: list[ReportedDecision]
    handoff: str | None
    delta: Delta | None
    # The Handoff's own.
    next_step: str | None
    # What `why` gives for the paths that were named.
    governing: list[Reason]
    modules: list[MappedModule]


def brief(
    invocation: Invocation,
    paths: Annotated[
        Sequence[str],
        About(
            "The files or folders that you will work on. Their decisions come first.",
            flag="--for",
            metavar="PATH",
        ),
    ] = (),
    max_bytes: int = 0,
    with_modules: bool = True,
) -> Brief:
    """Print the Handoff, the active decisions, the card and the delta."""
    # For a text of at most `max_bytes`, a module map that cannot fit is left incomplete.
    with reading(invocation) as project:
        side = both_logs(project)
        active = [decision for decision in side.every_decision if decision.active]
        found = Brief(
            card=side.card_text.text or None,
            decisions=decisions_of(active, side.graph),
            handoff=None,
            delta=None,
            next_step=None,
            governing=[],
            modules=[],
        )
        for state in side.states:
            if handoff := state.body("handoff").strip():
                found["handoff"] = handoff
                found["next_step"] = handoff_fields(state).get("next_step")
                break
        if project.config.allows("delta"):
            found["delta"] = since_marker(project.repository)
        if with_modules and project.config.allows("imports"):
            found["modules"] = module_imports(side.code, max_bytes)
        if paths:
            found["governing"] = reasons_for(project, side, paths)
        return found


def brief_text(found: Brief, max_bytes: MaxBytes = DEFAULT_MAX_BYTES) -> str:
    whole = _Page(found, max_bytes=0)
    if fits(text := whole.render(whole.totals), max_bytes):
        return text
    page = _Page(found, max_bytes)
    budget = Budget(max_bytes, page.totals, page.render)
    budget.admit("handoff", page.handoff_share)
    budget.admit("governing")
    budget.admit("ruling")
    budget.admit("delta", _DELTA_SHARE)
    budget.admit("card", _CARD_SHARE)
    budget.admit_whole("modules", _MODULES_SHARE)
    for part in ("others", "card", "delta", "handoff"):
        budget.admit(part)
    budget.admit_whole("modules")
    return budget.text()


class _Page(digest.Digest):
    def __init__(self, found: Brief, max_bytes: int) -> None:
        self._found = found
        self._card = (found["card"] or "").splitlines()
        self._delta = []
        if found["delta"]:
            self._delta = delta_text(found["delta"]).splitlines()
        by_place = {(row["path"], row["line"], row["id"]): row for row in found["decisions"]}
        self._governing = []
        for reason in found["governing"]:
            self._governing.append(by_place.pop((reason["path"], reason["line"], reason["id"])))
        super().__init__(found["handoff"] or "", list(by_place.values()), max_bytes)
        self.totals |= {
            "governing": len(self._governing),
            "delta": len(self._delta),
            "card": len(self._card),
            "modules": len(found["modules"]),
        }

    def render(self, shown: Shown) -> str:
        # A Handoff that is cut may have lost the one line that matters most.
        next_step = ""
        if not self.handoff_is_whole(shown):
            next_step = shorten(self._found["next_step"] or "", digest.LONGEST_PARAGRAPH)
        text = render(
            "brief.md",
            next_step=next_step,
            handoff=self.handoff(shown),
            governing=[self._line(row) for row in self._governing[: shown["governing"]]],
            decisions=[self._line(row) for row in self.decisions(shown)],
            card=_without_bare_heading(self._card[: shown["card"]]),
            modules=self._found["modules"][: shown["modules"]],
            delta="\n".join(self._delta[: shown["delta"]]),
            left_out=self._left_out(shown),
        )
        return tidy(text)

    def _line(self, decision: ReportedDecision) -> str:
        line = f"{decision['id']}: {self.cut(decision['title'])}"
        if status_of(decision) != "accepted":
            line += f" ({status_of(decision)})"
        if decision["rules"]:
            line += f" · enforce: `{self.cut('; '.join(decision['rules']))}`"
        return line

    def _left_out(self, shown: Shown) -> str:
        others = {
            "card": "part of the card (ask `card show`)",
            "delta": "part of what is new (ask `delta`)",
            "modules": "the module map (ask `modules`)",
        }
        things = [words for part, words in others.items() if shown[part] < self.totals[part]]
        return self.left_out(shown, things)


def _without_bare_heading(lines: list[str]) -> str:
    """A card that is cut may end with the heading of a section that did not fit."""
    while lines and (not lines[-1] or lines[-1].startswith("## ")):
        lines = lines[:-1]
    return "\n".join(lines)


BRIEF = Command(brief, brief_text)
