"""The writers, when both of the usual places hold a STATE.md."""

import pytest
from support.samples import NEW_ENTRY, STATE, entry, log, path_of, pause, record, table
from support.sandbox import raised

OLDER = ".specs/project/STATE.md"
ONE, TWO = entry(1), entry(2)
ONLY_A_HANDOFF = f"## Handoff\n\n{pause()}"
RESTORE = ["state", "restore", "--base", "main"]


@pytest.fixture
def both(box):
    box.commit({STATE: ONLY_A_HANDOFF, OLDER: f"## Decisions\n\n{ONE}{TWO}"})
    return box


def test_list_shows_the_entries_of_both(box):
    box.put({STATE: log(TWO), OLDER: log(ONE)})
    assert [found["id"] for found in box.data("state", "list")] == ["AD-002", "AD-001"]


def test_add_writes_where_the_log_is(both):
    assert both.data("state", "add", *NEW_ENTRY)["path"] == OLDER


def test_a_new_number_is_free_in_both(box):
    box.put({STATE: log(ONE), OLDER: log(TWO)})
    assert box.data("state", "add", *NEW_ENTRY)["id"] == "AD-003"


def test_supersede_writes_where_the_entry_is(both):
    both.data("state", "supersede", "1", *NEW_ENTRY)
    assert "superseded by AD-003" in both.text(OLDER)


def test_handoff_writes_where_the_handoff_is(box):
    box.put({STATE: f"## Decisions\n\n{ONE}", OLDER: ONLY_A_HANDOFF})
    assert box.data("state", "handoff", "--feature=a", "--next-step=b")["path"] == OLDER


def test_accepting_a_record_retires_an_entry_of_the_older_file(both):
    both.put({path_of(1): record(1, "proposed", keys="supersedes: AD-002\n")})
    both.data("adr", "accept", "1")
    assert "superseded by ADR-0001" in both.text(OLDER)


def test_restore_mends_the_older_file(both):
    both.fork({}, {OLDER: f"## Decisions\n\n{TWO}"}).data(*RESTORE)
    assert both.text(OLDER) == f"## Decisions\n\n{ONE}{TWO}"


def test_a_file_that_was_joined_with_the_other_stays_gone(both):
    both.fork({}, {OLDER: None, STATE: log(ONE, TWO)})
    assert both.data(*RESTORE)["actions"] == []


def test_only_what_did_not_move_over_returns(both):
    both.fork({}, {OLDER: None, STATE: log(ONE)}).data(*RESTORE)
    assert both.text(OLDER).split() == f"## Decisions {TWO}".split()


def test_renumber_mends_the_older_file(both):
    both.fork({}, {OLDER: both.text(OLDER) + entry(2, says="Mine.")})
    moves = both.data("state", "renumber", "--base", "main")
    assert moves == [{"from": "AD-002", "id": "AD-003", "path": OLDER}]


MOVED_AND_DAMAGED = {
    "reason": TWO.replace("Disks", "Nets"),
    "reopened": entry(2, "proposed"),
    "as-a-row": table(
        "AD-002 | Keep 2 replicas of the ledger. | Nets fail. | active",
        columns="ID | Decision | Reason | Status",
    ),
}


@pytest.mark.parametrize("name", MOVED_AND_DAMAGED)
def test_an_entry_that_was_damaged_as_it_moved_is_restored_where_it_is(both, name):
    both.fork({}, {OLDER: f"## Decisions\n\n{ONE}", STATE: log(MOVED_AND_DAMAGED[name])})
    both.data(*RESTORE)
    assert TWO in both.text(STATE)
    assert raised(both.report("--base", "main")) == []


def test_the_new_wording_of_a_moved_entry_may_supersede_it(both):
    both.fork({}, {OLDER: None, STATE: log(ONE, entry(2, scope="x"))})
    both.data(*RESTORE, "--supersede")
    successor = entry(2, scope="x").replace("AD-002", "AD-003")
    assert both.text(STATE) == log(ONE, entry(2, "superseded by AD-003"), successor)
