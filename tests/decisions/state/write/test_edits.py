"""What may change in an entry, and what is an edit."""

import pytest
from support.samples import STATE, entry, log, table
from support.sandbox import raised as rules_in
from support.state import raised, sections

ONE, TWO, THREE = entry(1), entry(2), entry(3)
EDITED, REWRITTEN = ["state-edited"], ["state-rewritten"]
BELOW_THE_STATUS = [
    "\n  - Exception: never store card numbers.",
    "\n  Never store card numbers.",
    "\n  except for card numbers",
    "\nNever store card numbers.",
    "\n\n  Never store card numbers.",
    "\n\n> Never store card numbers.",
    "\n  _Update: never store card numbers._",
    "\n- **Update**: never store card numbers.",
    "<br>Never store card numbers.",
]


@pytest.mark.parametrize("text", [*BELOW_THE_STATUS, "\n\n_Update: share one table._"])
def test_a_line_added_below_the_status_is_an_edit(text):
    assert raised(log(ONE, TWO), log(entry(1, f"active{text}"), TWO)) == EDITED


@pytest.mark.parametrize("text", BELOW_THE_STATUS)
def test_what_stands_below_the_status_is_protected(text):
    assert raised(log(entry(1, f"active{text}")), log(ONE)) == REWRITTEN


def test_an_emphasised_line_below_an_entry_is_protected():
    assert raised(log(ONE, "**Never store cards.**\n\n"), log(ONE)) == ["state-text-lost"]


@pytest.mark.parametrize(
    "status",
    [
        "active (checked again in May)",
        "active\n  - Amended by AD-002",
        "active\n\nAmended by [AD-002](#ad-002), 2026-01-02",
        "active\n- **Amended by**: AD-002",
        "superseded\n  - Superseded by AD-002",
        "superseded by\n  AD-002",
        "active (checked again\n  in May)",
        "active, and checked again in the long meeting of the platform\n  group in May",
        "superseded 2026-02-01 - the vendor now does this for us",
    ],
)
def test_the_status_line_and_link_lines_are_free(status):
    changed = log(entry(1, status), TWO)
    assert raised(log(ONE, TWO), changed) == []
    assert set(raised(changed, log(entry(1, "deprecated"), TWO))) == set()


@pytest.mark.parametrize("status", ["superseded 2026-02-01", "superseded by", "superseded by TBD"])
def test_a_date_or_a_blank_is_no_reason(status):
    assert raised(log(ONE), log(entry(1, status))) == ["state-supersession"]


@pytest.mark.parametrize("was", ["active", "deprecated", "rejected"])
@pytest.mark.parametrize("now", ["proposed", "draft"])
def test_going_back_to_proposed_is_an_error(was, now):
    assert raised(log(entry(1, was)), log(entry(1, now))) == ["state-status"]


def test_an_entry_without_a_status_cannot_become_a_proposal():
    before, after = "- AD-001: One.\n\n", "- AD-001 (proposed): One.\n\n"
    assert raised(log(before), log(after)) == ["state-status"]


@pytest.mark.parametrize(("was", "now"), [("proposed", "active"), ("propsed", "proposed")])
def test_accepting_a_proposal_or_mending_its_status_is_free(was, now):
    assert raised(log(entry(1, was)), log(entry(1, now))) == []


def test_narrowing_a_successor_revives_nothing():
    was, now = "superseded by AD-002", "superseded by AD-002 (retries only)"
    assert raised(log(entry(1, was), TWO), log(entry(1, now), TWO)) == []


def test_a_progress_note_is_no_status_in_a_log_that_keeps_none():
    entries = [f"### AD-00{number}\n\n**Decision:** Rule {number}.\n\n" for number in (1, 2, 3)]
    noted = log(*entries, "**Status:** Threat model looked at again in May.\n\n")
    assert raised(log(*entries), noted) == []


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Disks fail.", "Disks and racks fail.", EDITED),
        ("Slower writes.", "Slower writes.\n  - And larger backups.", EDITED),
        ("Disks fail.", "Racks fail.", REWRITTEN),
        ("the ledger.", "the ledger and the queue.", REWRITTEN),
        ("the ledger.", "the ledger.\n  - Or none.", REWRITTEN),
        ("everything", "everything but billing", REWRITTEN),
        ("a -> b", "a -> b, a -> c", REWRITTEN),
        ("import b", "import b at runtime", REWRITTEN),
        ("AD-001: Disks", "AD-001: Disks, mostly", REWRITTEN),
        ("AD-001: Disks", "AD-001: Disks (2024-05-06)", []),
    ],
)
def test_added_words_are_a_warning_only_outside_what_binds(old, new, expected):
    rules = "- **Forbid**: a -> b\n- **Enforce**: a must not import b\n"
    before = log(entry(1, more=rules).replace("AD-001", "AD-001: Disks"))
    assert raised(before, before.replace(old, new)) == expected


@pytest.mark.parametrize(
    ("before", "addition"),
    [
        ("- AD-001: Keep one ledger.\n", "  - Checked again in May.\n"),
        ("### AD-001\n\nKeep one ledger.\n", "\nChecked again in May.\n"),
        ("### AD-001\n\n**Decision:** Keep one ledger.\n", "\nChecked again in May.\n"),
    ],
)
def test_a_note_below_the_decision_itself_is_a_warning(before, addition):
    assert raised(log(f"{before}\n"), log(f"{before}{addition}\n")) == EDITED


def test_a_word_added_to_prose_that_is_the_decision_is_an_error():
    before = log("### AD-001\n\nDo cache.\n\n")
    assert raised(before, before.replace("Do", "Do not")) == REWRITTEN


def test_a_label_that_one_other_entry_has_is_still_a_note():
    noted = entry(1, more="- **Update**: Shared now.\n")
    after = log(noted, entry(2, more="- **Update**: Reversed.\n"), THREE)
    assert raised(log(noted, TWO, THREE), after) == EDITED


@pytest.mark.parametrize(
    ("old", "new"), [("`string[]`", "`string`"), ("`id?: int`", "`id: int`"), ("`f()`", "`f`")]
)
def test_a_bracket_in_code_is_a_word(old, new):
    assert raised(log(entry(1, says=old)), log(entry(1, says=new))) == REWRITTEN


FOOTERS = [
    "Keep appending.",
    "_Keep appending._",
    "> Keep appending.\n\nAsk first.",
    "**Note**: Ask.",
]


@pytest.mark.parametrize("footer", FOOTERS)
@pytest.mark.parametrize("first", [ONE, entry(1, "active\n  - Except cards.")])
def test_a_footer_may_move_down_past_a_new_entry(first, footer):
    retired = first.replace("active", "superseded by AD-002")
    assert raised(log(first, f"{footer}\n\n"), log(retired, TWO, f"{footer}\n\n")) == []


def test_a_rule_may_come_or_go_between_an_entry_and_a_footer():
    joined, apart = log(ONE, "Keep appending.\n\n"), log(ONE, "---\n\nKeep appending.\n\n")
    assert raised(joined, apart) == raised(apart, joined) == []


def test_a_field_that_a_new_entry_also_has_did_not_move_there():
    before = ONE.replace("- **Scope**: everything\n", "") + "**Scope**: everything\n\n"
    after = ONE.replace("- **Scope**: everything\n", "")
    assert "state-rewritten" in raised(log(before), log(after, TWO))


@pytest.mark.parametrize(
    "between",
    [
        "</details>\n\n<details>\n<summary><b>Newer</b></summary>\n\n",
        '<a name="ad-002"></a>\n\n',
        "[Back to top](#state)\n\n",
        "Last updated: 2026-01-05\n\n",
        "_No further decisions yet._\n\n",
    ],
)
def test_navigation_between_entries_is_not_their_words(between):
    assert raised(log(ONE, TWO), log(ONE, between, TWO)) == []
    assert raised(log(ONE, between, TWO), log(ONE, TWO)) == []


def test_a_caption_may_head_a_group_of_new_entries():
    assert raised(log(ONE), log(ONE, "**Billing**\n\n", TWO)) == []


@pytest.mark.parametrize("gap", ["", "---\n\n", "Some words.\n\n"])
@pytest.mark.parametrize("tight", [False, True])
def test_giving_a_body_its_heading_back_is_no_edit(gap, tight):
    first = ONE
    if tight and not gap:
        first = ONE.removesuffix("\n")
    body = TWO.removeprefix("### AD-002\n")
    assert raised(log(first, gap, body), log(first, gap, TWO)) == []


def test_a_headless_body_that_is_dropped_is_lost():
    assert raised(log(ONE, TWO.removeprefix("### AD-002\n")), log(ONE)) == REWRITTEN


def scoped(scope):
    return log(entry(1, scope=scope))


@pytest.mark.parametrize(
    ("scope", "files", "expected"),
    [
        ("`apps/pay/` and `lib/`", {"apps/pay/a.py": "rates\n"}, []),
        ("`lib/`", {}, []),
        ("`docs/` and `lib/`", {"apps/pay/a.py": "rates\n"}, EDITED),
        ("`apps/pay/`", {"apps/pay/a.py": "rates\n"}, REWRITTEN),
    ],
    ids=["renamed", "removed", "points-elsewhere", "drops-a-live-path"],
)
def test_following_a_stale_reference_is_no_edit(box, scope, files, expected):
    base = {"src/pay/a.py": "rates\n", "lib/b.py": "", "docs/c.md": ""}
    base[STATE] = scoped("`src/pay/` and `lib/`")
    head = {STATE: scoped(scope), "src/pay/a.py": None, **files}
    assert rules_in(box.review(base, head)) == expected


def test_a_glob_may_follow_its_files(box):
    base = {STATE: scoped("`src/**/*.py`"), "src/a.py": "rates\n"}
    head = {STATE: scoped("`lib/**/*.py`"), "src/a.py": None, "lib/a.py": "rates\n"}
    assert rules_in(box.review(base, head)) == []


def older_style(number):
    return f"### AD-00{number}\n\n**Decision:** Rule {number}.\n**Impact:** Some.\n\n"


def test_an_entry_with_the_fields_of_two_others_is_complete():
    two = [older_style(1), older_style(2)]
    assert raised(log(*two), log(*two, older_style(3))) == []


def test_one_other_entry_is_no_convention():
    assert raised(log(older_style(1)), log(older_style(1), older_style(2))) == ["state-fields"]


def test_filling_in_one_entry_makes_no_other_incomplete():
    before = log(*map(older_style, (1, 2, 3)))
    assert raised(before, before.replace("Rule 3.\n", "Rule 3.\n**Reason:** Why.\n")) == []


def test_moving_entries_to_an_archive_section_is_free():
    archived = sections(f"## Decisions\n\n{TWO}## Archived decisions\n\n{ONE}")
    assert raised(log(ONE, TWO), archived) == []


def test_rows_wrapped_like_a_paragraph_are_unreadable_but_not_gone():
    rows = table("AD-001 | One ledger | active", "AD-002 | Store cents | active")
    wrapped = " ".join(rows.split()).replace("One ", "One\n") + "\n\n"
    assert set(raised(log(rows), log(wrapped))) == {"state-unreadable"}


def test_padding_does_not_make_a_handoff_too_long():
    rows = table(*["a | b"] * 100, columns="Field | Value")
    assert raised(log(handoff=rows), log(handoff=rows.replace("b", "b" + " " * 60))) == []


def test_markdownlint_may_take_a_product_for_emphasis():
    assert raised(log(entry(1, says="Pay 2 * a * b.")), log(entry(1, says="Pay 2 *a* b."))) == []
