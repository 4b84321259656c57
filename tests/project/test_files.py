"""The guard, and that a command writes everything or nothing."""

from contextlib import contextmanager
from pathlib import Path

import pytest

from remnic_ci.core.errors import Refused, RemnicError
from remnic_ci.core.text.file import Edit, TextFile
from remnic_ci.project.files import load, move, save, save_generated
from remnic_ci.project.opening import Invocation, writing
from remnic_ci.repo import writing as disk
from remnic_ci.repo.objects import MAX_FILE_BYTES

TEXT = "one two\nthree ADR0004\n"


@contextmanager
def editing(box):
    """The project, and its file `a.md`."""
    with writing(Invocation(box.put({"a.md": TEXT}).root)) as project:
        yield project, load(project, "a.md")


def test_an_edit_may_replace_the_span_that_it_names(box):
    with editing(box) as (project, file):
        save(project, "a.md", file.edited([Edit(0, 3, "1")]))
    assert box.text("a.md") == "1 two\nthree ADR0004\n"


def test_an_edit_may_replace_part_of_a_word(box):
    with editing(box) as (project, file):
        save(project, "a.md", file.edited([Edit(TEXT.index("4"), len(TEXT) - 1, "5")]))
    assert box.text("a.md") == "one two\nthree ADR0005\n"


def test_words_may_move(box):
    with editing(box) as (project, file):
        save(project, "a.md", file.rewritten("three ADR0004\none two\n"))
    assert box.text("a.md") == "three ADR0004\none two\n"


LOSSES = {
    "rewritten": lambda file: file.rewritten("one two\nADR0004\n"),
    "moved-nowhere": lambda file: file.edited([Edit(4, 13, "two\n")]),
    "written-over": lambda _: TextFile("one two ADR0004"),
    "beside-a-named-span": lambda file: file.edited([Edit(0, 3, "")]).rewritten("two\nADR0004\n"),
}


@pytest.mark.parametrize("name", LOSSES)
def test_a_word_that_no_edit_named_cannot_be_lost(box, name):
    with editing(box) as (project, file), pytest.raises(Refused, match=r"a\.md:\d: .*lose `three`"):
        save(project, "a.md", LOSSES[name](file))
    assert box.text("a.md") == TEXT


def test_a_generated_file_may_lose_its_words(box):
    with editing(box) as (project, _):
        save_generated(project, "a.md", TextFile("new\n"))
    assert box.text("a.md") == "new\n"


@pytest.mark.parametrize("text", ["x" * MAX_FILE_BYTES, "\0"], ids=["too-large", "binary"])
def test_nothing_is_written_that_could_not_be_read(box, text):
    with editing(box) as (project, file), pytest.raises(Refused, match="could not be read back"):
        save(project, "a.md", file.edited([Edit(0, 0, f"{text} ")]))


def test_a_file_whose_encoding_would_be_mistaken_is_refused(box):
    with editing(box) as (project, _), pytest.raises(Refused, match="Save it as UTF-8"):
        save(project, "b.md", TextFile("Ã©", "cp1252"))


def test_what_was_saved_is_what_is_loaded(box):
    with editing(box) as (project, _):
        move(project, "a.md", "b.md")
        save(project, "b.md", load(project, "b.md").edited([Edit(0, 0, "zero ")]))
        assert load(project, "b.md").text == f"zero {TEXT}"
    assert box.text("b.md") == f"zero {TEXT}"


def test_a_move_never_replaces_a_file(box):
    box.put({"b.md": "Mine."})
    with editing(box) as (project, _), pytest.raises(Refused, match="already exists"):
        move(project, "a.md", "b.md")


def write_two_files(box, then=lambda: None):
    with editing(box) as (project, file):
        save(project, "new/b.md", TextFile("B\n"))
        save(project, "a.md", file.edited([Edit(0, 0, "zero ")]))
        then()


def test_a_refusal_after_a_save_has_written_nothing(box):
    def refuse():
        raise Refused("No.")

    with pytest.raises(Refused):
        write_two_files(box, then=refuse)
    assert (box.text("a.md"), (box.root / "new").exists()) == (TEXT, False)


def test_a_file_that_an_editor_saved_meanwhile_is_not_overwritten(box):
    with pytest.raises(Refused, match="changed meanwhile"):
        write_two_files(box, then=lambda: box.put({"a.md": "Typed."}))
    assert box.text("a.md") == "Typed."


def hold_open(monkeypatch, name, tries):
    """As on Windows, where a file that is being read cannot be replaced."""
    replace, failures = Path.replace, iter(range(tries))

    def replace_unless_held(source, target):
        if target.name == name and next(failures, None) is not None:
            raise PermissionError(13, "Access is denied")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", replace_unless_held)
    monkeypatch.setattr(disk.time, "sleep", lambda _: None)


def test_a_write_waits_for_a_reader_to_close_the_file(box, monkeypatch):
    hold_open(monkeypatch, "a.md", tries=3)
    write_two_files(box)
    assert box.text("a.md") == f"zero {TEXT}"


def test_if_a_later_file_cannot_be_written_the_earlier_is_taken_back(box, monkeypatch):
    hold_open(monkeypatch, "a.md", tries=100)
    with pytest.raises(RemnicError, match="holds the file open"):
        write_two_files(box)
    assert (box.text("a.md"), (box.root / "new").exists()) == (TEXT, False)


def test_if_taking_back_fails_too_undo_does_it_later(box, monkeypatch):
    def locked(file):
        raise RemnicError(f"{file} is locked.")

    with monkeypatch.context() as patch:
        hold_open(patch, "a.md", tries=100)
        patch.setattr("remnic_ci.project.applying.remove", locked)
        with pytest.raises(RemnicError, match="remnic-ci undo"):
            write_two_files(box)
    assert box.data("undo")["removed"] == ["new/b.md"]


def test_a_file_that_is_not_on_disk_cannot_be_moved(box):
    with editing(box) as (project, _), pytest.raises(Refused, match="not on disk"):
        move(project, "absent.md", "b.md")
