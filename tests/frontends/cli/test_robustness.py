"""Oversized input and a hostile environment."""

import os
import signal
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.samples import CONFIG, NEW_ENTRY, STATE, entry, log, path_of, record
from support.sandbox import PROGRAM, raised

from remnic_ci.commands import check as check_operation
from remnic_ci.core.text.file import Edit, TextFile

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs links or signals")


@pytest.mark.parametrize("head", [[], ["--head", "HEAD"]], ids=["working-tree", "commit"])
def test_oversized_and_binary_files_are_named_and_nothing_counts_as_removed(box, head):
    base = {
        path_of(1): record(1),
        path_of(2): record(2),
        STATE: log(entry(1)),
        "package.json": {"name": "a"},
    }
    huge = "x" * (4 * 2**20 + 1)
    box.fork(
        base,
        {
            path_of(1): huge,
            path_of(2): b"\0\1",
            STATE: huge,
            "package.json": huge,
            "docs/adr/x.md": huge,
        },
    )
    report = box.report("--base", "main", *head)
    assert (raised(report), report["changes"]) == (["card-manifest", *["file-unreadable"] * 3], [])
    assert "cannot be read" in box.refusal("state", "add", *NEW_ENTRY)


@pytest.mark.parametrize(
    "content",
    [
        "---\na: " + "[" * 9000 + "\n---\n",
        "+++\na = " + "[" * 9000 + "\n+++\n",
        "- " * 9000 + "a",
        record(1).encode("utf-16")[:-1],
    ],
    ids=["yaml", "toml", "markdown", "utf-16"],
)
def test_what_a_parser_cannot_take_is_unreadable(box, content):
    assert raised(box.put({path_of(1): content}).report()) == ["file-unreadable"]


@posix_only
def test_links_are_neither_read_nor_written_through(box, tmp_path):
    outside = tmp_path / "outside"
    outside.mkdir()
    (outside / "STATE.md").write_text(log(entry(1)))
    box.commit({STATE: log()})
    (box.root / STATE).unlink()
    (box.root / ".specs").rmdir()
    (box.root / ".specs").symlink_to(outside)
    assert box.report()["decisions"] == []
    assert "symbolic link" in box.refusal("state", "add", *NEW_ENTRY, code=2)
    (box.root / "out").symlink_to(outside)
    assert "symbolic link" in box.refusal("check", "--out", "out", code=2)
    assert [path.name for path in outside.iterdir()] == ["STATE.md"]


@given(
    st.lists(st.sampled_from(["a", "é", "\n", "\r\n", " "]), max_size=20).map("".join),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.data(),
)
def test_an_edit_keeps_every_other_byte(text, encoding, data):
    stored = text.encode(encoding)
    file = TextFile.decode(stored)
    at = data.draw(st.integers(0, len(file.text)))
    edited = file.edited([Edit(at, at, "X")])
    assert edited.text == f"{file.text[:at]}X{file.text[at:]}"
    assert edited.encode("f").decode(encoding).replace("X", "") == text
    assert file.encode("f") == stored


@posix_only
def test_a_closed_pipe(box):
    reader, writer = os.pipe()
    os.close(reader)
    done = box.process("explain", stdout=writer)
    os.close(writer)
    assert done.code == 2
    assert done.err == "remnic-ci: The output was closed before it was all written.\n"


@posix_only
def test_ctrl_c(box, tmp_path):
    os.mkfifo(tmp_path / "config")
    command = [*PROGRAM, "--config", tmp_path / "config", "check"]
    with (
        subprocess.Popen(
            command,
            cwd=box.root,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process,
        (tmp_path / "config").open("w"),
    ):
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == ("remnic-ci: Interrupted.\n", 130)


def test_a_folder_that_cannot_be_written(box):
    box.put({"file": ""})
    [message] = box.refusal("check", "--out", "file/out", code=2).splitlines()
    assert "could not be written" in message


def test_only_our_own_bug_shows_a_traceback(box, monkeypatch, capsys):
    from remnic_ci.frontends.cli import run

    monkeypatch.setattr(check_operation, "find_base", None)
    assert run(["-C", str(box.put({CONFIG: ""}).root), "check"]) == 3
    assert "Traceback" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["chek"], "Did you mean `check`"),
        (["adr", "lst"], "Did you mean `list`"),
        (["check", "--format", "jsno"], "Did you mean `json`"),
        (["-C", "absent", "check"], "not a folder"),
    ],
)
def test_a_wrong_choice_suggests_the_nearest(box, args, words):
    assert words in box.refusal(*args, code=2)


def test_help_lists_the_commands(box):
    assert "serve" in box.cli("--help").out


def test_version_names_the_program(box):
    assert box.cli("--version").out.startswith("remnic-ci 0.")


@pytest.mark.parametrize(
    "files",
    [
        {STATE: log("|\n|-|\n| AD-001 | a |\n")},
        {path_of(1): record(1, keys=f"supersedes: a{'-' * 50_000}b\n")},
        {path_of(1): "# T\n" + "Supersedes 1\n" * 5000},
        {path_of(1): "# T\n|\n|-|\n| a |\n| b |\n"},
        {"setup.cfg": f"[a]\nb{' ' * 200_000}c"},
    ],
    ids=[
        "table-with-no-column",
        "run-of-dashes",
        "run-of-links-lines",
        "header-with-no-cell",
        "run-of-spaces",
    ],
)
def test_what_fuzzing_found_gets_an_answer(box, files):
    assert box.put(files).cli("check").out.splitlines()[-1].startswith(("Passed", "Failed"))


def test_a_file_outside_a_sparse_checkout_is_not_written_afresh(box):
    box.commit({STATE: log(entry(1))})
    box.git("sparse-checkout", "set", "elsewhere")
    assert "sparse" in box.refusal("state", "add", *NEW_ENTRY)
