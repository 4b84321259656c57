"""Both of the usual places may hold a STATE.md."""

import pytest
from support.memory import side
from support.samples import STATE, entry, log, pause
from support.state import findings_of, raised

OLDER = ".specs/project/STATE.md"
ONE, TWO = entry(1), entry(2)
OTHER = entry(1, says="Hire a cook.")
BOTH = {STATE: log(OTHER), OLDER: log(ONE, TWO)}


def test_the_entries_of_both_are_decisions():
    paths = [decision.path for decision in side(BOTH).graph.decisions]
    assert paths == [STATE, OLDER, OLDER]


def test_a_configured_file_is_the_only_one():
    assert [file.path for file in side(BOTH, f"state.file={OLDER}").states] == [OLDER]


@pytest.mark.parametrize("path", BOTH)
def test_each_is_guarded(path):
    [finding] = findings_of(BOTH, BOTH | {path: BOTH[path].replace("Disks", "Racks", 1)})
    assert (finding.rule.id, finding.path) == ("state-rewritten", path)


def test_deleting_the_older_loses_its_entries():
    assert raised(BOTH, {STATE: log(OTHER)}) == ["state-removed"] * 2


@pytest.mark.parametrize("new", [log(), log(OTHER), f"## Handoff\n\n{pause()}"])
def test_a_second_file_takes_nothing_from_the_first(new):
    assert raised({OLDER: log(ONE, TWO)}, {OLDER: log(ONE, TWO), STATE: new}) == []


def test_old_faults_stay_inherited_when_a_second_file_appears():
    faulty = log(entry(1, "actve"), handoff=pause() * 2)
    assert raised({OLDER: faulty}, {OLDER: faulty, STATE: log(OTHER)}) == []


def test_a_fault_of_one_file_does_not_excuse_the_other():
    stacked = {OLDER: log(ONE, handoff=pause() * 2), STATE: log()}
    assert raised(stacked, stacked | {STATE: log(handoff=pause() * 2)}) == ["state-handoff"]


@pytest.mark.parametrize("left_behind", [{}, {OLDER: "Moved to `../STATE.md`.\n"}])
def test_the_log_may_move_to_the_newer_place(left_behind):
    text = log("We log here.\n\n", ONE, TWO)
    assert raised({OLDER: text}, {STATE: text, **left_behind}) == []


def test_an_entry_is_guarded_while_it_moves():
    after = {OLDER: log(TWO), STATE: log(ONE.replace("Disks", "Racks"))}
    assert raised({OLDER: log(ONE, TWO)}, after) == ["state-rewritten"]


def test_an_unreadable_second_file_is_reported_and_not_taken_for_empty():
    assert raised(BOTH, BOTH | {OLDER: "\0"}) == []
    assert list(side(BOTH | {OLDER: "\0"}).state_errors) == [OLDER]
