"""The working tree is derived from a commit, and must equal what committing it would give."""

import os
import shutil

import pytest
from support.samples import STATE, entry, log, monorepo
from support.sandbox import Sandbox, raised

from remnic_ci.core.errors import Unreadable
from remnic_ci.repo.repository import Repository


def staged_and_then_undone(box):
    box.put({"a/one.txt": "staged"}).git("add", "--all")
    box.put({"a/one.txt": "1"})


def file_becomes_a_folder(box):
    box.put({"top.txt": None}).put({"top.txt/inner.txt": "new"})


def folder_becomes_a_file(box):
    shutil.rmtree(box.root / "a")
    box.put({"a": "new"})


def folder_becomes_a_link(box):
    (box.root / "a").rename(box.root / "b")
    (box.root / "a").symlink_to("b")


def file_becomes_a_link(box):
    box.put({"top.txt": None})
    (box.root / "top.txt").symlink_to("a/one.txt")


def meant_to_be_added(box):
    box.put({"new.txt": "new"}).git("add", "--intent-to-add", "new.txt")


EDITS = {
    "nothing": lambda box: None,
    "edited": lambda box: box.put({"a/one.txt": "edited"}),
    "touched": lambda box: os.utime(box.root / "a/one.txt", (1, 1)),
    "deleted": lambda box: box.put({"a/one.txt": None, "a/two.txt": None}),
    "untracked": lambda box: box.put({"c/new.txt": "new"}),
    "moved": lambda box: box.git("mv", "a/one.txt", "uno.txt"),
    "moved-unstaged": lambda box: (box.root / "a/one.txt").rename(box.root / "uno.txt"),
    "staged-and-then-undone": staged_and_then_undone,
    "file-becomes-a-folder": file_becomes_a_folder,
    "folder-becomes-a-file": folder_becomes_a_file,
    "folder-becomes-a-link": folder_becomes_a_link,
    "file-becomes-a-link": file_becomes_a_link,
    "meant-to-be-added": meant_to_be_added,
}


def contents(snapshot):
    return {path: snapshot.read(path) for path in snapshot.paths()}, snapshot.links


@pytest.mark.parametrize("prepared", [False, True], ids=["alone", "with-a-base"])
@pytest.mark.parametrize("edit", EDITS)
def test_it_holds_what_a_commit_of_everything_would(box, edit, prepared):
    base = box.commit({"a/one.txt": "1", "a/two.txt": "2", "top.txt": "3"})
    box.commit({"later.txt": "4"})
    EDITS[edit](box)
    with Repository(box.root) as repository:
        on_disk = contents(repository.working_tree(base if prepared else None))
    commit = box.commit()
    with Repository(box.root) as repository:
        assert on_disk == contents(repository.snapshot(commit))


def test_a_file_that_was_only_touched_is_no_change(box):
    box.commit({"a.txt": "1"})
    os.utime(box.root / "a.txt", (1, 1))
    assert box.report("--base", "main")["compared"] is False


def test_a_command_that_only_reads_leaves_gits_index_alone(box):
    box.commit(monorepo(core=[]))
    os.utime(box.root / "package.json", (1, 1))
    index = (box.root / ".git/index").read_bytes()
    box.cli("card", "show")
    assert (box.root / ".git/index").read_bytes() == index


@pytest.fixture
def sparse(box, tmp_path):
    """A sparse, partial clone of a server with bitmaps, on a branch that lost an entry."""
    box.fork({**monorepo(core=[], ui=[]), STATE: log(entry(1))}, {STATE: log()})
    box.git("config", "uploadpack.allowFilter", "true")
    box.git("config", "uploadpack.allowAnySHA1InWant", "true")
    box.git("repack", "-adbq")
    box.git("clone", "--filter=blob:none", "--sparse", box.root.as_uri(), tmp_path / "clone")
    return Sandbox(tmp_path / "clone")


def test_what_a_sparse_checkout_leaves_out_is_read_from_git(sparse):
    assert raised(sparse.report("--base", "origin/main")) == ["state-removed"]


def test_a_partial_clone_that_cannot_reach_its_remote_says_so(sparse, tmp_path):
    sparse.git("remote", "set-url", "origin", (tmp_path / "gone").as_uri())
    assert "partial clone" in sparse.refusal("check", "--base", "origin/main", code=2)


def test_a_link_is_not_followed_to_what_a_sparse_checkout_leaves_out(sparse, tmp_path):
    Sandbox(tmp_path / "outside").put({"STATE.md": log(entry(1))})
    (sparse.root / ".specs").symlink_to(tmp_path / "outside")
    assert sparse.report()["decisions"] == []


def test_a_partial_clone_is_compared_without_renames_while_offline(box, tmp_path):
    box.fork({"old.txt": "a\nb\nc\n"}, {"old.txt": None, "new.txt": "a\nb\nc\nd\n"})
    box.git("config", "uploadpack.allowFilter", "true")
    box.git("clone", "--filter=blob:none", box.root.as_uri(), tmp_path / "clone")
    clone = Sandbox(tmp_path / "clone")
    clone.git("remote", "set-url", "origin", (tmp_path / "gone").as_uri())
    assert clone.report("--base", "origin/main")["delta"]["files"] == ["new.txt", "old.txt"]


def test_a_file_that_vanishes_during_a_run_is_unreadable(box):
    box.put({"draft.txt": ""})
    with Repository(box.root) as repository:
        tree = repository.working_tree()
        box.put({"draft.txt": None})
        with pytest.raises(Unreadable, match="no longer a file"):
            tree.read("draft.txt")
