"""`state merge`, the merge driver."""

import subprocess

import pytest
from support.samples import CONFIG, STATE, entry, log, pause, table
from support.sandbox import Sandbox

ONE, TWO, THREE = entry(1), entry(2), entry(3)
MINE = entry(2, says="Mine.")
ROWS = ["AD-001 | One. | active", "AD-002 | Two. | active", "AD-003 | Three. | active"]


def merged(box, base, ours, theirs):
    done = box.put({"o": base, "a": ours, "b": theirs}).cli("state", "merge", "o", "a", "b")
    return done.code, box.text("a")


DATED = table("2026-01-02 | One ledger", columns="Date | Decision")
CODE = "```\n### AD-000\n\nAn example.\n```\n\n"


def numbered(*numbers):
    return log(*map(entry, numbers))


def grouped(data, api):
    return log("### Data\n\n", *data, "### API\n\n", *api)


RETIRED = entry(1, "superseded by AD-002")
MERGES = {
    "new-entries-in-numeric-order": (
        log(ONE),
        log(ONE, THREE),
        log(ONE, TWO),
        log(ONE, TWO, THREE),
    ),
    "rows": (log(table(ROWS[0])), log(table(*ROWS[:2])), log(table(*ROWS[::2])), log(table(*ROWS))),
    "status-and-edit": (
        log(ONE),
        log(entry(1, scope="x")),
        log(RETIRED, TWO),
        log(RETIRED.replace("everything", "x"), TWO),
    ),
    "their-handoff": (
        log(ONE),
        log(ONE, TWO),
        log(ONE, handoff=pause("b")),
        log(ONE, TWO, handoff=pause("b")),
    ),
    "typo-and-status": (
        log(ONE),
        log(entry(1, says="Keep one replica."), THREE),
        log(RETIRED, TWO),
        log(entry(1, "superseded by AD-002", "Keep one replica."), TWO, THREE),
    ),
    "backport": (
        log(ONE, TWO),
        log(ONE),
        log(entry(1, "deprecated"), TWO),
        log(entry(1, "deprecated")),
    ),
    "groups": (
        grouped([ONE], [TWO]),
        grouped([ONE, THREE], [TWO, entry(5)]),
        grouped([ONE, entry(4)], [TWO, entry(6)]),
        grouped([ONE, THREE, entry(4)], [TWO, entry(5), entry(6)]),
    ),
    "an-empty-group": (
        grouped([], [ONE]),
        grouped([], [ONE, TWO]),
        grouped([entry(4)], [ONE, THREE]),
        grouped([entry(4)], [ONE, TWO, THREE]),
    ),
    "a-new-group": (
        log(ONE),
        log(ONE, "### Data\n\n", TWO),
        log(ONE, THREE),
        log(ONE, THREE, "### Data\n\n", TWO),
    ),
    "below-a-table-without-numbers": (
        log(DATED, "---\n\n"),
        log(DATED, "---\n\n", TWO),
        log(DATED, "---\n\n", ONE),
        log(DATED, "---\n\n", ONE, TWO),
    ),
    "code-between-entries": (
        log(CODE),
        log(CODE, TWO),
        log(CODE, ONE),
        log(CODE, ONE, TWO),
    ),
    "placeholder": (log("_None yet._\n\n"), log(TWO), log(ONE), log(ONE, TWO)),
    "first-rows": (log(table()), log(table(ROWS[1])), log(table(ROWS[0])), log(table(*ROWS[:2]))),
    "descending": (
        numbered(3, 2, 1),
        numbered(4, 3, 2, 1),
        numbered(5, 3, 2, 1),
        numbered(5, 4, 3, 2, 1),
    ),
    "a-side-keeps-its-own-order": (
        numbered(1),
        numbered(1, 2),
        numbered(1, 4, 3),
        numbered(1, 2, 4, 3),
    ),
    "same-entry-twice": (log(), log(ONE), log(RETIRED, TWO), log(RETIRED, TWO)),
    "other-sections": (
        log(ONE),
        "Intro\n" + log(ONE),
        log(ONE, TWO) + "\n## Notes\n",
        "Intro\n" + log(ONE, TWO) + "\n## Notes\n",
    ),
    "newest-first": (log(ONE), log(TWO, ONE), log(THREE, ONE), log(TWO, THREE, ONE)),
    "footer": (
        log(ONE, "<!-- end -->\n\n"),
        log(ONE, THREE, "<!-- end -->\n\n"),
        log(ONE, TWO, "<!-- end -->\n\n"),
        log(ONE, TWO, THREE, "<!-- end -->\n\n"),
    ),
    "added-on-both-sides": ("", log(ONE), log(TWO), log(ONE, TWO)),
}
CONFLICTS = {
    "collision": (log(ONE), log(ONE, MINE), log(ONE, TWO)),
    "two-statuses": (log(ONE), log(entry(1, "deprecated")), log(RETIRED, TWO)),
    "added-and-retired-twice": (log(), log(entry(1, "deprecated")), log(entry(1, "rejected"))),
    "two-edits": (log(ONE), log(entry(1, scope="x")), log(entry(1, scope="y"))),
    "added-in-other-words": (log(), log(entry(1, scope="x")), log(ONE)),
    "one-side-lost-an-entry": (log(ONE, TWO), log(ONE), log(ONE, TWO, THREE)),
    "two-handoffs-in-no-commit": (log(), log(handoff=pause("a")), log(handoff=pause("b"))),
    "collision-far-apart": (log(ONE), log(MINE, ONE), log(ONE, TWO)),
    "entry-in-the-losing-handoff": (log(ONE), log(ONE, handoff=pause("a")), log(ONE, handoff=TWO)),
    "renumbered-earlier-in-a-rebase": (
        log(ONE, MINE),
        log(ONE, TWO, entry(3, says="Mine.")),
        log(ONE, entry(2, "deprecated", "Mine.")),
    ),
    "damaged-side": (log(ONE), log(ONE, TWO), log(ONE, THREE, "```\n")),
    "same-prose": (log(), "A\n" + log(), "B\n" + log()),
}


@pytest.mark.parametrize("name", MERGES)
def test_merge(box, name):
    *sides, expected = MERGES[name]
    assert merged(box, *sides) == (0, expected)


@pytest.mark.parametrize("name", CONFLICTS)
def test_what_is_unclear_is_a_conflict_that_loses_no_line(box, name):
    base, *sides = CONFLICTS[name]
    code, text = merged(box, base, *sides)
    assert (code, "<<<<<<< ours" in text) == (1, True)
    added = {line for side in sides for line in side.split("\n")} - set(base.split("\n"))
    assert added <= set(text.split("\n"))


@pytest.fixture
def driven(box):
    """A repository with the driver, and a log in its first commit."""
    box.data("init", "--merge-driver")
    box.commit({STATE: log(ONE)})
    return box


def paused_on_both_sides(box, tail=""):
    mine = log(ONE, THREE, handoff=pause("mine"))
    return box.fork({}, {STATE: mine}, {STATE: log(ONE, TWO, handoff=pause("main")) + tail})


@pytest.mark.parametrize("how", ["merge", "rebase", "cherry-pick"])
def test_between_commits_the_handoff_of_the_branch_wins(driven, how):
    paused_on_both_sides(driven).git(how, "main")
    assert driven.text(STATE) == log(ONE, TWO, THREE, handoff=pause("mine"))


def test_the_driver_says_that_it_picked_a_handoff(driven):
    merge = ["git", "merge", "main"]
    done = subprocess.run(merge, cwd=paused_on_both_sides(driven).root, capture_output=True)
    assert b"the other is still in its commit" in done.stderr


@pytest.mark.parametrize("tail", ["\n# Glossary\n\nA term.\n", "\n[spec]: docs/spec.md\n"])
def test_what_stands_below_the_losing_snapshot_stays(driven, tail):
    paused_on_both_sides(driven, tail).git("merge", "main")
    assert driven.text(STATE) == log(ONE, TWO, THREE, handoff=pause("mine")) + tail


def test_an_entry_in_the_losing_snapshot_makes_a_conflict(driven):
    paused_on_both_sides(driven, "\n" + entry(9)).git("merge", "main", check=False)
    assert "AD-009" in driven.text(STATE)
    assert "<<<<<<<" in driven.text(STATE)


@pytest.mark.parametrize(
    "commands",
    [
        ["stash", "merge main", "stash pop"],
        ["merge --autostash main"],
        ["rebase --autostash main"],
        ["checkout --merge main"],
    ],
    ids=lambda commands: commands[-1],
)
def test_an_uncommitted_handoff_is_never_dropped(driven, commands):
    driven.fork({}, {"a.txt": "A"}, {STATE: log(ONE, handoff=pause("pulled"))})
    driven.put({STATE: log(ONE, handoff=pause("never-committed"))})
    for command in commands:
        driven.git(*command.split(), check=False)
    assert "never-committed" in driven.text(STATE)
    assert "pulled" in driven.text(STATE)


def test_reverting_an_entry_works_as_in_git(driven):
    added = driven.commit({STATE: log(ONE, TWO)})
    driven.commit({STATE: "Intro\n" + log(ONE, TWO)})
    driven.git("revert", "--no-edit", added)
    assert driven.text(STATE) == "Intro\n" + log(ONE)


OBSTACLES = ["[adr]\nstrcit = true\n", "not toml", "state.enabled = false\n", "enabled = false\n"]


@pytest.mark.parametrize("config", OBSTACLES)
def test_a_driver_that_is_stopped_leaves_the_markers_of_git(box, config):
    code, text = merged(box.put({CONFIG: config}), log(ONE), log(ONE, TWO), log(ONE, THREE))
    assert code == 1
    assert "<<<<<<< ours\n### AD-002" in text
    assert "=======\n### AD-003" in text


@pytest.mark.parametrize("config", OBSTACLES)
def test_a_driver_that_is_stopped_still_merges_what_git_can(box, config):
    result = merged(box.put({CONFIG: config}), log(ONE), "A\n" + log(ONE), log(ONE, TWO))
    assert result == (0, "A\n" + log(ONE, TWO))


def test_a_file_that_we_cannot_read_is_merged_by_git(box):
    nested = "> " * 200 + "x\n\n"
    assert merged(box, nested, "A\n" + nested, nested + "B\n") == (0, f"A\n{nested}B\n")


def test_a_bug_of_ours_does_not_fail_the_merge(box, monkeypatch):
    monkeypatch.setattr("remnic_ci.commands.state.merge.with_the_same_entries", None)
    assert merged(box, log(ONE), "A\n" + log(ONE), log(ONE, TWO)) == (0, "A\n" + log(ONE, TWO))


def test_new_line_ends_of_the_other_side_are_kept(box):
    windows = log(ONE).replace("\n", "\r\n")
    assert merged(box, log(ONE), log(ONE), windows) == (0, windows)


def test_entries_are_merged_in_a_file_that_git_calls_binary(box):
    texts = {"o": log(ONE), "a": log(ONE, THREE), "b": log(ONE, TWO)}
    box.put({name: text.encode("utf-16") for name, text in texts.items()})
    assert box.cli("state", "merge", "o", "a", "b").code == 0
    assert (box.root / "a").read_text("utf-16") == log(ONE, TWO, THREE)


def without_the_program(box):
    key = "merge.remnic-state.driver"
    box.git("config", key, box.git("config", key).replace("-m remnic_ci", "-m uninstalled"))
    return box


def test_without_the_program_both_sides_are_still_there(driven):
    paused_on_both_sides(without_the_program(driven)).git("merge", "main", check=False)
    assert "AD-002" in driven.text(STATE)
    assert "AD-003" in driven.text(STATE)


def test_without_the_program_a_clean_merge_stays_clean(driven):
    without_the_program(driven).fork({}, {STATE: "A\n" + log(ONE)}, {STATE: log(ONE, TWO)})
    driven.git("merge", "main")
    assert driven.text(STATE) == "A\n" + log(ONE, TWO)


def test_a_handoff_that_only_a_merge_commit_holds_counts_as_committed(driven):
    paused_on_both_sides(driven).git("merge", "main")
    driven.git("switch", "--quiet", "main")
    driven.commit({STATE: log(ONE, TWO, entry(4), handoff=pause("later"))})
    driven.git("switch", "--quiet", "topic")
    driven.git("merge", "main")
    assert driven.text(STATE) == log(ONE, TWO, THREE, entry(4), handoff=pause("mine"))


def test_each_commit_of_a_rebase_brings_its_handoff(driven):
    paused_on_both_sides(driven).commit({STATE: log(ONE, THREE, entry(4), handoff=pause("last"))})
    driven.git("rebase", "main")
    assert driven.text(STATE) == log(ONE, TWO, THREE, entry(4), handoff=pause("last"))


def test_the_driver_works_in_a_linked_worktree_with_windows_line_ends(driven, tmp_path):
    paused_on_both_sides(driven).git("config", "core.autocrlf", "true")
    driven.git("worktree", "add", "--quiet", "--detach", tmp_path / "linked")
    linked = Sandbox(tmp_path / "linked")
    linked.git("merge", "--squash", "main")
    assert linked.text(STATE) == log(ONE, TWO, THREE, handoff=pause("mine")).replace("\n", "\r\n")
