"""Random command sequences: each step passes `check`, and changes only its own bytes."""

import os
import re
import tempfile
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from support.samples import STATE, classic, entry, log, path_of, pause, record, table
from support.sandbox import Sandbox

PIECES = [
    "word",
    "é",
    " ",
    "\n",
    "\r\n",
    "|",
    "\\",
    "`",
    "```",
    "<!--",
    "## Handoff",
    "### AD-900",
    "**Status**: x",
    ". Reason: ",
    "(superseded by AD-001)",
    "---",
    ": ",
    "#",
    '"',
]
TEXT = st.lists(st.sampled_from(PIECES), max_size=5).map(lambda pieces: "Say " + "".join(pieces))
FORMS = {
    "headings": (log(entry(1)) + "\n## Notes\n\nKeep  me. \n", record(1)),
    "no-status-or-final-newline": (
        f"## Handoff\n\n{pause()}\n## Decisions\n\n### AD-001: One\nWords",
        classic(1).rstrip(),
    ),
    "table": (log(table("AD-001 | One. | active")), "# One\n\n| Status | Accepted |\n|-|-|\n"),
    "table-without-status": (
        log(table("AD-001 | One.", columns="ID | Decision")),
        '+++\ntitle = "One"\nstatus = "accepted"\n+++\n',
    ),
    "bullets": (log("- **AD-001**: One.\n\n"), "# One\n\n* Status: accepted\n"),
}


def outside(text, heading):
    """Everything but one section."""
    text = text.replace("\r\n", "\n")
    return re.sub(rf"(?ms)^## {heading}$.*?(?=^## |\Z)", "", text)


def changed_lines(before, after):
    return [line for line in before.splitlines() if line not in after.splitlines()]


class Writers(RuleBasedStateMachine):
    def __init__(self, files, ending):
        super().__init__()
        self.folder, self.ending = tempfile.TemporaryDirectory(), ending
        self.box = Sandbox.new(Path(self.folder.name, "repo"))
        self.box.commit({path: text.replace("\n", ending) for path, text in files.items()})

    def teardown(self):
        self.folder.cleanup()

    @rule(text=TEXT, replace=st.booleans())
    def add_entry(self, text, replace):
        before, active = self.box.text(STATE), self.box.data("state", "list")
        command = ["supersede", active[0]["id"]] if replace else ["add"]
        made = self.box.data(
            "state",
            *command,
            *(f"--{name}={text}" for name in ("decision", "reason", "trade-off", "scope")),
        )
        after = self.box.text(STATE)
        assert outside(after, "Decisions") == outside(before, "Decisions")
        assert len(changed_lines(before, after)) <= replace
        assert [e["id"] for e in self.box.data("state", "list")] == [
            e["id"] for e in active[replace:]
        ] + [made["id"]]

    @rule(text=TEXT)
    def pause(self, text):
        before = self.box.text(STATE)
        self.box.data("state", "handoff", f"--feature={text}", f"--next-step={text}")
        assert outside(self.box.text(STATE), "Handoff") == outside(before, "Handoff")

    @rule(text=TEXT, replace=st.booleans())
    def add_record(self, text, replace):
        active = self.box.data("adr", "list")
        before = {old["path"]: self.box.text(old["path"]) for old in active}
        command = ["supersede", active[0]["id"]] if replace else ["record"]
        self.box.data(
            "adr", *command, *(f"--{name}={text}" for name in ("title", "context", "decision"))
        )
        touched = [len(changed_lines(old, self.box.text(path))) for path, old in before.items()]
        assert touched == [replace] + [0] * (len(active) - 1)

    @rule(verb=st.sampled_from(["accept", "reject", "deprecate"]), reason=TEXT)
    def settle_a_proposal(self, verb, reason):
        _first, *others = self.box.data("adr", "list")
        proposal = next((found for found in others if found["status"] == "proposed"), None)
        if proposal is None:
            return
        before = self.box.text(proposal["path"])
        command = ["adr", verb, proposal["id"]]
        if verb == "deprecate":
            command.append(f"--reason={reason}")
        self.box.data(*command)
        assert len(changed_lines(before, self.box.text(proposal["path"]))) == 1

    @invariant()
    def passes_against_the_previous_step(self):
        report = self.box.report("--base", "HEAD")
        assert {f["rule"] for f in report["findings"] if f["new"]} <= {"state-fields"}, report[
            "findings"
        ]
        for path in {decision["path"] for decision in report["decisions"]}:
            assert self.box.text(path).count("\n") == self.box.text(path).count(self.ending)
        self.box.commit()


@pytest.mark.parametrize("ending", ["\n", "\r\n"], ids=["lf", "crlf"])
@pytest.mark.parametrize("form", FORMS)
def test_sequences(form, ending):
    files = dict(zip((STATE, path_of(1)), FORMS[form], strict=True))
    # Each step runs git, so shrinking a failure would take many minutes.
    budget = settings(
        max_examples=int(os.environ.get("SEQUENCES", 4)),
        stateful_step_count=6,
        phases=[Phase.generate],
    )
    run_state_machine_as_test(lambda: Writers(files, ending), settings=budget)
