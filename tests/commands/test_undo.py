"""`undo`, and the copies that every write keeps."""

import json

import pytest
from support.samples import NEW_ENTRY, NEW_RECORD, STATE, entry, log, monorepo, path_of, record
from support.sandbox import Sandbox

from remnic_ci.project import journal

PAUSE = ["state", "handoff", "--feature", "search", "--next-step", "Index."]
FILES = {STATE: log(entry(1)), path_of(1): record(1), **monorepo(a=[])}
WRITERS = {
    "handoff": PAUSE,
    "state-add": ["state", "add", *NEW_ENTRY],
    "state-supersede": ["state", "supersede", "1", *NEW_ENTRY],
    "adr-supersede": ["adr", "supersede", "1", *NEW_RECORD],
    "adr-deprecate": ["adr", "deprecate", "1", "--reason", "Gone."],
    "card-refresh": ["card", "refresh"],
    "init": ["init", "--merge-driver"],
}


def everything(box):
    """Each file with its bytes, and each folder."""
    found = {}
    for path in box.root.rglob("*"):
        if not {".git", ".remnic-ci"} & set(path.parts):
            found[path] = path.is_file() and path.read_bytes()
    return found


@pytest.mark.parametrize("name", WRITERS)
def test_undo_leaves_the_tree_as_it_was(box, name):
    before = everything(box.put(FILES))
    box.data(*WRITERS[name])
    assert everything(box) != before
    box.data("undo")
    assert everything(box) == before


def test_undo_says_what_it_did(box):
    made = box.put(FILES).data(*WRITERS["adr-supersede"])
    assert box.cli("undo").out == f"restored {path_of(1)}\nremoved {made['path']}\n"


def test_undo_takes_the_merge_driver_out_of_the_configuration(box):
    box.data("init", "--merge-driver")
    box.data("undo")
    assert "remnic" not in box.git("config", "--list", "--local")


@pytest.mark.parametrize("ending", [".md", "/index.md"])
def test_undo_gives_a_renumbered_record_its_name_back(box, ending):
    first, mine, landed = (f"docs/adr/{stem}{ending}" for stem in ("0001-a", "0002-b", "0002-c"))
    box.fork({first: record(1)}, {mine: record(2, title="Mine")}, {landed: record(2)})
    before = everything(box)
    box.data("adr", "renumber", "--base", "main")
    assert len(box.data("undo")["moved_back"]) == 1
    assert everything(box) == before


def test_each_undo_goes_one_command_further_back(box):
    box.put(FILES).data(*PAUSE)
    paused = box.text(STATE)
    box.data("state", "add", *NEW_ENTRY)
    box.data("undo")
    assert box.text(STATE) == paused
    box.data("undo")
    assert box.text(STATE) == FILES[STATE]


def test_a_command_that_wrote_nothing_is_passed_over(box):
    box.put(FILES).data(*PAUSE)
    box.data("state", "init")
    box.refusal("state", "supersede", "9", *NEW_ENTRY)
    box.data("undo")
    assert box.text(STATE) == FILES[STATE]


def test_with_nothing_to_take_back(box):
    assert "no write to take back" in box.refusal("undo")


@pytest.mark.parametrize("now", ["A later thought.\n", None], ids=["edited", "deleted"])
def test_one_changed_file_stops_the_whole_undo(box, now):
    made = box.put(FILES).data(*WRITERS["adr-supersede"])
    before = everything(box.put({made["path"]: now}))
    assert f"{made['path']} has changed since" in box.refusal("undo")
    assert everything(box) == before


def test_a_changed_git_setting_stops_the_undo(box):
    box.data("init", "--merge-driver")
    box.git("config", "merge.remnic-state.driver", "mine")
    assert "merge.remnic-state.driver has changed since" in box.refusal("undo")


def test_undo_keeps_the_file_that_it_removes(box):
    written = box.text(box.data("adr", "record", *NEW_RECORD)["path"])
    kept = box.root / box.data("undo")["kept"]
    assert [copy.read_text() for copy in kept.glob("*.md")] == [written]


def test_a_new_folder_that_gained_other_files_stays(box):
    box.data("state", "init")
    box.put({".specs/notes.md": "Mine."}).data("undo")
    assert box.text(".specs/notes.md") == "Mine."


def test_only_the_last_writes_are_kept(box, monkeypatch):
    monkeypatch.setattr(journal, "MOST_KEPT", 3)
    for _ in range(5):
        box.data("state", "add", *NEW_ENTRY)
    assert [box.cli("undo").code for _ in range(4)] == [0, 0, 0, 1]
    assert len(box.data("state", "list")) == 2


def test_undo_works_in_a_plain_folder(tmp_path):
    folder = Sandbox(tmp_path).put(FILES)
    folder.data(*PAUSE)
    folder.data("undo")
    assert folder.text(STATE) == FILES[STATE]


def test_each_worktree_has_its_own_writes(box, tmp_path):
    box.commit(FILES)
    box.git("worktree", "add", "--quiet", tmp_path / "other")
    box.data(*PAUSE)
    assert "no write to take back" in Sandbox(tmp_path / "other").refusal("undo")


LISTING = ".git/remnic-ci/v1/writes/1/done.json"


def test_a_damaged_listing_is_named(box):
    box.put(FILES).data(*PAUSE)
    assert "done.json is damaged" in box.put({LISTING: "{"}).refusal("undo", code=2)


def test_a_listing_cannot_lead_out_of_the_repository(box):
    box.put(FILES).data(*PAUSE)
    listing = json.loads(box.text(LISTING))
    listing["files"][0]["path"] = "../outside.md"
    assert "is damaged" in box.put({LISTING: listing}).refusal("undo", code=2)
