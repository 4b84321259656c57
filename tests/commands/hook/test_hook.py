"""`hook`, called with each client's payloads."""

import io
import json
import re
import subprocess
import sys

import pytest
from support.samples import CONFIG, STATE, entry, log, path_of, pause, record
from support.sandbox import Sandbox

from remnic_ci.commands.hook.clients import CLIENTS

TAX = "src/pay/tax.py"
LOG = log(entry(1), entry(2), entry(3))
PROJECT = {
    STATE: LOG,
    path_of(1): record(1, keys="enforce: [src/pay must not import requests]\n"),
    path_of(2): record(2),
    TAX: "RATE = 1\n",
}


class Agent:
    def __init__(self, box, monkeypatch):
        self.box, self._monkeypatch = box, monkeypatch

    def raw(self, event, stdin, client="claude"):
        self._monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        done = self.box.cli("hook", client, event)
        assert done.code == 0
        return done

    def ask(self, event, client="claude", **fields):
        """What it answers; nothing for no opinion, which must not come from trouble."""
        call = {"session_id": "../one", "cwd": str(self.box.root), **fields}
        done = self.raw(event, json.dumps(call).encode(), client)
        assert not done.err
        return done.out.strip().removesuffix("{}")

    def write(self, path, text, event="before"):
        return self.ask(event, tool_name="Write", tool_input={"file_path": path, "content": text})

    def wrote(self, path, text):
        self.box.put({path: text})
        return self.write(path, text, "after")

    def patch(self, *lines):
        text = "\n".join(["*** Begin Patch", *lines, "*** End Patch"])
        return self.ask("before", "codex", tool_name="apply_patch", tool_input={"command": text})


@pytest.fixture
def agent(box, monkeypatch):
    box.commit(PROJECT)
    return Agent(box, monkeypatch)


REWORDING = {"file_path": STATE, "old_string": "Keep 2", "new_string": "Drop 2"}


@pytest.mark.parametrize(
    ("client", "tool", "arguments", "verdict"),
    [
        ("claude", "Edit", REWORDING, '"permissionDecision": "deny"'),
        ("claude", "MultiEdit", {"file_path": STATE, "edits": [REWORDING]}, "hookEventName"),
        ("claude", "Edit", {**REWORDING, "old_string": "Keep", "replace_all": True}, "deny"),
        ("gemini", "replace", {**REWORDING, "old_string": "Keep", "allow_multiple": True}, "deny"),
        ("gemini", "replace", {**REWORDING, "old_string": "  ### AD-002  "}, '"decision": "deny"'),
        ("copilot", "edit", {"path": STATE, "old_str": entry(2)}, "permissionDecisionReason"),
        ("copilot", "create", json.dumps({"path": STATE, "file_text": ""}), "deny"),
        ("copilot", "apply_patch", f"*** Delete File: {STATE}\n*** End Patch", "deny"),
        ("cursor", "Delete", {"file_path": STATE}, '"permission": "deny"'),
    ],
)
def test_a_loss_is_denied_in_every_form_of_call(agent, client, tool, arguments, verdict):
    answer = agent.ask("before", client, tool_name=tool, tool_input=arguments)
    assert verdict in answer
    assert "AD-002" in answer
    assert "state supersede" in answer
    assert agent.box.git("status", "--short", "--ignored") == ""


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_edit_is_judged_however_the_file_is_stored(agent, encoding):
    agent.box.commit({STATE: LOG.replace("\n", "\r\n").encode(encoding)})
    edit = {"file_path": STATE, "old_string": entry(2), "new_string": ""}
    assert "AD-002" in agent.ask("before", tool_name="Edit", tool_input=edit)
    edit["new_string"] = entry(2)
    assert not agent.ask("before", tool_name="Edit", tool_input=edit)


def test_a_hunk_is_applied_after_its_landmark(agent):
    hunk = ["@@ ### AD-002", "-- **Reason**: Disks fail.", "+- **Reason**: Tapes are slow."]
    answer = agent.patch(f"*** Update File: {STATE}", *hunk)
    assert ("AD-001" in answer, "AD-002" in answer) == (False, True)


def test_a_patch_may_rename_a_record_but_not_move_it_away(agent):
    moving = [f"*** Update File: {path_of(2)}", "*** Move to: {}", "@@", " ## Context"]
    assert not agent.patch(*(line.format(path_of(2, "replicas")) for line in moving))
    assert "ADR-0002" in agent.patch(*(line.format("src/notes.txt") for line in moving))


def test_what_check_allows_is_not_denied(agent):
    assert not agent.write(STATE, log(entry(1), entry(2), entry(3), entry(4), handoff=pause("tax")))
    retired = entry(2, "superseded by AD-004")
    assert not agent.write(STATE, log(entry(1), retired, entry(3), entry(4)))
    agent.box.commit({CONFIG: '[rules]\nstate-removed = "warning"\n'})
    assert not agent.write(STATE, log(entry(1), entry(2)))


def test_a_log_is_guarded_where_the_configuration_puts_it(agent):
    agent.box.commit({CONFIG: '[state]\nfile = "NOTES"\n', "NOTES": LOG})
    assert "AD-003" in agent.write("NOTES", log(entry(1), entry(2)))


def test_a_loss_that_is_there_already_may_be_mended_in_steps(agent):
    agent.box.put({STATE: log(entry(1))})
    assert not agent.write(STATE, log(entry(1), entry(2)))
    assert "AD-001" in agent.write(STATE, log(entry(2)))


@pytest.mark.parametrize("known_by", ["session", "branch"])
def test_committed_damage_may_be_put_back(agent, known_by):
    if known_by == "session":
        agent.ask("start")
    else:
        agent.box.git("switch", "--quiet", "--create", "topic")
    agent.box.commit({STATE: log(entry(1), entry(2, says="Use tapes."), entry(3))})
    assert "AD-002" in agent.write(STATE, log(entry(1), entry(2, says="Use paper."), entry(3)))
    assert not agent.write(STATE, LOG)
    assert not agent.wrote(STATE, LOG)
    assert not agent.ask("stop")


def test_only_this_files_new_findings_are_told(agent):
    agent.box.put({"src/pay/other.py": "import requests\n"})
    assert not agent.wrote(TAX, "RATE = 2\n")
    answer = agent.wrote(TAX, "import requests\n")
    for words in ("additionalContext", "Topic 1", "src/pay must not import requests"):
        assert words in answer
    assert "other.py" not in answer


def test_a_loss_that_slipped_through_is_told(agent):
    assert "AD-003" in agent.wrote(STATE, log(entry(1), entry(2)))


@pytest.mark.parametrize("source", ["compact", "resume"])
def test_the_stop_sees_what_the_session_committed(agent, source):
    assert "AD-003" in agent.ask("start", source="startup")
    agent.box.commit({STATE: log(entry(1), entry(2))})
    assert "AD-002" in agent.ask("start", source=source)
    assert "AD-003" in agent.ask("stop")
    assert not agent.ask("stop", stop_hook_active=True)
    assert not agent.ask("stop", session_id="another")


def test_the_stops_hint_repairs_the_damage(agent):
    agent.ask("start")
    agent.box.commit({STATE: log(entry(1), entry(2))})
    reason = json.loads(agent.ask("stop"))["reason"]
    agent.box.data(*re.search(r"`remnic-ci (state restore.*?)`", reason)[1].split())
    assert not agent.ask("stop")


def test_the_stop_falls_back_on_head_after_a_move_to_other_history(agent):
    agent.ask("start")
    agent.box.git("checkout", "--quiet", "--orphan", "pages")
    agent.box.commit({STATE: log(entry(1))})
    assert not agent.ask("stop")


def test_a_long_answer_is_cut(agent):
    agent.box.commit({STATE: log(*(entry(n, says=f"Stream {n} is apart.") for n in range(1, 400)))})
    for answer in (agent.ask("start"), agent.write(STATE, log())):
        assert 0 < len(json.dumps(json.loads(answer), ensure_ascii=False)) < 10_000
    assert "state supersede" in answer


def test_the_files_own_repository_judges_it(agent, tmp_path):
    agent.box.git("worktree", "add", "--quiet", "-b", "side", tmp_path / "side")
    side = Sandbox(tmp_path / "side")
    side.commit({STATE: log(entry(1), entry(2), entry(3), entry(4))})
    assert "AD-004" in agent.write(str(side.root / STATE), LOG)
    assert not agent.write(str(tmp_path / "loose" / STATE), "")


def test_a_call_that_is_meant_for_another_client_gets_no_opinion(agent):
    agent.box.put({STATE: log()})
    assert not agent.ask("stop", hook_event_name="stop")
    assert not agent.ask("before", tool_name="Read", tool_input=REWORDING)


@pytest.mark.parametrize("event", CLIENTS["claude"].events._fields)
@pytest.mark.parametrize("stdin", [b"", b"\xff{", b"[]", b'{"cwd": 7, "tool_name": "Write"}'])
def test_a_call_that_is_not_understood_gets_no_opinion(agent, event, stdin):
    assert agent.raw(event, stdin).out == "{}\n"


@pytest.mark.parametrize("settings", ["enabled = false", "strcit = true"])
def test_a_closed_gate_or_a_broken_configuration_denies_nothing(agent, settings):
    agent.box.commit({CONFIG: settings})
    call = {"tool_name": "Write", "tool_input": {"file_path": STATE, "content": ""}}
    assert agent.raw("before", json.dumps(call).encode()).out == "{}\n"


def test_before_a_write_to_source_no_repository_is_opened(agent):
    script = """
import sys
from remnic_ci.frontends.cli import run
run(["hook", "claude", "before"])
print("remnic_ci.repo" in sys.modules)
"""
    call = json.dumps({"tool_name": "Write", "tool_input": {"file_path": TAX, "content": ""}})
    done = subprocess.run(
        [sys.executable, "-c", script], input=call, capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("{}\nFalse\n", "")


@pytest.mark.parametrize("path", ["DECISIONS.md", "memory-bank/decisionLog.md"])
def test_any_log_is_guarded(agent, path):
    decided = "# Decisions\n\n- Prices are whole cents.\n- Mail goes through one queue.\n"
    agent.box.commit({path: decided})
    assert "decision-erased" in agent.write(path, "# Decisions\n")
    assert "decision-erased" in agent.patch(f"*** Delete File: {path}")
    assert not agent.write(path, decided + "- Times are in UTC.\n")


def test_gutting_a_record_is_denied(agent):
    agent.box.commit({path_of(2): record(2, body="We keep a replica in each region. " * 9)})
    assert "ADR-0002" in agent.write(path_of(2), record(2, body="See the wiki."))


def test_a_stop_that_the_user_asked_for_is_not_blocked(agent):
    agent.box.put({TAX: "import requests\n"})
    assert TAX in agent.ask("stop", "cursor", status="completed")
    assert not agent.ask("stop", "cursor", status="aborted")


@pytest.mark.parametrize("text", ["", "Paused.\n", "```\n" + LOG, "<!--\n" + LOG])
def test_whatever_takes_the_logs_place_is_denied(agent, text):
    assert "deny" in agent.write(STATE, text)


def test_a_deleted_log_may_come_back_in_steps(agent):
    (agent.box.root / STATE).unlink()
    assert not agent.write(STATE, log(entry(1)))


def test_source_that_is_moved_onto_a_log_is_denied(agent):
    assert "deny" in agent.patch(f"*** Update File: {TAX}", f"*** Move to: {STATE}")


def test_a_link_to_a_log_may_be_deleted_but_not_written_through(agent):
    (agent.box.root / "NOTES.md").symlink_to(STATE)
    assert not agent.patch("*** Delete File: NOTES.md")
    assert "AD-001" in agent.write("NOTES.md", log())


@pytest.mark.parametrize(
    ("rule", "path", "text"),
    [
        ("only src/web may import requests", TAX, "import requests\n"),
        ("src/pay may only import src/web", TAX, "import requests\n"),
        ("layers src/web > src/pay", TAX, "from src.web import page\n"),
        ("src/* are independent", TAX, "from src.web import page\n"),
        ("no cycles among src/*", TAX, "from src.web import page\n"),
        ('nothing may contain "print("', TAX, "print(1)\n"),
        ('src/pay/*.py must contain "RATE"', TAX, "TAX = 1\n"),
        ("**/*.sql must be in db", "src/pay/rates.sql", "select 1;\n"),
        ("yarn.lock must not exist", "yarn.lock", "\n"),
        ("src/pay/*.py must have {name}.md", "src/pay/vat.py", "RATE = 1\n"),
        ("nothing may import moment", "web/a.js", "import 'moment'\n"),
        ("web must use react >=19", "web/package.json", '{"dependencies": {"react": "^18"}}'),
    ],
)
def test_a_violation_of_every_form_is_told_after_the_write(agent, rule, path, text):
    agent.box.commit(
        {
            path_of(1): record(1, keys=f"enforce: ['{rule}']\n"),
            "src/web/page.py": "from src.pay import tax\n",
            "web/package.json": {"dependencies": {"react": "^19"}},
        }
    )
    assert "decision-violated" in agent.wrote(path, text)


def test_a_hunk_that_does_not_fit_hides_no_other_file_of_its_patch(agent):
    hunk = [f"*** Update File: {TAX}", "@@", "-RATE = 7", "+RATE = 8"]
    assert "ADR-0002" in agent.patch(*hunk, f"*** Delete File: {path_of(2)}")


def test_a_hunk_may_end_with_a_blank_line_that_the_file_lacks(agent):
    agent.box.commit({"DECISIONS.md": "# Decisions\n\n- Prices are whole cents.\n- Mail waits.\n"})
    hunk = ["@@", "-- Prices are whole cents.", "-- Mail waits.", " "]
    assert "deny" in agent.patch("*** Update File: DECISIONS.md", *hunk)
