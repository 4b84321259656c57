"""The forms in which people write the same two entries."""

import pytest
from support.memory import new_findings, side
from support.samples import STATE, entry, log, pause, table

ONE, TWO = entry(1), entry(2)
BOTH = entry(1, "superseded by AD-002") + TWO
FORMS = {
    "decorated-headings": log(BOTH)
    .replace("## Decisions", "## 📌 Recent Decisions (last 60 days)")
    .replace("Handoff", "Handoff snapshot"),
    "handoff-first": (
        f"## Handoff\n\n{pause()}\n## Open decisions\n\n- AD-009: later\n\n"
        f"## Decisions Log\n\n{BOTH}"
    ),
    "status-in-the-heading": log(
        BOTH.replace("AD-001", "AD-001 (superseded by AD-002)", 1).replace(
            ": superseded by AD-002", ": superseded"
        )
    ),
    "portuguese": log(BOTH)
    .replace("Decisions", "Decisões")
    .replace("**Reason**:", "**Motivo:**")
    .replace("superseded by", "Substituída pela"),
    "group-headings": log(
        "### AD-001..AD-002 (cycle 1)\n\n",
        BOTH.replace("### ", "#### "),
        "---\n\n_Keep appending._\n\n",
    ),
    "inside-details": log(f"<details>\n{BOTH}</details>\n\n"),
    "fields-on-one-line": log(BOTH.replace("\n- **Status**", " · **Status**")),
    "related-entries-listed": log(
        entry(1, "superseded by AD-002", more="- AD-002: related\n  - **Status**: 404\n"), TWO
    ),
    "table-with-stray-pipes": log(
        table(
            "1st | **AD-001** | `a | b` | superseded by AD-002",
            "2nd | [AD-002](x) | a | b | ",
            columns="Cycle | ID | Decision | Status",
        )
    ),
    "table-without-status": log(
        table("AD-001 | ~~Old.~~ Superseded by AD-002", "AD-002 | New.", columns="# | Decisão")
    ),
    "table-without-borders": log(
        "ID | Decision | Status\n-|-|-\nAD-001 | a | superseded by AD-002\nAD-002 | b | active\n\n"
    ),
    "bullets": log(
        "1. **AD-001** (2024-05-06, superseded by AD-002) — Old.\n   More.\n"
        "2. AD-002 [active, 2024-05-06]: New. Reason: why.\n\n"
    ),
    "bold-paragraphs": log(
        "**AD-001: Old**\n- Decision: a\n- Status: superseded by AD-002\n\n"
        "**AD-002: New**\n- Decision: b\n\n"
    ),
    "mixed": log(entry(1, "superseded by AD-002"), table("AD-002 | b | active")),
}


each_form = pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)


@each_form
def test_ids_and_statuses_are_read(text):
    entries = side({STATE: text}).state.entries
    statuses = [(entry.id, entry.status) for entry in entries]
    assert statuses == [("AD-001", "superseded"), ("AD-002", "accepted")]


@each_form
def test_the_successor_is_read(text):
    read = side({STATE: text})
    [successor] = read.graph.successors(read.state.entries[0])
    assert successor.id == "AD-002"


@each_form
def test_the_form_itself_is_no_fault(text):
    raised = {finding.rule.id for finding in new_findings({}, {STATE: text})}
    assert raised <= {"state-fields"}


@pytest.mark.parametrize("body", ["", "_None yet._\n\n", table(), f"<!--\n{ONE}-->\n"])
def test_an_empty_log_is_sound(body):
    assert new_findings({}, {STATE: log(body)}) == []


def first_entry(*entries):
    return side({STATE: log(*entries)}).state.entries[0]


@pytest.mark.parametrize("rule", ["* must not import moment", r"src/\*/\_db must not import a"])
def test_an_enforce_field_is_kept_as_written(rule):
    [written] = first_entry(entry(1, more=f"- **Enforce**: {rule}\n")).enforces
    assert (written.text, written.line) == (rule, 10)


def test_the_date_is_read():
    assert first_entry(ONE).date == "2024-05-06"


def test_an_entry_knows_whether_it_states_a_status():
    assert first_entry(ONE).states_status
    assert not first_entry("- AD-001: One ledger.\n\n").states_status
