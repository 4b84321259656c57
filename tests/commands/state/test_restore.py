"""`state restore`."""

import pytest
from support.samples import STATE, entry, log, pause, table

ONE, TWO, THREE = entry(1), entry(2), entry(3)
MINE = entry(2, says="Mine.")
RESTORE = ["state", "restore", "--base", "main"]
ROWS = ["AD-001 | One. | active", "AD-002 | Two. | active", "AD-003 | Three. | active"]
OWNERS = table("pay | Ann | May", columns="Area | Owner | Since")
RESTORED = {
    "table-below-another-table": (
        log(OWNERS, table(*ROWS)),
        log(OWNERS),
        log(OWNERS, table(*ROWS)),
    ),
    "row-that-was-appended-to-another-table": (
        log(table(*ROWS[:2]), f"## Owners\n\n{OWNERS.rstrip()}\n| {ROWS[2]} |\n\n"),
        log(table(*ROWS[:2]), f"## Owners\n\n{OWNERS}"),
        log(table(*ROWS), f"## Owners\n\n{OWNERS}"),
    ),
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
    "deleted-field-beside-an-added-one": (
        log(ONE),
        log(ONE.replace("- **Reason**: Disks fail.\n", "- **Forbid**: a -> b\n")),
        log(ONE.rstrip() + "\n- **Forbid**: a -> b\n\n"),
    ),
    "whole-handoff": (log(ONE), f"# STATE\n\n## Decisions\n\n{ONE}", log(ONE)),
    "heading-above-a-table": (
        log(table(*ROWS)),
        log(table(*ROWS)).replace("## Decisions\n\n", ""),
        log(table(*ROWS)),
    ),
    "header-above-a-row-without-a-number": (
        log(table("- | A note. | -", *ROWS)),
        log(table("- | A note. | -", *ROWS).split("|---|\n")[1]),
        log(table("- | A note. | -", *ROWS)),
    ),
    "below-a-new-introduction": (log(ONE), log("Newest last.\n\n"), log("Newest last.\n\n", ONE)),
    "entry-heading": (log(ONE, TWO), log(ONE, TWO.removeprefix("### AD-002\n")), log(ONE, TWO)),
    "decision-line": (log(ONE), log(ONE.replace(ONE.split("\n")[1] + "\n", "")), log(ONE)),
    "table-header": (
        log(table(*ROWS)),
        log(table(*ROWS).removeprefix("| ID | Decision | Status |\n")),
        log(table(*ROWS)),
    ),
    "first-bullet": (
        log("- AD-001: One.\n- AD-002: Two.\n\n"),
        log("- AD-002: Two.\n\n"),
        log("- AD-001: One.\n- AD-002: Two.\n\n"),
    ),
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


def test_a_lost_entry_returns_to_its_group(box):
    before = log("### Data\n\n", ONE, "### API\n\n", TWO, THREE)
    box.fork({STATE: before}, {STATE: before.replace(TWO, "")}).data(*RESTORE)
    assert box.text(STATE) == before


@pytest.mark.parametrize("change", [("Keep 1", "Keep 9"), ("Disks fail", "Nets fail")])
def test_with_supersede_the_new_wording_replaces_the_old(box, change):
    box.fork({STATE: log(ONE)}, {STATE: log(ONE.replace(*change))}).data(*RESTORE, "--supersede")
    successor = ONE.replace(*change).replace("AD-001", "AD-002")
    assert box.text(STATE) == log(entry(1, "superseded by AD-002"), successor)


@pytest.mark.parametrize("driver", [True, False], ids=["driver", "plain-git"])
@pytest.mark.parametrize("how", ["merge", "rebase"])
def test_restore_settles_a_conflict(box, how, driver):
    if driver:
        box.data("init", "--merge-driver")
    box.fork({STATE: log(ONE, TWO)}, {STATE: log(ONE)}, {STATE: log(ONE, TWO, THREE)})
    box.git(how, "main", check=False)
    assert "<<<<<<<" in box.text(STATE)
    box.data(*RESTORE)
    assert box.text(STATE) == log(ONE, TWO, THREE)


def test_in_a_conflict_restore_also_parts_colliding_numbers(box):
    box.data("init", "--merge-driver")
    mine = log(ONE, entry(3, says="Mine."))
    box.fork({STATE: log(ONE, TWO)}, {STATE: mine}, {STATE: log(ONE, TWO, THREE)})
    box.git("merge", "main", check=False)
    box.data(*RESTORE)
    assert box.text(STATE) == log(ONE, TWO, THREE, entry(4, says="Mine."))


def test_in_a_conflict_restore_keeps_what_the_other_side_removed(box):
    box.fork({STATE: log(ONE, TWO)}, {STATE: log(ONE, TWO, THREE)}, {STATE: log(ONE)})
    box.git("merge", "main", check=False)
    box.data(*RESTORE)
    assert box.text(STATE) == log(ONE, TWO, THREE)


def test_a_conflict_over_a_file_that_the_branch_emptied(box):
    box.fork({STATE: log(ONE)}, {STATE: ""}, {STATE: log(ONE, TWO)})
    box.git("merge", "main", check=False)
    box.data(*RESTORE)
    assert box.text(STATE) == log(ONE, TWO)


DATED = table("2026-01-02 | One ledger", "2026-01-03 | Store cents", columns="Date | Decision")
BULLETS = "- One ledger.\n- Store cents,\n  never floats.\n- Ship weekly.\n\n"
CHAPTER = f"## Context\n\nA shop.\n\n### Decisions so far\n\n{BULLETS}"
LOST_TEXT = {
    "first-row": (log(DATED), "| 2026-01-02 | One ledger |\n"),
    "last-row": (log(DATED), "| 2026-01-03 | Store cents |\n"),
    "whole-table": (log(DATED, ONE), DATED),
    "first-bullet": (log(BULLETS), "- One ledger.\n"),
    "wrapped-bullet": (log(BULLETS), "- Store cents,\n  never floats.\n"),
    "paragraph": (log("We keep\none ledger.\n\n", BULLETS), "We keep\none ledger.\n\n"),
    "chapter": (log(ONE, CHAPTER), f"### Decisions so far\n\n{BULLETS}"),
    "text-and-entry": (log(BULLETS, ONE, TWO), BULLETS + ONE),
}


@pytest.mark.parametrize("name", LOST_TEXT)
def test_text_without_a_number_returns_to_its_place(box, name):
    before, lost = LOST_TEXT[name]
    box.fork({STATE: before}, {STATE: before.replace(lost, "")}).data(*RESTORE)
    assert box.text(STATE) == before


def test_a_reworded_bullet_stays_beside_the_restored_one(box):
    box.fork({STATE: log(BULLETS)}, {STATE: log(BULLETS.replace("weekly", "daily"))}).data(*RESTORE)
    assert "- Ship daily.\n- Ship weekly.\n" in box.text(STATE)


def test_an_entry_that_went_back_to_proposed_gets_its_status_back(box):
    box.fork({STATE: log(ONE)}, {STATE: log(entry(1, "proposed"))}).data(*RESTORE)
    assert box.text(STATE) == log(ONE)


def test_a_lost_section_of_the_log_returns_with_its_heading(box):
    archive = f"## Archived decisions\n\n{ONE}"
    box.fork({STATE: log(TWO, archive)}, {STATE: log(TWO, THREE)}).data(*RESTORE)
    assert box.text(STATE) == log(TWO, THREE, archive)


def test_a_scope_that_follows_a_moved_file_is_not_reverted(box):
    before = {STATE: log(entry(1, scope="`ledger`"), TWO), "ledger/a.py": "import os\n"}
    moved = entry(1, scope="`books`")
    box.fork(before, {STATE: log(moved), "ledger/a.py": None, "books/a.py": "import os\n"})
    box.data(*RESTORE)
    assert box.text(STATE) == log(moved, TWO)


def test_keeping_a_changed_decision_points_to_supersede(box):
    box.fork({STATE: log(ONE)}, {STATE: log(entry(1, says="Mine."))})
    assert "--supersede" in box.cli(*RESTORE).err


def test_a_body_that_has_its_heading_again_is_not_doubled(box):
    headless = TWO.removeprefix("### AD-002\n")
    box.fork({STATE: log(ONE, headless)}, {STATE: log(entry(1, says="Mine."), TWO)}).data(*RESTORE)
    assert box.text(STATE) == log(ONE, TWO, entry(3, says="Mine."))


def test_restore_refuses_a_block_that_never_closes(box):
    box.fork({STATE: log(ONE)}, {STATE: log("```\n", ONE)})
    assert "unclosed comment or code block" in box.refusal(*RESTORE)


def test_restore_says_why_it_cannot_read_the_file(box):
    box.fork({STATE: log(ONE)}, {STATE: b"\0"})
    assert "it is binary" in box.refusal(*RESTORE)
