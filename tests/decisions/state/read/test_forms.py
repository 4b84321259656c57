"""Headings, ids and labels in the forms that public logs use."""

import pytest
from support.memory import side
from support.samples import STATE, entry, log, table
from support.state import raised, sections

ONE, TWO = entry(1), entry(2)
ACTIVE_PAIR = {"AD-001": "accepted", "AD-002": "accepted"}


def read(text):
    return side({STATE: text}).state


def statuses(text):
    return {entry.id: entry.status for entry in read(text).entries}


@pytest.mark.parametrize(
    "heading",
    [
        "## Active Decisions",
        "## Decisions (v2)",
        "## Decision Journal",
        "## 🔒 Locked decisions — do not reopen",
        "## Decisões tomadas",
        "## Decisiones vigentes",
        "## Décisions d'architecture",
        "## Architekturentscheidungen",
        "## 关键决策",
        "## 決定事項",
        "## 결정 사항",
        "## Decisions summary",
        "# Decisions",
        "## Context\n\n### Decisions",
    ],
)
def test_a_heading_about_decisions_is_the_log(heading):
    assert statuses(sections(f"{heading}\n\n{ONE}{TWO}")) == ACTIVE_PAIR


@pytest.mark.parametrize(
    "title", ["Open decisions", "Decisions (pending)", "Decisões em aberto", "Decisions to make"]
)
def test_decisions_that_are_not_made_yet_are_not_the_log(title):
    text = sections(f"## Decisions\n\n{ONE}## {title}\n\n- AD-002: later\n")
    assert list(statuses(text)) == ["AD-001"]


def test_sections_with_different_titles_are_one_log():
    text = sections(f"## Decisions\n\n{ONE}## Progress\n\n## Architecture decisions\n\n{TWO}")
    assert statuses(text) == ACTIVE_PAIR
    assert raised(None, text) == []


@pytest.mark.parametrize("title", ["Decisions", "Active Decisions"])
def test_an_exact_repeat_of_a_title_is_an_error(title):
    text = sections(f"## {title}\n\n{ONE}## {title.lower()}\n\n{TWO}")
    assert raised(None, text) == ["state-sections"]


def test_a_new_entry_follows_the_last_one_that_is_not_archived():
    text = sections(f"## Decisions\n\n{TWO}## Archived decisions\n\n{ONE}")
    assert read(text).newest_entry.id == "AD-002"


def test_a_chapter_ends_the_handoff():
    assert "Glossary" not in read(log(ONE) + "\n# Glossary\n\nA term.\n").body("handoff")


def test_a_chapter_with_entries_continues_the_log():
    assert statuses(log(ONE, "# Phase 2\n\n", TWO)) == ACTIVE_PAIR


def test_entries_may_have_headings_of_level_two():
    assert statuses(log(ONE + TWO).replace("### ", "## ")) == ACTIVE_PAIR


@pytest.mark.parametrize(
    "opening",
    [
        "### Decision AD-001: Ledger",
        "### Decisão: AD-001 — Ledger",
        "### 2026-01-02 — AD-001: Ledger",
        "### [2026-01-02] Decision AD-001: Ledger",
        '### <a id="ad-1"></a>AD-001: Ledger',
        "- AD-001 active: Ledger",
        "- **AD-001 active:** Ledger",
        "- **AD-001** active: Ledger",
        "- AD-001 2026-01-02: Ledger",
        "- 2026-01-02 — AD-001: Ledger",
        "- **Decision AD-001**: Ledger",
        r"- AD-001 \[active\]: Ledger",
        "- AD-001 (2026-01-02,\n  active): Ledger",
    ],
)
def test_an_entry_is_read_whatever_surrounds_its_id(opening):
    [found] = read(log(f"{opening}\n\n")).entries
    assert (found.id, found.title, found.status) == ("AD-001", "Ledger", "accepted")


@pytest.mark.parametrize("status", ["superseded by AD-002", "superseded by AD-002. Was: active"])
def test_a_status_after_the_id_may_name_a_successor(status):
    text = log(f"- AD-001 {status}: Old.\n- AD-002 active: New.\n\n")
    assert statuses(text) == {"AD-001": "superseded", "AD-002": "accepted"}


def test_a_sentence_that_starts_with_an_id_is_no_entry():
    assert statuses(log("- AD-001 open questions: see below.\n\n")) == {}


def test_a_number_may_follow_a_year():
    text = log(table("ADR-2026-001 | a | superseded by ADR-2026-002", "ADR-2026-002 | b | active"))
    assert statuses(text) == {"ADR-2026-001": "superseded", "ADR-2026-002": "accepted"}
    assert raised(None, text) == []


def test_numbers_may_start_again_each_year():
    assert raised(None, log(table("ADR-2025-001 | a | ", "ADR-2026-001 | b | "))) == []


@pytest.mark.parametrize(
    "heading", ["AD-001: Ledger (2026-01-02)", "AD-001 (2026-01-02)", "2026-01-02 AD-001"]
)
def test_the_date_may_stand_in_the_heading(heading):
    text = log(ONE.replace("AD-001", heading).replace("- **Date**: 2024-05-06\n", ""))
    assert read(text).entries[0].date == "2026-01-02"
    assert raised(None, text) == []


QUOTED = [
    "Exports keep a `**Status:** draft` line until the audit ends.",
    "Exports keep a **Status:** draft line until the audit ends.",
    "Exports print **Status**: deprecated until the audit ends.",
    'Exports start with "**Status**: rejected" until the audit ends.',
    "Exports keep a\n  **Status:** draft line until the audit ends.",
    "Exports keep `a. Status: draft` until the audit ends.",
    "Cards list **Forbid**: a -> b until the audit ends.",
    "Cards say `**Superseded by**: AD-009` until the audit ends.",
]


@pytest.mark.parametrize("prose", QUOTED)
def test_a_quoted_label_stays_in_its_sentence(prose):
    assert read(log(entry(1, says=prose))).entries[0].fields["decision"].text == prose


@pytest.mark.parametrize("prose", QUOTED[:4])
@pytest.mark.parametrize(
    "form", ["- AD-001: {}\n\n", "### AD-001\n**Decision:** {}\n\n", table("AD-001 | {} | ")]
)
def test_a_quoted_label_is_no_status_where_there_is_no_other(form, prose):
    assert not read(log(form.format(prose))).entries[0].states_status


@pytest.mark.parametrize(
    "body",
    [
        "**Decision:** One **Scope:** all **Status:** deprecated **Impact:** Large",
        "Decision: One Scope: all services Date: 2026-01-05 Status: deprecated",
        "- **Decision**: One. **Status**: deprecated",
    ],
)
def test_lines_that_a_formatter_joined_keep_their_status(body):
    assert read(log(f"### AD-001\n\n{body}\n\n")).entries[0].status_text == "deprecated"


@pytest.mark.parametrize(
    "qualifier", ["(the retry limit only)", "in part", "for the EU region", "— only §2"]
)
def test_a_qualified_successor_leaves_the_entry_standing(qualifier):
    assert statuses(log(entry(1, f"superseded by AD-002 {qualifier}"), TWO)) == ACTIVE_PAIR


def test_a_qualified_successor_in_a_field_leaves_the_entry_standing():
    old = entry(1, "superseded", more="- **Superseded by**: AD-002 (the retry limit only)\n")
    assert statuses(log(old, TWO)) == ACTIVE_PAIR


@pytest.mark.parametrize(
    "index",
    [
        "- [AD-001](#ad-001)\n- [AD-002](#ad-002)\n\n",
        "1. [AD-001](#ad-001) — Disks\n2. [AD-002](#ad-002) — More disks\n\n",
        "- AD-001: Replicas\n- AD-002: More replicas\n\n",
        table("AD-001 | Disks | active", "AD-002 | Copies | active", columns="ID | Title | Status"),
    ],
)
def test_an_index_holds_no_entries(index):
    assert [found.form for found in read(log(index, ONE, TWO)).entries] == ["heading"] * 2
    assert raised(log(ONE, TWO), log(index, ONE, TWO)) == []
    assert raised(log(index, ONE, TWO), log(ONE, TWO)) == []


def test_an_entry_that_only_the_index_still_names_is_gone():
    index = "- AD-001: Replicas\n- AD-002: More replicas\n\n"
    assert raised(log(index, ONE, TWO), log(index, ONE)) == ["state-removed"]


def test_a_row_for_another_decision_is_no_index():
    text = log(table("AD-001 | Hire a cook. | active"), ONE)
    assert raised(None, text) == ["state-duplicate-id"]


@pytest.mark.parametrize("text", ["## Handoff\n", "# State\n\n## Progress\n\n## Handoff\n"])
def test_a_file_that_never_had_a_log_is_unreadable(text):
    assert raised(None, text) == ["state-unreadable"]


def test_an_entry_is_found_at_its_new_place_on_each_side():
    text = log(entry(1, "superseded by AD-002", scope="`src/`", more="- **Forbid**: a -> b\n"), TWO)
    first, moved = read(text), read(f"Intro.\n\n{text}")
    before, after = first.entries[0], moved.entries[0]
    assert moved.text[slice(*after.fields["status"].span)] == "superseded by AD-002"
    assert moved.text[slice(*after.id_span)] == "AD-001"
    assert len(after.fields) == len(before.fields)
    for part in ("links", "refs", "forbids"):
        assert getattr(after, part)[0].line == getattr(before, part)[0].line + 2


def test_a_repeated_rule_field_keeps_each_line():
    rules = "- **Enforce**: a must not import b\n- **Enforces**: nothing may import c\n"
    assert [rule.line for rule in read(log(entry(1, more=rules))).entries[0].enforces] == [10, 11]


def test_a_table_of_titles_is_an_index_even_with_one_row():
    assert raised(log(ONE), log(table("AD-001 | Storage", columns="ID | Title"), ONE)) == []


def test_an_index_in_a_section_of_its_own_may_go():
    indexed = log(ONE).replace("## Dec", "## Decision index\n\n- AD-001: Storage\n\n## Dec")
    assert raised(indexed, log(ONE)) == []


@pytest.mark.parametrize("date", ["05/01/2026", "2026/01/05", "05.01.2026"])
def test_a_date_in_any_usual_order_may_stand_before_the_id(date):
    state = side({STATE: log(f"### {date} - AD-001: Books\n\nOne ledger.\n\n")}).state
    assert [(found.id, found.date) for found in state.entries] == [("AD-001", date)]
