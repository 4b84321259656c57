"""Forms that lie close to the border between a record's fields and its words."""

import pytest
from support.memory import new_findings, side
from support.samples import classic, path_of

ONE, TWO = path_of(1), path_of(2)
LOG = "DECISIONS.md"


def rules(base, head):
    return [finding.rule.id for finding in new_findings(base, head)]


def with_header(header):
    return {ONE: f"# 1. Vans\n\n{header}\n\n## Context\n\nParcels pile up.\n", TWO: classic(2)}


def single_file(*headings, footer=""):
    entries = "".join(f"## {heading}\n\nStatus: Accepted\n\n" for heading in headings)
    return {LOG: f"# Decisions\n\n{entries}{footer}"}


@pytest.mark.parametrize(
    "header",
    [
        "Status: Superseded for the fee table only by ADR-0002",
        "Status: Superseded by ADR-0002 — only the fee table",
        "Date: 2025-02-03 status: accepted",
        "Story: show the job status: pending\n\n## Status\n\nAccepted",
        "Data: 2025-02-03 Situação: Aceito",
    ],
)
def test_it_stands(header):
    assert side(with_header(header)).records[0].status == "accepted"


@pytest.mark.parametrize(
    "status",
    ["_Accepted or Rejected_", "**Proposed | Accepted | Rejected**", "Either Accepted or Rejected"],
)
def test_emphasis_around_every_choice_makes_none(status):
    assert rules({}, {ONE: classic(1, status)}) == ["adr-status"]


@pytest.mark.parametrize(
    "header",
    [
        "## Status\n\nAccepted\n\nSee ADR-0002. Never store cards.",
        "Status: Accepted\nSupersedes: none\nNever store cards.",
        "**Status:** Accepted **Scope:** all but cards",
    ],
)
def test_words_beside_a_field_are_protected(header):
    edited = header.replace("cards", "keys")
    assert rules(with_header(header), with_header(edited)) == ["adr-edited"]


def test_a_status_that_goes_on_below_may_change():
    head = {ONE: classic(1, "Deprecated (unused). Was: Accepted\nby the team")}
    assert rules({ONE: classic(1, "Accepted\nby the team")}, head) == []


def test_a_last_updated_line_is_free_at_the_end_too():
    text = classic(1) + "\n_Last updated: 2026-0{}-02_\n"
    assert rules({ONE: text.format(1)}, {ONE: text.format(2)}) == []


@pytest.mark.parametrize("folder", ["bench", "example-service", "shop-e2e", "Tests"])
def test_a_log_below_a_folder_that_may_be_a_project_is_read(folder):
    assert len(side({f"{folder}/{ONE}": classic(1)}).records) == 1


@pytest.mark.parametrize("folder", ["tests", "Examples", "_examples", "sdk-samples"])
def test_a_log_among_examples_is_not(folder):
    assert not side({f"{folder}/{ONE}": classic(1)}).records


@pytest.mark.parametrize("heading", ["2026-01-05 — RX-00{}", "[2026-01-05] D-{}: Vans", "#{} Vans"])
def test_a_single_file_logs_heading_is_a_record(heading):
    headings = [heading.format(number) for number in (1, 2, 3)]
    assert rules(single_file(*headings), single_file(*headings[:2])) == ["adr-removed"]


def test_tickets_after_a_date_are_no_records():
    assert not side(single_file("2026-01-05 PAY-12 Vans", "2026-01-06 PAY-12 Maps")).records


def test_a_fix_of_a_record_is_no_duplicate():
    assert rules({}, single_file("RX-001", "RX-002", "2026-01-05 — RX-002 FIX 2")) == []


def test_a_footer_may_move_down_past_a_new_record():
    footer = "---\n\n_Add new decisions above._\n"
    base = single_file("1. Vans", "2. Maps", footer=footer)
    assert rules(base, single_file("1. Vans", "2. Maps", "3. Fees", footer=footer)) == []


def test_a_new_record_gets_its_own_date_in_its_heading(box):
    box.commit(single_file("2020-01-05 — RX-001: Vans", "2020-01-06 — RX-002: Maps"))
    box.data("adr", "record", "--title", "Fees", "--context", "Costs.", "--decision", "Flat.")
    [heading] = [line for line in box.text(LOG).split("\n") if "RX-003: Fees" in line]
    assert "2020" not in heading
