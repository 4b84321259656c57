"""`delta`."""

import pytest
from support.sandbox import Sandbox

MARKER = ".git/remnic-ci/v1/delta/37a8eec1ce19687d"


@pytest.fixture
def visited(box):
    box.commit({"a": ""})
    box.data("delta")
    return box


def test_a_repository_with_no_commit_is_a_first_run(box):
    assert box.data("delta")["status"] == "first_run"


def test_nothing_new_prints_nothing(visited):
    assert visited.cli("delta").out == ""


def test_asking_moves_the_marker(visited):
    visited.commit({"b": ""})
    assert visited.data("delta")["status"] == "changed"
    assert visited.data("delta")["status"] == "unchanged"


def test_peeking_leaves_the_marker(visited):
    visited.commit({"b": ""})
    visited.data("delta", "--peek")
    assert visited.data("delta")["files"] == ["b"]


def test_each_key_has_its_own_marker(visited):
    assert visited.data("delta", "--key", "other")["status"] == "first_run"


def test_it_counts_in_full_and_shows_a_part(visited):
    for number in range(22):
        visited.git("commit", "--quiet", "--allow-empty", "-m", f"Step {number}")
    visited.commit({f"f{number}": "" for number in range(60)})
    text = visited.cli("delta").out
    assert text.startswith("23 commits, 60 files changed\n")
    assert "  and 3 more\n" in text
    assert text.endswith("  and 10 more\n")


def test_it_counts_from_the_merge_base(box):
    box.fork({"a": ""}, {"mine": "1"}, {"theirs": "2"}).cli("delta")
    box.git("switch", "--quiet", "main")
    assert box.data("delta")["files"] == ["theirs"]


def test_a_marker_of_the_first_release_opens(box):
    box.put({MARKER: box.commit({"a": ""}) + "\n"}).commit({"b": ""})
    assert box.data("delta")["files"] == ["b"]


def test_a_marker_whose_commit_is_gone_says_so(visited):
    assert "delta unavailable" in visited.put({MARKER: "f" * 40}).cli("delta").out


def test_a_damaged_marker_is_a_first_run(visited):
    assert visited.put({MARKER: b"\xff"}).data("delta")["status"] == "first_run"


def test_a_plain_folder_has_no_history(tmp_path):
    assert "no history" in Sandbox(tmp_path).refusal("delta", code=2)


def test_a_reset_backwards_is_news_once(visited):
    visited.commit({"b": ""})
    visited.data("delta")
    visited.git("reset", "--hard", "HEAD~1")
    assert visited.cli("delta").out == "moved back by 1 commit, 1 file changed\n  b\n"
    assert visited.data("delta")["status"] == "unchanged"
