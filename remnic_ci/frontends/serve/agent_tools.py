"""The toolset for coding agents: one tool for each job, which answers in text."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from remnic_ci.commands import brief, card, check, delta, get_decision, search, why
from remnic_ci.commands.adr import record, status
from remnic_ci.commands.common.budget import DEFAULT_MAX_BYTES, clipped, size_of
from remnic_ci.commands.common.command import Command
from remnic_ci.commands.common.decisions import decision_text, written_line
from remnic_ci.commands.enforce import add, trying
from remnic_ci.commands.enforce.status import STATUS
from remnic_ci.commands.modules.command import MODULES
from remnic_ci.commands.state import entries, handoff, resume
from remnic_ci.core.parameters import About, Parameter, call, parameters_of
from remnic_ci.core.text.escaping import for_terminal, printable
from remnic_ci.decisions.forms.form import ENDINGS
from remnic_ci.decisions.forms.grammar import FORMS
from remnic_ci.frontends.serve.arguments import Schema, arguments_for, object_schema
from remnic_ci.project.config.settings import Feature
from remnic_ci.project.opening import Invocation
from remnic_ci.report.model import Delta, Report
from remnic_ci.report.terminal import report_text

INSTRUCTIONS = """\
This server knows the repository's architecture and the decisions behind it.
Start with `brief`. To pick up paused work, call `resume`.
Ask `why` before editing a file, and `search` before choosing a library or a design.
Run `check` before committing, and fix what it reports.
Record sparingly: only a decision that is project-wide, hard to reverse, surprising without \
context, and a real trade-off. Write decisions with these tools, never by editing the logs.
Call `handoff` before you stop."""

ENFORCE_DECISIONS = """\
Turn this repository's decisions into rules that its check enforces.

1. Call `list_rules`, and take the decisions with no rule one by one.
2. Read each with `get_decision`. Would breaking it show in an import, a piece of text, the place \
of a file or a dependency? If not, go on to the next.
3. Write the rule that the decision states, and no stricter one. Take its names from the code; \
`modules` and `card` show them.
4. Call `try_rule`, and read the places that it lists. If the decision allows any of them, narrow \
the rule and try again. True violations can stay, since only new ones fail.
5. Call `add_rule`.

Change no code. End with the rules that you added, their old violations, and the decisions that no \
rule can state."""
_HOW_TO_WRITE_A_RULE = (
    f"Its forms, by example: {'; '.join(f'`{form.EXAMPLE}`' for form in FORMS)}. "
    "A name is a path from the root, a glob, a package or a library. Text is literal and matches "
    'whole words, and `*` in it is any gap in the line. `A containing "TEXT"` narrows the left '
    f"side of a rule about text or files. Endings: {', '.join(f'`{each}`' for each in ENDINGS)}, "
    "and last of all `except PATHS`."
)

# Some clients fill in 0 for every number, so here it means the default and lifts no limit.
_MAX_BYTES = Parameter(
    keyword="max_bytes",
    kind=int,
    required=False,
    default=DEFAULT_MAX_BYTES,
    about=About(
        "The most bytes in the answer. Raise it only if something was left out.", minimum=1
    ),
)
# Remarks may take a quarter of the answer.
_REMARKS_SHARE = 4


class ToolAnswer(NamedTuple):
    text: str
    # What the command prints with `--format json`.
    result: object


class AgentTool(NamedTuple):
    name: str
    description: str
    command: Command
    # None where only the master gate applies.
    feature: Feature | None = None
    read_only: bool = False
    without: tuple[str, ...] = ()

    @property
    def route(self) -> str:
        return f"/v1/{self.name}"

    def parameters(self) -> list[Parameter]:
        declared = parameters_of(self.command.work)
        parameters = [parameter for parameter in declared if parameter.keyword not in self.without]
        return [*parameters, _MAX_BYTES] if self.read_only else parameters

    def input_schema(self) -> Schema:
        return object_schema(self.parameters())

    def call(self, invocation: Invocation, request: Mapping[str, object]) -> ToolAnswer:
        """What the command line would remark on stderr ends the answer: an agent sees no stderr."""
        arguments = arguments_for(self.parameters(), request)
        max_bytes: int = arguments.pop(_MAX_BYTES.keyword, DEFAULT_MAX_BYTES)
        remarks: list[str] = []
        result = call(self.command.work, replace(invocation, remark=remarks.append), arguments)
        notes = "".join(f"\nNote: {printable(remark)}" for remark in remarks)
        room = max_bytes
        if notes:
            notes = clipped(notes, max(1, max_bytes // _REMARKS_SHARE))
            room -= size_of(notes)
        assert self.command.text, "a tool answers in text"
        # Some answers know what to drop first. The others lose their end.
        text = call(self.command.text, result, {"max_bytes": max(1, room)})
        return ToolAnswer(for_terminal(clipped(text, max(1, room)) + notes), result)


def _check_the_work(invocation: Invocation, options: check.CheckOptions) -> Report:
    """An agent answers for its own change, so there is a base even if it names none."""
    with invocation.repository() as repository:
        if repository.find("HEAD"):
            options = options._replace(base=options.base or "auto")
    return check.check(invocation, options, write=False)


def _check_text(report: Report, max_bytes: int) -> str:
    """The worst findings come first and the verdict last, so what is cut lies between them."""
    body, gap, verdict = report_text(report).rpartition("\n\n")
    return clipped(body, max_bytes, ending=gap + verdict)


def _delta_or_nothing(found: Delta) -> str:
    """A terminal takes silence for "nothing new"; a model takes it for a fault."""
    if found["status"] == "first_run":
        return "This is your first visit. The next call will say what has happened since."
    return delta.delta_text(found) or "Nothing is new."


TOOLS = (
    AgentTool(
        "brief",
        "Call this first. Gives the Handoff, the active decisions and the architecture, in short.",
        brief.BRIEF,
        read_only=True,
    ),
    AgentTool(
        "why",
        "Call this before editing. Lists the decisions and rules that govern some paths.",
        why.WHY,
        read_only=True,
    ),
    AgentTool(
        "search",
        "Finds decisions by subject, the best first. Call it before choosing a library or design.",
        search.SEARCH,
        read_only=True,
    ),
    AgentTool(
        "get_decision",
        "Gives the whole text of a decision record or of an entry of STATE.md.",
        Command(get_decision.get_decision, decision_text),
        read_only=True,
    ),
    AgentTool(
        "check",
        "Call this before committing. Says which decisions and rules your change breaks, and how "
        "to fix that. It compares the working tree with the default branch, unless told otherwise.",
        Command(_check_the_work, _check_text),
        read_only=True,
        without=("out",),
    ),
    AgentTool(
        "card",
        "Gives the architecture card, freshly built: packages, dependencies and entry points.",
        card.SHOW,
        feature="card",
        read_only=True,
    ),
    AgentTool(
        "modules",
        "Gives the source's modules by layer, what each one imports, and the cycles.",
        MODULES,
        feature="imports",
        read_only=True,
    ),
    AgentTool(
        "resume",
        "Call this to pick up paused work. Tests the Handoff against git and names the next step.",
        resume.RESUME,
        feature="state",
        read_only=True,
    ),
    AgentTool(
        "list_rules",
        "Lists the accepted decisions with their rules and old violations, then those with no "
        "rule. The description of `try_rule` has the forms of a rule.",
        STATUS,
        read_only=True,
    ),
    AgentTool(
        "try_rule",
        "Says what a rule means, what it covers and where it is broken today. It writes nothing. "
        f"A rule is one sentence. {_HOW_TO_WRITE_A_RULE}",
        trying.TRY,
        read_only=True,
    ),
    AgentTool(
        "add_rule",
        "Adds a rule to a decision, so that a change which breaks it fails. Old violations fail "
        "nobody. Call `try_rule` first, whose description has the forms, such as "
        f"`{FORMS[0].EXAMPLE}`. A rule that has been merged is hard to take back.",
        Command(add.add_one, add.added_text),
    ),
    AgentTool(
        "record_decision",
        "Writes a new decision record (ADR) in the log's own style. Use it sparingly, for what is "
        "project-wide and hard to reverse, and `search` first. It starts as a proposal.",
        record.RECORD,
        feature="adr",
    ),
    AgentTool(
        "supersede_decision",
        "Replaces a decision record: writes an accepted new one, and retires the old one.",
        record.SUPERSEDE,
        feature="adr",
    ),
    AgentTool(
        "set_status",
        "Accepts or rejects a proposed record, or deprecates one that nothing replaces.",
        Command(status.set_status, written_line),
        feature="adr",
    ),
    AgentTool(
        "add_entry",
        "Appends a short decision to STATE.md. Use it only for what is project-wide, hard to "
        "reverse, surprising without context, and a real trade-off.",
        entries.ADD,
        feature="state",
    ),
    AgentTool(
        "supersede_entry",
        "Replaces an entry of STATE.md: appends a new one, and marks the old one as superseded.",
        entries.SUPERSEDE,
        feature="state",
    ),
    AgentTool(
        "handoff",
        "Call this before you stop. Replaces STATE.md's whole Handoff, for whoever comes next. "
        "The branch and the uncommitted files come from git.",
        handoff.HANDOFF,
        feature="state",
    ),
    AgentTool(
        "delta",
        "Lists the commits and files since you last asked, and notes that you have asked.",
        Command(delta.delta, _delta_or_nothing),
        feature="delta",
    ),
)
