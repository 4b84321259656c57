"""`state renumber`."""

import pytest
from support.samples import STATE, entry, log, pause
from support.sandbox import raised

ONE, TWO, THREE = entry(1), entry(2), entry(3)
MINE = entry(2, says="Mine.")
RETIRED = entry(1, "superseded by AD-002")


def collide(box):
    """The branch and main each add an AD-002, and cite it."""
    box.data("init", "--merge-driver")
    mine = {STATE: log(RETIRED, MINE, handoff=pause("after AD-002")), "notes.md": "See AD-002.\n"}
    landed = {STATE: log(ONE, TWO, handoff=pause("other")), "b.md": "AD-002\n"}
    return box.fork({STATE: log(ONE)}, mine, landed)


def test_renumber_names_each_move(box):
    moves = collide(box).data("state", "renumber", "--base", "main")
    assert moves == [{"from": "AD-002", "id": "AD-003", "path": STATE}]


def test_renumber_updates_the_references_that_the_branch_added(box):
    collide(box).data("state", "renumber", "--base", "main")
    entries = entry(1, "superseded by AD-003"), entry(3, says="Mine.")
    assert box.text(STATE) == log(*entries, handoff=pause("after AD-003"))
    assert box.text("notes.md") == "See AD-003.\n"


@pytest.mark.parametrize("how", ["merge", "rebase"])
def test_renumber_settles_a_conflict(box, how):
    collide(box).git(how, "main", check=False)
    assert "<<<<<<<" in box.text(STATE)
    box.data("state", "renumber", "--base", "main")
    entries = entry(1, "superseded by AD-003"), TWO, entry(3, says="Mine.")
    assert box.text(STATE) == log(*entries, handoff=pause("after AD-003"))
    assert raised(box.report("--base", "main")) == []


@pytest.mark.parametrize("how", ["merge", "rebase"])
def test_in_a_conflict_the_references_of_main_stay(box, how):
    collide(box).git(how, "main", check=False)
    box.data("state", "renumber", "--base", "main")
    assert (box.text("notes.md"), box.text("b.md")) == ("See AD-003.\n", "AD-002\n")


def test_renumber_parts_two_entries_of_one_branch(box):
    box.fork({STATE: log(ONE)}, {STATE: log(ONE, TWO, MINE)}).data(
        "state", "renumber", "--base", "main"
    )
    assert box.text(STATE) == log(ONE, TWO, entry(3, says="Mine."))


def test_renumber_tells_equal_lines_apart_and_leaves_code_alone(box):
    retired = entry(1, "superseded by AD-003"), entry(2, "superseded by AD-003")
    mine = {STATE: log(retired[0], TWO, entry(3, says="Mine.")), "a.py": "ad_3 = '/ad-3'"}
    box.fork({STATE: log(ONE, TWO)}, mine, {STATE: log(ONE, retired[1], THREE)})
    box.data("state", "renumber", "--base", "main")
    assert box.text(STATE) == log(entry(1, "superseded by AD-004"), TWO, entry(4, says="Mine."))
    assert box.text("a.py") == mine["a.py"]
