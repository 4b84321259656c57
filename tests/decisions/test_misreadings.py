"""Files that look like a fault, or like no record, at first sight."""

import pytest
from support.memory import new_findings, side
from support.samples import STATE, classic, entry, log, path_of

BODY = "## Context\n\nDisks fail.\n\n## Decision\n\nMirror them.\n"
NOTE = "# Figures\n\nMeasured in May.\n"


def rules(base, head):
    return [finding.rule.id for finding in new_findings(base, head)]


def paths(files):
    return [record.path for record in side(files).records]


@pytest.mark.parametrize("month", ["2024-3-", "202403-", "2025_4_", "2024-11-", "2024.3-"])
def test_a_year_and_month_is_a_date(month):
    files = {f"adr/{month}{name}.md": f"# {name}\n\n{BODY}" for name in ("disks", "nets")}
    assert (paths(files), rules({}, files)) == ([*files], [])


@pytest.mark.parametrize("path", ["docs/adr/0001-figures.md", "docs/adr/why/0001-figures.md"])
def test_a_note_is_the_companion_of_its_number(path):
    assert paths({path_of(1): classic(1), path: NOTE}) == [path_of(1)]


def test_a_subfolder_with_real_records_keeps_its_own_numbers():
    files = {path_of(1): classic(1), "docs/adr/ui/0001-a.md": NOTE, "docs/adr/ui/0002-b.md": BODY}
    assert paths(files) == [*files]


def test_reports_are_no_second_log_but_a_named_folder_is():
    reports = {f"qa/adr-00{n}-trial.md": NOTE for n in (1, 2)}
    assert paths({path_of(1): classic(1), **reports}) == [path_of(1)]
    assert len(paths({path_of(1): classic(1), "ui/adr/0001-a.md": NOTE})) == 2


@pytest.mark.parametrize(
    "above", [f"{entry(1)}---\n\nMore.\n\n", "- **AD-001**: Mirror disks.\n\n"]
)
def test_a_nested_heading_is_no_second_entry_and_is_guarded(above):
    files = {STATE: log(above, "#### AD-001 rollout\n\nNorth first.\n\n")}
    assert len(side(files).state.entries) == 1
    assert rules(files, {STATE: files[STATE].replace("North first.", "")}) == ["state-text-lost"]


def test_only_the_older_layout_needs_no_handoff():
    assert rules({}, {STATE: f"## Recent Decisions\n\n{entry(1)}## Active Blockers\n"}) == []
    assert rules({}, {STATE: f"## Decisions\n\n{entry(1)}"}) == ["state-handoff"]


@pytest.mark.parametrize(("heading", "expected"), [("1", ["adr-id-mismatch"]), ("2", [])])
@pytest.mark.parametrize("day", ["20260105", "2026-01-05"])
def test_a_short_sequence_number_is_compared(day, heading, expected):
    assert rules({}, {f"adr/ADR-{day}-2-a.md": f"# ADR-{day}-{heading}: A\n"}) == expected


@pytest.mark.parametrize(
    ("label", "is_wrong"),
    [("ADR-0003", True), ("3. Topic", True), ("ADR 2", False), ("RFC 3", False), ("3 ways", False)],
)
def test_a_link_leads_where_it_says(label, is_wrong):
    files = {path_of(1): classic(1, body=f"See [{label}](0002-topic.md)."), path_of(2): classic(2)}
    assert rules({}, files) == ["adr-broken-link"] * is_wrong


@pytest.mark.parametrize(
    "link",
    [
        "[`ADR-0003`](0002-topic.md)",
        "[ADR-0003](/docs/adr/0002-topic.md)",
        "[ADR-0003][next].\n\n[next]: 0002-topic.md",
    ],
)
def test_a_link_in_any_form_leads_where_it_says(link):
    files = {path_of(1): classic(1, body=f"See {link}"), path_of(2): classic(2)}
    assert rules({}, files) == ["adr-broken-link"]


def test_so_does_a_link_of_an_index():
    index = {"docs/adr/README.md": "- [ADR-1](0002-topic.md)\n- [ADR-2](0001-topic.md)\n"}
    files = {path_of(1): classic(1), path_of(2): classic(2), **index}
    assert rules({}, files) == ["adr-broken-link"] * 2


def test_a_duplicate_may_be_rewritten_as_it_takes_a_free_number():
    standing = {path_of(1): classic(1)}
    before = {path_of(1, "types"): classic(1, title="Add a package", body="Link it locally.")}
    after = {path_of(2, "types"): classic(2, title="Share types", body="Keep one folder for all.")}
    assert rules(standing | before, standing | after) == ["adr-edited"]


@pytest.mark.parametrize(
    "rows",
    [
        "| Status | Owner |\n|---|---|\n| Accepted | Storage team |\n",
        "| Field | Value |\n|---|---|\n| Status | Accepted |\n| Owned by | Storage team |\n",
    ],
)
def test_a_header_table_may_become_frontmatter_but_lose_no_value(rows):
    base = {path_of(1): f"# Disks\n\n{rows}\n{BODY}"}
    head = "---\nstatus: accepted\n{}---\n\n# Disks\n\n" + BODY
    assert rules(base, {path_of(1): head.format("owner: Storage team\n")}) == []
    assert rules(base, {path_of(1): head.format("")}) == ["adr-edited"]


@pytest.mark.parametrize(
    "top",
    [
        "# Disks\n\n**Status** Accepted\n**Date** 2024-05-06\n",
        "# Disks\n\nStatus: valid\n",
        "---\ndecision-status: accepted\n---\n# Disks\n",
    ],
)
def test_more_ways_to_state_a_status_are_read_and_written(box, top):
    box.commit({path_of(1): f"{top}\n{BODY}"})
    assert [row["status"] for row in box.data("adr", "list")] == ["accepted"]
    box.data("adr", "deprecate", "1", "--reason", "Gone.")
    assert [row["status"] for row in box.data("adr", "list", "--all")] == ["deprecated"]
    assert box.report("--base", "HEAD")["findings"] == []


def test_the_links_of_adrs_state_supersession():
    top = "---\nstatus: {}\nlinks:\n  - target: {}\n    kind: {}\n---\n# Disks\n"
    files = {
        path_of(1): top.format("superseded", 2, "superseded-by"),
        path_of(2): top.format("accepted", 1, "amends"),
    }
    assert rules({}, files) == []
    assert [len(record.links) for record in side(files).records] == [1, 0]


def test_context_and_decision_make_a_record_in_a_logs_folder():
    files = {"adr/disks.md": f"# Disks\n\n{BODY}", "adr/ideas.md": NOTE, "docs/x.md": BODY}
    assert paths({**files, "adr/adr.md": BODY}) == ["adr/disks.md"]
