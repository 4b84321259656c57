"""Choosing the base, and what a hint calls it."""

from support.samples import STATE, entry, log
from support.sandbox import only


def test_fetch_head_is_called_by_its_branch(box):
    box.fork({STATE: log(entry(1))}, {STATE: log()})
    box.git("fetch", ".", "main")
    assert "--base origin/main" in only(box.report("--base", "FETCH_HEAD"))["hint"]


def test_fetch_head_with_no_branch_is_called_by_its_id(box):
    box.fork({STATE: log(entry(1))}, {STATE: log()})
    main = box.git("rev-parse", "main")
    box.git("fetch", ".", main)
    assert f"--base {main}" in only(box.report("--base", "FETCH_HEAD"))["hint"]


def test_auto_compares_an_orphan_branch_with_its_own_last_commit(box):
    box.commit({"a": ""})
    box.git("switch", "--quiet", "--orphan", "pages")
    box.commit({STATE: log(entry(1))})
    report = box.put({STATE: log()}).report("--base", "auto")
    assert only(report)["rule"] == "state-removed"
    assert "shares no history with the default branch" in report["notes"][0]


def test_auto_takes_the_candidate_nearest_to_the_head(box):
    stale = box.commit({"a": ""})
    box.git("switch", "--quiet", "--create", "topic")
    theirs = box.commit({"theirs": ""})
    box.git("update-ref", "refs/remotes/origin/main", theirs)
    mine = box.commit({"mine": ""})
    assert box.report("--base", "auto")["merge_base"] == theirs
    box.git("branch", "--force", "main", mine)
    box.commit({"more": ""})
    assert box.report("--base", "auto")["merge_base"] == mine
    # From an older head both have the same merge base, and the newer tip has the newer numbers.
    box.git("branch", "--force", "main", stale)
    assert box.report("--base", "auto", "--head", stale)["base"] == theirs
