"""`state get`, and the agents' `get_decision`."""

import pytest
from support.samples import STATE, entry, log, path_of, record, table

from remnic_ci.commands.get_decision import get_decision
from remnic_ci.core.errors import RemnicError
from remnic_ci.project.opening import Invocation


@pytest.mark.parametrize("id", ["AD-002", "ad-2", "2"])
def test_an_entry_is_printed_as_it_is_written(box, id):
    box.put({STATE: log(entry(1), entry(2)), path_of(2): record(2)})
    assert box.cli("state", "get", id).out == entry(2).rstrip() + "\n"


def test_a_row_comes_with_its_header(box):
    box.put({STATE: log(table("AD-001 | Cents | active", "AD-002 | UTC | active"))})
    assert box.cli("state", "get", "AD-002").out == table("AD-002 | UTC | active").rstrip() + "\n"


def test_a_retired_entry_points_to_what_stands(box):
    box.put({STATE: log(entry(1, "superseded by AD-002"), entry(2))})
    assert box.cli("state", "get", "1").out.startswith("AD-001 is superseded; AD-002 stands now.")


def test_an_unknown_entry_points_to_the_list(box):
    assert "state list --all" in box.put({STATE: log(entry(1))}).refusal("state", "get", "9")


def test_a_number_that_two_entries_hold_names_both(box):
    box.put({STATE: log(entry(1), entry(1, says="Use UTC."))})
    assert f"AD-001 at {STATE}:5, AD-001 at" in box.refusal("state", "get", "1", code=2)


@pytest.mark.parametrize(("asked", "found"), [("AD-1", "AD-001"), (path_of(1), "ADR-0001")])
def test_one_tool_reads_both_logs(box, asked, found):
    box.put({STATE: log(entry(1)), path_of(1): record(1)})
    assert get_decision(Invocation(box.root), asked)["id"] == found


def test_it_reads_a_state_file_that_git_ignores(box):
    box.put({STATE: log(entry(1)), ".gitignore": ".specs/\n"})
    assert get_decision(Invocation(box.root), "AD-001")["path"] == STATE


def test_an_id_in_two_logs_asks_for_the_path(box):
    box.put({path_of(1): record(1), f"web/{path_of(1)}": record(1)})
    with pytest.raises(RemnicError, match="or a record's path"):
        get_decision(Invocation(box.root), "ADR-0001")


def test_an_unknown_id_points_to_search(box):
    with pytest.raises(RemnicError, match="Find its id with `search`"):
        get_decision(Invocation(box.root), "ADR-0009")


def test_an_entry_of_the_second_file_is_found(box):
    box.put({STATE: log(entry(1)), ".specs/project/STATE.md": log(entry(2))})
    assert box.data("state", "get", "AD-002")["path"] == ".specs/project/STATE.md"
