"""`state restore`."""

import pytest
from support.samples import STATE, entry, log, pause, table

ONE, TWO, THREE = entry(1), entry(2), entry(3)
MINE = entry(2, says="Mine.")
RESTORE = ["state", "restore", "--base", "main"]
ROWS = ["AD-001 | One. | active", "AD-002 | Two. | active", "AD-003 | Three. | active"]
RESTORED = {
    "file-deleted": (log(ONE), None, log(ONE)),
    "overwritten": (
        log(ONE, TWO),
        f"# STATE\n\n## Handoff\n\n{pause('new')}",
        log(ONE, TWO, handoff=pause("new")),
    ),
    "middle-entry": (log(ONE, TWO, THREE), log(ONE, THREE), log(ONE, TWO, THREE)),
    "headings-only": (log(ONE), f"# STATE\n\n{ONE}{pause('new')}", log(ONE, handoff=pause("new"))),
    "reason-and-new-status": (
        log(ONE),
        log(entry(1, "deprecated").replace("Disks", "Nets")),
        log(entry(1, "deprecated")),
    ),
    "number-reused": (log(ONE), log(entry(1, says="Mine.")), log(ONE, MINE)),
    "pushed-down": (
        log(ONE),
        log(entry(1, says="Mine."), ONE.replace("AD-001", "AD-002")),
        log(ONE, entry(3, says="Mine.")),
    ),
    "stale-copy": (
        log(entry(1, "superseded by AD-002"), TWO),
        log(ONE),
        log(entry(1, "superseded by AD-002"), TWO),
    ),
    "another-log-altogether": (
        log(ONE, TWO),
        log(entry(1, "superseded by AD-002", "A."), entry(2, says="B.")),
        log(ONE, TWO, entry(3, "superseded by AD-004", "A."), entry(4, says="B.")),
    ),
    "filled-in-field-stays": (
        log(ONE),
        log(entry(1, scope="x", more="- **Forbid**: a -> b\n")),
        log(entry(1, more="- **Forbid**: a -> b\n")),
    ),
    "reordered": (log(ONE, TWO), log(TWO, THREE, ONE), log(ONE, THREE, TWO)),
    "rows": (log(table(*ROWS[:2])), log(table(ROWS[2])), log(table(*ROWS))),
    "whole-table": (log(table(*ROWS)), log(), log(table(*ROWS))),
    "other-form": (
        log(ONE),
        log(table("AD-001 | Mine. | active", ROWS[1])),
        log(ONE, table(ROWS[1], "AD-003 | Mine. | active")),
    ),
}


@pytest.mark.parametrize("name", RESTORED)
def test_restore_repairs_the_log(box, name):
    before, damaged, expected = RESTORED[name]
    box.fork({STATE: before}, {STATE: damaged}).data(*RESTORE)
    assert box.text(STATE) == expected
    assert box.report("--base", "main")["ok"]


def test_restore_keeps_windows_line_ends(box):
    before, damaged = (text.replace("\n", "\r\n") for text in (log(ONE, TWO), log(TWO)))
    box.fork({STATE: before}, {STATE: damaged}).data(*RESTORE)
    assert box.text(STATE) == before


def test_restore_keeps_a_copy_of_the_damaged_file(box):
    done = box.fork({STATE: log(ONE, TWO)}, {STATE: log(TWO)}).data(*RESTORE)
    assert box.text(done["backup"]) == log(TWO)


@pytest.mark.parametrize("name", RESTORED)
def test_a_second_restore_finds_nothing_to_do(box, name):
    before, damaged, _ = RESTORED[name]
    box.fork({STATE: before}, {STATE: damaged}).data(*RESTORE)
    assert box.cli(*RESTORE).out == "Nothing was lost.\n"


def test_restore_needs_a_base_that_has_the_file(box):
    assert "no readable STATE.md" in box.fork({}, {STATE: log()}).refusal(*RESTORE)


def test_restore_refuses_markers_that_no_merge_explains(box):
    box.fork({STATE: log()}, {STATE: log("<<<<<<< a\n")})
    assert "settle this conflict first" in box.refusal(*RESTORE)
