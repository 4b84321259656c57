"""The `state` commands that write, restore and merge."""

import pytest
from support.samples import NEW_ENTRY, STATE, entry, log, pause, table
from support.sandbox import raised, statuses

ONE, TWO, THREE = entry(1), entry(2), entry(3)
PAUSE = ["state", "handoff", "--feature", "search", "--next-step", "Index."]
MINE = entry(2, says="Mine.")


def test_init_creates_once(box):
    assert [box.cli("state", "init").out[:4] for _ in range(2)] == ["Crea", "Kept"]
    assert (box.text(STATE), raised(box.report())) == (
        "# STATE\n\n## Decisions\n\n## Handoff\n",
        [],
    )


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
    assert box.data("state", "resume")["discrepancies"] == []


@pytest.mark.parametrize(
    ("text", "command", "code", "words"),
    [
        (log(ONE) + "## Handoff\n", PAUSE, 1, "repeats"),
        (log(ONE, "<!--\n"), PAUSE, 1, "never closed"),
        (log(ONE, handoff=TWO), PAUSE, 1, "would be lost"),
        ("# Notes\n", ["state", "add", *NEW_ENTRY], 1, "no `## Decisions`"),
        ("> " * 200, ["state", "list"], 1, "nested"),
        (log(ONE), ["state", "add", *NEW_ENTRY, "--date", "soon"], 2, "YYYY-MM-DD"),
        (log(ONE), ["state", "supersede", "7", *NEW_ENTRY], 1, "no entry"),
        (log(ONE, ONE), ["state", "supersede", "1", *NEW_ENTRY], 2, "several"),
        (log(entry(1, "rejected")), ["state", "supersede", "1", *NEW_ENTRY], 1, "rejected"),
        (log("<<<<<<< a\n"), ["state", "restore", "--base", "main"], 1, "conflict"),
    ],
)
def test_a_refusal_leaves_the_file_untouched(box, text, command, code, words):
    box.commit({STATE: log()})
    assert words in box.put({STATE: text}).refusal(*command, code=code)
    assert box.text(STATE) == text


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


@pytest.mark.parametrize("ending", ["\n", "\r\n"], ids=["lf", "crlf"])
@pytest.mark.parametrize("name", RESTORED)
def test_restore(box, name, ending):
    before, damaged, expected = (text and text.replace("\n", ending) for text in RESTORED[name])
    box.fork({STATE: before}, {STATE: damaged})
    done = box.data("state", "restore", "--base", "main")
    assert box.text(STATE) == expected
    assert damaged is None or box.text(done["backup"]) == damaged
    assert box.report("--base", "main")["ok"]
    assert "Nothing was lost" in box.cli("state", "restore", "--base", "main").out


def test_restore_needs_a_base_that_has_the_file(box):
    assert "no readable STATE.md" in box.fork({}, {STATE: log()}).refusal(
        "state", "restore", "--base", "main"
    )


def merged(box, base, ours, theirs):
    done = box.put({"o": base, "a": ours, "b": theirs}).cli("state", "merge", "o", "a", "b")
    return done.code, box.text("a")


RETIRED = entry(1, "superseded by AD-002")
MERGES = {
    "new-entries-in-numeric-order": (
        log(ONE),
        log(ONE, THREE),
        log(ONE, TWO),
        log(ONE, TWO, THREE),
    ),
    "rows": (log(table(ROWS[0])), log(table(*ROWS[:2])), log(table(*ROWS[::2])), log(table(*ROWS))),
    "status-and-edit": (
        log(ONE),
        log(entry(1, scope="x")),
        log(RETIRED, TWO),
        log(RETIRED.replace("everything", "x"), TWO),
    ),
    "their-handoff": (
        log(ONE),
        log(ONE, TWO),
        log(ONE, handoff=pause("b")),
        log(ONE, TWO, handoff=pause("b")),
    ),
    "our-handoff": (
        log(),
        log(handoff=pause("a")),
        log(ONE, handoff=pause("b")),
        log(ONE, handoff=pause("a")),
    ),
    "same-entry-twice": (log(), log(ONE), log(RETIRED, TWO), log(RETIRED, TWO)),
    "other-sections": (
        log(ONE),
        "Intro\n" + log(ONE),
        log(ONE, TWO) + "\n## Notes\n",
        "Intro\n" + log(ONE, TWO) + "\n## Notes\n",
    ),
    "newest-first": (log(ONE), log(TWO, ONE), log(THREE, ONE), log(TWO, THREE, ONE)),
    "footer": (
        log(ONE, "<!-- end -->\n\n"),
        log(ONE, THREE, "<!-- end -->\n\n"),
        log(ONE, TWO, "<!-- end -->\n\n"),
        log(ONE, TWO, THREE, "<!-- end -->\n\n"),
    ),
    "added-on-both-sides": ("", log(ONE), log(TWO, handoff=pause("b")), log(ONE, TWO)),
}
CONFLICTS = {
    "collision": (log(ONE), log(ONE, MINE), log(ONE, TWO)),
    "two-statuses": (log(ONE), log(entry(1, "deprecated")), log(RETIRED, TWO)),
    "two-edits": (log(ONE), log(entry(1, scope="x")), log(entry(1, scope="y"))),
    "added-in-other-words": (log(), log(entry(1, scope="x")), log(ONE)),
    "one-side-lost-an-entry": (log(ONE, TWO), log(TWO), log(ONE, TWO, handoff=pause("b"))),
    "entry-in-the-losing-handoff": (log(ONE), log(ONE, handoff=pause("a")), log(ONE, handoff=TWO)),
    "renumbered-earlier-in-a-rebase": (
        log(ONE, MINE),
        log(ONE, TWO),
        log(ONE, entry(2, "deprecated", "Mine.")),
    ),
    "damaged-side": (log(ONE), log(ONE), log(ONE) + "## Handoff\n"),
    "same-prose": (log(), "A\n" + log(), "B\n" + log()),
}


@pytest.mark.parametrize("name", MERGES)
def test_merge(box, name):
    *sides, expected = MERGES[name]
    assert merged(box, *sides) == (0, expected)


@pytest.mark.parametrize("name", CONFLICTS)
def test_what_is_unclear_is_a_conflict_that_loses_no_line(box, name):
    base, *sides = CONFLICTS[name]
    code, text = merged(box, base, *sides)
    assert (code, "<<<<<<< ours" in text) == (1, True)
    added = {line for side in sides for line in side.split("\n")} - set(base.split("\n"))
    assert added <= set(text.split("\n"))


@pytest.mark.parametrize("how", ["merge", "rebase", "not yet"])
def test_renumber_settles_a_collision_with_its_references(box, how):
    box.data("init", "--merge-driver")
    mine = {STATE: log(RETIRED, MINE, handoff=pause("after AD-002")), "notes.md": "See AD-002.\n"}
    box.fork(
        {STATE: log(ONE)}, mine, {STATE: log(ONE, TWO, handoff=pause("other")), "b.md": "AD-002\n"}
    )
    if how != "not yet":
        box.git(how, "main", check=False)
        assert "<<<<<<<" in box.text(STATE)
    assert box.data("state", "renumber", "--base", "main") == [
        {"from": "AD-002", "id": "AD-003", "path": STATE}
    ]
    entries = [
        entry(1, "superseded by AD-003"),
        *[TWO] * (how != "not yet"),
        entry(3, says="Mine."),
    ]
    assert box.text(STATE) == log(*entries, handoff=pause("after AD-003"))
    assert box.text("notes.md") == "See AD-003.\n"
    report = box.report("--base", "main")
    assert (raised(report), statuses(report)["AD-003"]) == ([], "accepted")


def test_renumber_parts_two_entries_of_one_branch(box):
    box.fork({STATE: log(ONE)}, {STATE: log(ONE, TWO, MINE)}).data(
        "state", "renumber", "--base", "main"
    )
    assert box.text(STATE) == log(ONE, TWO, entry(3, says="Mine."))


def test_renumber_tells_equal_lines_apart_and_leaves_code_alone(box):
    retired = entry(1, "superseded by AD-003"), entry(2, "superseded by AD-003")
    mine = {STATE: log(retired[0], TWO, entry(3, says="Mine.")), "a.py": "ad_3 = '/ad-3'"}
    box.fork({STATE: log(ONE, TWO)}, mine, {STATE: log(ONE, retired[1], THREE)})
    box.data("state", "renumber", "--base", "main")
    assert box.text(STATE) == log(entry(1, "superseded by AD-004"), TWO, entry(4, says="Mine."))
    assert box.text("a.py") == mine["a.py"]


def test_a_status_with_no_column_goes_into_the_decision_cell(box):
    box.put({STATE: log(table("AD-001 | One. | 2024-05-06", columns="ID | Decision | Date"))})
    box.data("state", "supersede", "1", *NEW_ENTRY)
    assert "| One. **Status**: superseded by AD-002 | 2024-05-06 |" in box.text(STATE)
