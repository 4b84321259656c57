"""What `state resume` says."""

from remnic_ci.commands.answers import digest
from remnic_ci.commands.answers.budget import DEFAULT_MAX_BYTES, Budget, MaxBytes, Shown, fits
from remnic_ci.commands.answers.decisions import status_of
from remnic_ci.commands.answers.delta import commit_line
from remnic_ci.commands.answers.layout import lines
from remnic_ci.commands.state.resume import Resumption
from remnic_ci.core.text.phrases import plural, shorten
from remnic_ci.report.model import ReportedDecision

_FOUND_BY = {
    "handoff": "named by the Handoff",
    "branch": "guessed from the branch's name",
    "last-change": "guessed: it is the feature last changed",
}
# Part -> what one of its rows is called.
_LISTS = {
    "discrepancies": "discrepancy",
    "superseded": "superseded decision",
    "settled": "settled point",
    "commits": "commit",
}
_LIST_SHARE = 0.4


def resume_text(found: Resumption, max_bytes: MaxBytes = DEFAULT_MAX_BYTES) -> str:
    whole = _Page(found, max_bytes=0)
    if fits(text := whole.render(whole.totals), max_bytes):
        return text
    page = _Page(found, max_bytes)
    budget = Budget(max_bytes, page.totals, page.render)
    budget.admit("handoff", page.handoff.share)
    for part in _LISTS:
        budget.admit(part, _LIST_SHARE)
    for part in ("ruling", "others", *_LISTS, "handoff"):
        budget.admit(part)
    return budget.text()


class _Page:
    def __init__(self, found: Resumption, max_bytes: int) -> None:
        self._found = found
        self._is_cut = bool(max_bytes)
        self.handoff = digest.Handoff((found["handoff"] or {}).get("text", ""), max_bytes)
        active = found["records"] + found["decisions"]
        self._ruling = digest.Decisions([decision for decision in active if decision["rules"]])
        self._others = digest.Decisions([decision for decision in active if not decision["rules"]])
        self._lists = {
            "discrepancies": [f"{row['kind']}: {row['detail']}" for row in found["discrepancies"]],
            "superseded": [self._superseded_line(old) for old in found["superseded"]],
            "settled": [self._cut(point, digest.LONGEST_PARAGRAPH) for point in found["settled"]],
            "commits": [commit_line(commit) for commit in found["commits"]],
        }
        self.totals = {part: len(rows) for part, rows in self._lists.items()}
        self.totals.update(
            handoff=len(self.handoff.lines), ruling=len(self._ruling), others=len(self._others)
        )

    def render(self, shown: Shown) -> str:
        rows = {part: lines(rows[: shown[part]]) for part, rows in self._lists.items()}
        active = self._ruling.first(shown["ruling"]) + self._others.first(shown["others"])
        sections = {
            "Next step": self._next_step(shown),
            "Handoff": self.handoff.first(shown["handoff"]),
            "Discrepancies": rows["discrepancies"],
            "Settled mid-build": rows["settled"],
            "Superseded since the pause": rows["superseded"],
            "Recent commits": rows["commits"],
            "Active decisions": lines(map(self._decision_line, active)),
        }
        # Here "none" is news, and so it is said.
        if not self.totals["handoff"]:
            sections["Handoff"] = "none"
        if not self.totals["discrepancies"]:
            sections["Discrepancies"] = "none"
        blocks = [f"{heading}:\n{body}" for heading, body in sections.items() if body]
        return "\n\n".join(filter(None, [*blocks, self._left_out(shown)]))

    def _next_step(self, shown: Shown) -> str:
        step, feature = self._found["next"], self._found["feature"]
        if step is None:
            return "none"
        rows = [f"{step['step']}: {self._cut(step['detail'], digest.LONGEST_PARAGRAPH)}"]
        if feature:
            rows.append(f"in {feature['path']} ({_FOUND_BY[feature['found_by']]})")
            own_step = (self._found["handoff"] or {}).get("next_step")
            if own_step and not self.handoff.is_whole(shown["handoff"]):
                rows.append(f"The Handoff says: {self._cut(own_step, digest.LONGEST_PARAGRAPH)}")
        return lines(rows)

    def _decision_line(self, decision: ReportedDecision) -> str:
        line = f"{decision['id']}  {status_of(decision):<10}  {self._cut(decision['title'])}"
        if decision["rules"]:
            line += f"  enforce: {self._cut('; '.join(decision['rules']))}"
        return line

    def _superseded_line(self, old: ReportedDecision) -> str:
        heirs = ", ".join(old["superseded_by"]) or "nothing that is named"
        return f"{old['id']}, by {heirs}: {self._cut(old['title'])}"

    def _cut(self, text: str, longest: int = digest.LONGEST_TITLE) -> str:
        if self._is_cut:
            return shorten(text, longest)
        return text

    def _left_out(self, shown: Shown) -> str:
        things = digest.decisions_left_out(self.totals, shown, ("ruling", "others"))
        things += self.handoff.left_out(shown["handoff"])
        for part, noun in _LISTS.items():
            if count := self.totals[part] - shown[part]:
                things.append(plural(count, noun))
        return digest.left_out_sentence(things)
