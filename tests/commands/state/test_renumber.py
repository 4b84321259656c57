"""`state renumber`."""

import pytest
from support.samples import STATE, entry, log, pause
from support.sandbox import raised

ONE, TWO, THREE = entry(1), entry(2), entry(3)
MINE = entry(2, says="Mine.")
RETIRED = entry(1, "superseded by AD-002")
RENUMBER = ["state", "renumber", "--base", "main"]


def collide(box):
    """The branch and main each add an AD-002, and cite it."""
    box.data("init", "--merge-driver")
    mine = {STATE: log(RETIRED, MINE, handoff=pause("after AD-002")), "notes.md": "See AD-002.\n"}
    landed = {STATE: log(ONE, TWO, handoff=pause("other")), "b.md": "AD-002\n"}
    return box.fork({STATE: log(ONE)}, mine, landed)


def test_renumber_names_each_move(box):
    moves = collide(box).data(*RENUMBER)
    assert moves == [{"from": "AD-002", "id": "AD-003", "path": STATE}]


def test_renumber_updates_the_references_that_the_branch_added(box):
    collide(box).data(*RENUMBER)
    entries = entry(1, "superseded by AD-003"), entry(3, says="Mine.")
    assert box.text(STATE) == log(*entries, handoff=pause("after AD-003"))
    assert box.text("notes.md") == "See AD-003.\n"


@pytest.mark.parametrize("how", ["merge", "rebase"])
def test_renumber_settles_a_conflict(box, how):
    collide(box).git(how, "main", check=False)
    assert "<<<<<<<" in box.text(STATE)
    box.data(*RENUMBER)
    entries = entry(1, "superseded by AD-003"), TWO, entry(3, says="Mine.")
    assert box.text(STATE) == log(*entries, handoff=pause("after AD-003"))
    assert raised(box.report("--base", "main")) == []


@pytest.mark.parametrize("how", ["merge", "rebase"])
def test_in_a_conflict_the_references_of_main_stay(box, how):
    collide(box).git(how, "main", check=False)
    box.data(*RENUMBER)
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
    box.data(*RENUMBER)
    assert box.text(STATE) == log(entry(1, "superseded by AD-004"), TWO, entry(4, says="Mine."))
    assert box.text("a.py") == mine["a.py"]


def test_renumber_mends_a_duplicate_that_the_base_has_too(box):
    box.commit({STATE: log(ONE, TWO, MINE), "notes.md": "See AD-002.\n"})
    box.data(*RENUMBER)
    assert box.text(STATE) == log(ONE, TWO, entry(3, says="Mine."))
    assert raised(box.report("--base", "main")) == []


def test_the_collisions_of_the_branch_come_before_old_ones(box):
    box.fork({STATE: log(TWO, MINE, ONE)}, {STATE: log(TWO, MINE, ONE, entry(1, says="New."))})
    assert [move["from"] for move in box.data(*RENUMBER)] == ["AD-001"]


def test_a_renumbered_entry_keeps_its_prefix(box):
    first, second = (text.replace("AD-", "DEC-") for text in (TWO, MINE))
    box.fork({STATE: log(first)}, {STATE: log(first, second, ONE)})
    assert box.data(*RENUMBER)[0]["id"] == "DEC-003"


def test_what_was_typed_during_the_conflict_stays(box):
    collide(box).git("merge", "main", check=False)
    box.put({STATE: f"Typed meanwhile.\n\n{box.text(STATE)}"})
    box.data(*RENUMBER)
    assert box.text(STATE).startswith("Typed meanwhile.\n\n# STATE")


def test_typing_that_a_fresh_merge_would_lose_stops_it(box):
    collide(box).git("merge", "main", check=False)
    typed = box.text(STATE).replace("Keep 2 replicas", "Keep two copies")
    assert "edited during the conflict" in box.put({STATE: typed}).refusal(*RENUMBER)
    assert box.text(STATE) == typed


def test_after_stash_pop_the_uncommitted_handoff_wins(box):
    box.commit({STATE: log(ONE)})
    box.put({STATE: log(ONE, handoff=pause("never-committed"))}).git("stash")
    box.commit({STATE: log(ONE, TWO, handoff=pause("pulled"))})
    box.git("stash", "pop", check=False)
    box.data(*RENUMBER)
    assert box.text(STATE) == log(ONE, TWO, handoff=pause("never-committed"))


def test_a_value_that_looks_like_a_citation_stays(box):
    data = {
        "parts.csv": "part,stock\nAD-002,14\n",
        "parts.TSV": "AD-002\t14\n",
        "parts.jsonl": '{"part": "AD-002"}\n',
        "seed.sql": "INSERT INTO parts VALUES ('AD-002');\n",
    }
    settings = {"parts.yml": "# See AD-002.\npart: AD-002\n"}
    mine, theirs = (log(entry(1), entry(2, says=says)) for says in ("Mine.", "Theirs."))
    box.fork({STATE: log(entry(1))}, {STATE: mine} | data | settings, {STATE: theirs})
    assert "Left parts.csv:2 alone" in box.cli("state", "renumber", "--base", "main").err
    assert {path: box.text(path) for path in data} == data
    assert box.text("parts.yml") == "# See AD-003.\npart: AD-002\n"
