"""`init --merge-driver`."""

import pytest
from support.samples import STATE

KEY = "merge.remnic-state.driver"


def test_a_second_run_changes_nothing(box):
    box.data("init", "--merge-driver")
    assert box.data("init", "--merge-driver")["created"] == []


def test_the_command_of_an_earlier_release_gains_the_fallback(box):
    box.git("config", KEY, "/gone/python -I -m remnic_ci state merge %O %A %B")
    box.data("init", "--merge-driver")
    assert "else git merge-file" in box.git("config", KEY)


def test_a_command_of_the_users_own_stays(box):
    box.git("config", KEY, "my-merge %O %A %B")
    box.data("init", "--merge-driver")
    assert box.git("config", KEY) == "my-merge %O %A %B"


@pytest.mark.parametrize("path", [STATE, "my notes/STATE.md", "#notes/[a]/STATE.md"])
def test_the_attribute_matches_the_file(box, path):
    box.put({".gitattributes": "*.png binary"}).data(
        f"--set=state.file={path}", "init", "--merge-driver"
    )
    assert box.git("check-attr", "merge", "--", path).endswith("remnic-state")


def test_one_file_that_cannot_be_edited_stops_all_of_init(box):
    box.put({".gitattributes": b"\0"}).refusal("init", "--state", "--merge-driver")
    assert box.git("status", "--porcelain") == "?? .gitattributes"
