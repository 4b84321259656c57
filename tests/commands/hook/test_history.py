"""The hook holds an agent to its own work, wherever it moves in the history."""

import pytest
from support.samples import STATE, entry, log, path_of, record
from support.sandbox import Sandbox

from .test_hook import LOG, TAX, agent  # noqa: F401

# ruff: noqa: F811

BAD = "import requests\n"
THEIR_DAMAGE = {STATE: log(entry(1), entry(2)), "src/pay/theirs.py": BAD}
MOVES = [
    ("merge", "--no-edit", "upstream"),
    ("merge", "--no-commit", "--no-ff", "upstream"),
    ("rebase", "upstream"),
    ("pull", "--rebase", ".", "upstream"),
    ("switch", "upstream"),
    ("reset", "--hard", "upstream"),
]


def diverge(agent, theirs, ours):
    agent.box.git("switch", "--create", "upstream")
    agent.box.commit(theirs)
    agent.box.git("switch", "--create", "topic", "main")
    if ours:
        agent.box.commit(ours)
    agent.ask("start")


@pytest.mark.parametrize("ours", [{}, {"src/pay/old.py": BAD}])
@pytest.mark.parametrize("move", MOVES, ids=" ".join)
def test_only_the_sessions_own_errors_block_the_stop(agent, move, ours):
    diverge(agent, THEIR_DAMAGE, ours)
    agent.box.git(*move)
    assert not agent.ask("stop")
    assert not agent.wrote("src/pay/theirs.py", BAD + "RATE = 2\n")
    agent.box.commit({TAX: BAD, STATE: log(entry(1))})
    reason = agent.ask("stop")
    assert (TAX in reason, "AD-002" in reason) == (True, True)
    assert not any(words in reason for words in ("theirs.py", "old.py", "AD-003"))


@pytest.mark.parametrize("move", [*MOVES[:4], ("commit", "--amend", "-m", "Again")], ids=" ".join)
def test_no_move_hides_what_the_session_committed(agent, move):
    diverge(agent, {"src/pay/theirs.py": BAD}, {})
    agent.box.commit({TAX: BAD})
    agent.box.git("update-ref", "refs/remotes/origin/topic", "HEAD")
    agent.box.git(*move)
    reason = agent.ask("stop")
    assert (TAX in reason, "theirs.py" in reason) == (True, False)


def test_with_no_reflog_the_stop_compares_with_the_start(agent):
    agent.box.git("config", "core.logAllRefUpdates", "false")
    (agent.box.root / ".git/logs/HEAD").unlink()
    agent.ask("start")
    agent.box.commit({TAX: BAD})
    assert TAX in agent.ask("stop")


def four(*more):
    return log(entry(1), entry(2), entry(3), *more)


OURS, THEIRS = "Bill by the month.", "Archive refunds yearly."


@pytest.mark.parametrize("command", ["merge", "rebase"])
def test_a_conflict_may_be_settled_only_by_keeping_both_sides(agent, command):
    diverge(agent, {STATE: four(entry(4, says=THEIRS))}, {STATE: four(entry(4, says=OURS))})
    agent.box.git(command, "upstream", check=False)
    both = four(entry(4, says=THEIRS), entry(5, says=OURS))
    assert "AD-002" in agent.write(STATE, both.replace(entry(2), ""))
    assert not agent.write(STATE, both)
    assert "AD-004" in agent.wrote(STATE, four(entry(4, says=OURS)))
    assert not agent.write(STATE, both)
    assert not agent.wrote(STATE, both)
    assert not agent.ask("stop")
    agent.box.commit()
    assert not agent.ask("stop")


def test_a_merge_may_not_drop_an_entry_of_the_other_side(agent):
    diverge(agent, {STATE: four(entry(4, says=THEIRS))}, {TAX: "RATE = 2\n"})
    agent.box.git("merge", "--no-commit", "upstream")
    assert "AD-004" in agent.write(STATE, LOG)
    agent.box.commit({STATE: LOG})
    assert "AD-004" in agent.ask("stop")


def test_a_record_may_be_renumbered_out_of_a_merges_collision(agent):
    ours = record(3, title="Billing", body="We bill by the month. " * 9)
    diverge(agent, {path_of(3): record(3)}, {path_of(3, "billing"): ours})
    agent.box.git("merge", "--no-edit", "upstream")
    agent.box.data("adr", "renumber", "--base", "upstream")
    assert not agent.ask("stop")


def test_a_rebase_excuses_the_commit_that_it_picks_only_while_it_lasts(agent):
    diverge(agent, {TAX: "RATE = 2\n"}, {})
    agent.box.commit({TAX: BAD})
    agent.box.git("rebase", "upstream", check=False)
    assert not agent.wrote(TAX, BAD + "RATE = 2\n")
    agent.box.git("add", TAX)
    agent.box.git("-c", "core.editor=true", "rebase", "--continue")
    assert TAX in agent.ask("stop")


def test_unrelated_history_may_be_merged_in(agent):
    agent.box.commit({"src/pay/old.py": BAD})
    agent.box.git("switch", "--orphan", "library")
    agent.box.commit({"lib/sums.py": "TOTAL = 0\n"})
    agent.box.git("switch", "main")
    agent.ask("start")
    agent.box.git("merge", "--no-edit", "--allow-unrelated-histories", "library")
    assert not agent.ask("stop")


def test_a_worktrees_commits_are_the_sessions_only_if_it_made_the_worktree(agent, tmp_path):
    for name in ("older", "newer"):
        if name == "newer":
            agent.ask("start")
        agent.box.git("worktree", "add", "-b", name, tmp_path / name)
        Sandbox(tmp_path / name).commit({TAX: BAD})
    assert not agent.ask("stop", cwd=str(tmp_path / "older"))
    assert TAX in agent.ask("stop", cwd=str(tmp_path / "newer"))
