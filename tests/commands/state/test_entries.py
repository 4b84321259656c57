"""`state init`, `add`, `supersede` and `handoff`."""

import pytest
from support.samples import NEW_ENTRY, STATE, entry, log, table
from support.sandbox import raised

ONE, TWO = entry(1), entry(2)
PAUSE = ["state", "handoff", "--feature", "search", "--next-step", "Index."]


def test_init_writes_both_sections(box):
    box.data("state", "init")
    assert box.text(STATE) == "# STATE\n\n## Decisions\n\n## Handoff\n"


def test_a_new_file_passes_the_check(box):
    box.data("state", "init")
    assert raised(box.report()) == []


def test_init_keeps_a_file_that_exists(box):
    box.put({STATE: log(ONE)})
    assert box.cli("state", "init").out == f"Kept {STATE}\n"
    assert box.text(STATE) == log(ONE)


@pytest.mark.parametrize(
    ("body", "added"),
    [
        ("", "### AD-001\n- **Decision**: Store cents.\n"),
        (
            ONE.replace("AD-001", "DEC-09").replace("- **Reason**:", "* **Motivo:**"),
            "### DEC-10\n- **Decision**: Store cents.\n* **Motivo:** Exact.\n",
        ),
        (
            table(columns="Status | ID | Decision"),
            "|\n| active | AD-001 | Store cents. **Reason**: Exact. ",
        ),
        ("* **AD-001**: One.\n\n", "One.\n* **AD-002**: Store cents.\n  - **Reason**: Exact.\n"),
    ],
)
def test_add_follows_the_files_form(box, body, added):
    box.put({STATE: log(body)}).data("state", "add", *NEW_ENTRY)
    assert added in box.text(STATE)


def test_the_handoff_takes_its_branch_and_files_from_git(box):
    box.commit({STATE: "## Decisions\n\n" + ONE.rstrip(), "a b.py": ""})
    box.put({"a b.py": "1", "new/c.py": ""}).cli(*PAUSE, "--blockers", "## Review")
    assert box.text(STATE).endswith(
        "- **Blockers**: ## Review\n- **Uncommitted files**: `a b.py`, `new/c.py`\n"
        "- **Branch**: main\n"
    )


def test_a_fresh_handoff_agrees_with_git(box):
    box.commit({STATE: log(ONE), "a b.py": ""})
    box.put({"a b.py": "1", "new/c.py": ""}).data(*PAUSE)
    assert box.data("state", "resume")["discrepancies"] == []


@pytest.mark.parametrize(
    ("text", "command", "code", "words"),
    [
        (log(ONE) + "## Handoff\n", PAUSE, 1, "repeats the section"),
        (log(ONE, "<!--\n"), PAUSE, 1, "never closed"),
        (log(ONE, handoff=TWO), PAUSE, 1, "would be lost"),
        ("# Notes\n", ["state", "add", *NEW_ENTRY], 1, "no `## Decisions`"),
        ("> " * 200, ["state", "list"], 1, "cannot be read"),
        (log(ONE), ["state", "add", *NEW_ENTRY, "--date", "soon"], 2, "YYYY-MM-DD"),
        (log(ONE), ["state", "supersede", "7", *NEW_ENTRY], 1, "no entry"),
        (log(ONE, ONE), ["state", "supersede", "1", *NEW_ENTRY], 2, "names several entries"),
        (
            log(entry(1, "rejected")),
            ["state", "supersede", "1", *NEW_ENTRY],
            1,
            "AD-001 is rejected",
        ),
    ],
)
def test_a_refusal_leaves_the_file_untouched(box, text, command, code, words):
    box.commit({STATE: log()})
    assert words in box.put({STATE: text}).refusal(*command, code=code)
    assert box.text(STATE) == text


def test_a_status_with_no_column_goes_into_the_decision_cell(box):
    box.put({STATE: log(table("AD-001 | One. | 2024-05-06", columns="ID | Decision | Date"))})
    box.data("state", "supersede", "1", *NEW_ENTRY)
    assert "| One. **Status**: superseded by AD-002 | 2024-05-06 |" in box.text(STATE)


@pytest.mark.parametrize(
    "old",
    [
        table("2026-01-02 | One ledger", columns="Date | Decision"),
        table("Books | One ledger", columns="Topic | Choice"),
        table("1 | One ledger", "2 | Cents", columns="# | Decision"),
        "- 2026-01-02: One ledger.\n\n",
        "We keep one ledger,\nand no more.\n\n",
    ],
)
def test_add_leaves_a_log_without_numbers_whole(box, old):
    box.put({STATE: log(old)}).data("state", "add", *NEW_ENTRY)
    assert f"## Decisions\n\n{old}### AD-001\n" in box.text(STATE)


def test_add_starts_a_log_above_the_handoff(box):
    box.put({STATE: "# Notes\n\n## Handoff\n\nSoon.\n"}).data("state", "add", *NEW_ENTRY)
    assert box.text(STATE).startswith("# Notes\n\n## Decisions\n\n### AD-001\n")
    assert box.text(STATE).endswith("active\n\n## Handoff\n\nSoon.\n")


def test_add_starts_no_log_that_would_leave_entries_out(box):
    box.put({STATE: f"## Journal\n\n{ONE}"})
    assert "AD-001 stands under no `## Decisions`" in box.refusal("state", "add", *NEW_ENTRY)


def test_add_passes_over_a_section_of_retired_decisions(box):
    archive = f"## Archived decisions\n\n{entry(1, 'deprecated')}"
    box.put({STATE: log(TWO, archive)}).data("state", "add", *NEW_ENTRY)
    assert f"{TWO}### AD-003\n" in box.text(STATE)


def test_a_mistyped_path_in_the_scope_is_pointed_out(box):
    done = box.put({"src/pay/tax.py": ""}).cli(
        "state", "add", *NEW_ENTRY, "--scope", "src/pya/tax.py"
    )
    assert "The nearest is `src/pay/tax.py`" in done.err


def test_a_log_with_the_newest_first_grows_at_the_top(box):
    box.put({STATE: log(entry(3), TWO, ONE)}).data("state", "add", *NEW_ENTRY)
    assert "## Decisions\n\n### AD-004\n" in box.text(STATE)
