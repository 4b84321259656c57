"""`card`, `delta`, `brief`, `doctor` and `init`."""

from support.samples import NEW_ENTRY, STATE, entry, log, monorepo, path_of, record
from support.sandbox import Sandbox, raised

CARD, WORKFLOW = "docs/architecture-card.md", ".github/workflows/remnic-ci.yml"


def test_the_stored_cards_life(box):
    box.commit(monorepo(core=[]))
    assert "card refresh" in box.refusal("card", "refresh", "--check")
    assert "Wrote" in box.cli("card", "refresh").out
    first = box.text(CARD).replace("\n", "\r\n")
    box.commit({CARD: first})
    assert (box.data("card", "refresh")["changed"], box.data("card", "history")) == (False, [])

    box.put({"pkgs/core/more.js": ""})
    assert (box.cli("card", "refresh", "--check").code, raised(box.report())) == (0, [])
    box.put(monorepo(ui=["core"]))
    assert "stale" in box.refusal("card", "refresh", "--check")
    assert "added edge to `core` in `ui`" in box.cli("card", "diff").out
    assert box.data("card", "refresh")["version"] == 1
    assert box.cli("card", "get").out == box.cli("card", "show").out
    assert "+- `ui`" in box.data("card", "diff", "--version", "1")["diff"]

    assert "version 2" in box.cli("card", "revert", "1").out
    assert (box.text(CARD), len(box.cli("card", "history").out.splitlines())) == (first, 2)
    assert "card history" in box.refusal("card", "revert", "9")
    assert "not both" in box.refusal("card", "diff", "--base", "main", "--version", "1", code=2)


def test_bookkeeping_of_the_first_format_stays_readable(box):
    first = box.commit({"a": ""})
    box.put(
        {
            ".git/remnic-ci/v1/cards/3.md": "# Kept\n",
            ".git/remnic-ci/v1/delta/37a8eec1ce19687d": f"{first}\n",
        }
    )
    box.commit({"b": ""})
    box.data("card", "revert", "3")
    assert (box.text(CARD), box.data("delta")["files"]) == ("# Kept\n", ["b"])


def test_delta_counts_in_full_and_shows_a_part(box):
    assert box.data("delta")["status"] == "first_run"
    box.commit({"a": ""})
    assert [box.cli("delta").out for _ in range(2)] == ["", ""]
    for number in range(22):
        box.git("commit", "--quiet", "--allow-empty", "-m", f"Step {number}")
    box.commit({f"f{n}": "" for n in range(60)})
    peeked = box.cli("delta", "--peek").out
    assert peeked.startswith("23 commits, 60 files changed\n")
    assert "and 3 more" in peeked
    assert box.data("delta", "--key", "other")["status"] == "first_run"
    assert [box.data("delta")["status"] for _ in range(2)] == ["changed", "unchanged"]


def test_delta_counts_from_the_merge_base_and_survives_a_bad_marker(box):
    box.fork({"a": ""}, {"mine": "1"}, {"theirs": "2"}).cli("delta")
    box.git("switch", "--quiet", "main")
    assert box.data("delta")["files"] == ["theirs"]
    [marker] = (box.root / ".git/remnic-ci/v1/delta").iterdir()
    marker.write_text("f" * 40)
    assert "delta unavailable" in box.cli("delta").out
    marker.write_bytes(b"\xff")
    assert box.data("delta")["status"] == "first_run"


def test_brief_peeks(box):
    box.commit(
        {
            **monorepo(core=[]),
            path_of(1): record(1, "proposed"),
            path_of(2): record(2, "rejected"),
            STATE: log(entry(1)),
        }
    )
    box.cli("delta")
    box.commit({"a": ""}, "Newest work")
    brief = box.cli("brief").out
    assert all(
        words in brief
        for words in ("`core`", "Topic 1 (proposed)", "AD-001", "Add the index", "Newest work")
    )
    assert "Topic 2" not in brief
    assert box.cli("brief").out == brief
    assert [log["decisions"] for log in box.data("doctor")["logs"]] == [2, 1]


def test_init_overwrites_nothing(box):
    box.put({".gitattributes": "*.png binary"})
    done = box.cli("init", "--state", "--merge-driver")
    assert (done.out.count("created"), "OWNER" in done.err) == (4, True)
    assert box.text(".gitattributes") == f"*.png binary\n{STATE} merge=remnic-state\n"
    box.put({WORKFLOW: "mine"})
    assert box.data("init", "--state", "--merge-driver")["created"] == []
    assert box.text(WORKFLOW) == "mine"
    assert "OWNER/REPOSITORY" in box.refusal("init", "--action", "a\nb", code=2)


def test_a_plain_folder_can_be_written_but_has_no_history(tmp_path):
    folder = Sandbox(tmp_path)
    folder.data("state", "add", *NEW_ENTRY)
    folder.data("state", "handoff", "--feature", "a", "--next-step", "b")
    assert folder.data("state", "resume")["discrepancies"] == []
    assert folder.data("card", "show")["directories"] == [".specs"]
    assert "no history" in folder.refusal("delta", code=2)
    assert "git init" in folder.refusal("init", "--merge-driver", code=2)
