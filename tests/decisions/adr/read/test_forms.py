"""The untidy forms that public logs take."""

import pytest
from support.memory import new_findings, side
from support.samples import classic, path_of, record

ONE, TWO = path_of(1), path_of(2)
BODY = "\n## Context\n\nDisks fail.\n"


def paths(files):
    return [found.path for found in side(files).records]


def rules(files, base=None):
    return [finding.rule.id for finding in new_findings(base or {}, files)]


def status_of(text, *settings):
    [found] = side({ONE: text}, *settings).records
    return found.status


@pytest.mark.parametrize(
    "path",
    [
        "decision-record/DR002-fees.md",
        "docs/decision/0002-fees.md",
        ".adr/0002-fees.md",
        "docs/09-architecture-decisions/0002-fees.md",
        "docs/adr/2025-04-09-fees/README.md",
        "docs/adr/0002-fees/README.md",
        "docs/adr/2025-04-09-load-tests/README.md",
    ],
)
def test_where_a_record_is_found(path):
    assert paths({path: classic(2)}) == [path]


@pytest.mark.parametrize(
    "path",
    [
        "versioned_docs/version-1/adr/0001-a.md",
        "i18n/fr/docusaurus-plugin-content-docs/current/adr/0001-a.md",
        "docs/adr/2024/README.md",
        "docs/adr/0000-index.md",
        "docs/adr/CONTRIBUTING.md",
    ],
)
def test_where_none_is(path):
    assert paths({path: classic(1)}) == []


def test_a_groups_readme_is_no_record():
    files = {"adr/02-storage/README.md": "# Storage\n", "adr/02-storage/0001-a.md": classic(1)}
    assert paths(files) == ["adr/02-storage/0001-a.md"]


def test_the_other_files_in_a_records_folder_are_none():
    files = {"adr/0007-a/README.md": classic(7), "adr/0007-a/01-trial.md": classic(1)}
    assert paths(files) == ["adr/0007-a/README.md"]


@pytest.mark.parametrize(
    "lead", ["2025-03-4.", "2025-3-4-", "2025_03_04_", "04-03-2025-", "2025-03-"]
)
def test_a_date_is_no_number(lead):
    assert rules({f"adr/{lead}vans.md": "# Vans\n", f"adr/{lead}maps.md": "# Maps\n"}) == []


def test_each_year_counts_from_one():
    names = ["ADR-2025-001-a", "ADR-2025-002-b", "ADR-2026-001-c"]
    assert rules({f"adr/{name}.md": f"# {name}\n" for name in names}) == []


def test_a_number_is_taken_once_in_a_year():
    files = {"adr/ADR-2026-001-a.md": "# A\n", "adr/ADR-2026-001-b.md": "# B\n"}
    assert rules(files) == ["adr-duplicate-id"]


def test_a_file_with_no_number_needs_a_known_status():
    files = {
        "adr/tyres.md": "# Tyres\n\n- **Status**: Accepted\n",
        "adr/depots.md": "# Depots\n\nStatus: green\n",
        "adr/ideas.md": "# Ideas\n",
    }
    assert paths(files) == ["adr/tyres.md"]


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("0001-topic_zh.md", "主题"),
        ("0001-topic.pt-BR.md", "Tema"),
        ("0001-topic-it.md", "Tema"),
        ("0001-sujet-fr.md", "Sujet"),
        ("ja/0001-topic.md", "話題"),
        ("0001-notes.md", "Notes"),
        ("0001-topic-benchmarks.md", "Figures"),
        ("0001-amendment-2-nights.md", "Nights"),
        ("0001-nights.md", "Amendment 1: Nights"),
        ("amendments/0001-nights.md", "Nights"),
        ("0001/0001-nights.md", "Nights"),
        ("0001-topic/01-trial.md", "Trial"),
    ],
)
def test_a_companion_shares_its_records_number(name, title):
    assert paths({ONE: classic(1), f"docs/adr/{name}": classic(1, title=title)}) == [ONE]


@pytest.mark.parametrize(
    "slug", ["release-notes", "user-id", "notes-service", "amend-the-api", "topic-2"]
)
def test_another_decision_with_that_number_is_a_duplicate(slug):
    files = {ONE: classic(1), path_of(1, slug): classic(1, title="Other")}
    assert rules(files) == ["adr-duplicate-id"]


def test_in_a_records_folder_the_file_with_a_status_is_the_record():
    files = {"adr/0001/0001-a.md": classic(1), "adr/0001/0001-figures.md": "# Figures\n"}
    assert paths(files) == ["adr/0001/0001-a.md"]


def test_of_two_translations_the_english_is_the_record():
    files = {"adr/0001-a.de.md": classic(1), "adr/0001-a.en.md": classic(1)}
    assert paths(files) == ["adr/0001-a.en.md"]


def test_records_in_folders_of_their_own_share_the_logs_numbers():
    files = {"adr/0001-a/0001-a.md": "# A\n", "adr/0001-b/0001-b.md": "# B\n"}
    assert rules(files) == ["adr-duplicate-id"]


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("- **ステータス**: 承認済み", "accepted"),
        ("## ステータス\n\n承認待ち", "proposed"),
        ("- 상태: 폐기됨", "deprecated"),
        ("Статус: Отклонено", "rejected"),
        ("Status: MANDATORY", "accepted"),
        ("Status: ![x](https://b.example/badge/ADR/rejected/red)", "rejected"),
        ('Status: <img src="https://b.example/v1?message=Accepted">', "accepted"),
        ("Status: ![Deprecated][badge]", "deprecated"),
        ("![ci](ci.svg) ![status](https://b.example/badge/status-accepted-green)", "accepted"),
        ("Status: Proposed | **Accepted** | Rejected", "accepted"),
        ("Status: ~~Proposed~~ / ~~Accepted~~ / Rejected", "rejected"),
        ("Status: [ ] Proposed [x] Accepted [ ] Rejected", "accepted"),
        ("## Status\n\n- Proposed\n- **Accepted**\n- Rejected", "accepted"),
        ("Status: Proposed / [Accepted] / Superseded by ADR-0005", "accepted"),
        ("Status: proposed | ACCEPTED | rejected", "accepted"),
        ("## Status\n\n- [x] Accepted\n- [ ] Superseded by ADR-0005", "accepted"),
        ("## Status\n\n~~Accepted~~\n\nDeprecated", "deprecated"),
        ("Status: Proposed → Accepted", "accepted"),
        ("Status: Accepted / Implemented", "accepted"),
        ("Status: Deprecated, superseded by the vendor's", "deprecated"),
        ("Date: 2024-05-06 Status: Accepted Deciders: us", "accepted"),
        ("Deciders: " + "the team, " * 6 + "and\nOps Status:\nAccepted", "accepted"),
        ("Owner: us\nRollout Status: Done", "proposed"),
        ("Status: Accepted Rollout Status: Pending", "accepted"),
        ("Symptom: HTTP Status: 500", "proposed"),
    ],
)
def test_ways_to_state_a_status(header, expected):
    text = f"# 1. Topic\n\n{header}\n{BODY}"
    assert status_of(text) == expected
    assert rules({ONE: text}) == []


@pytest.mark.parametrize(
    "status",
    [
        "Accepted or Rejected",
        "> Approved or Declined\n>\n> Pick one.",
        "Accepted/Rejected",
        "Draft | Approved",
        "Proposed, Accepted, or Rejected",
        "- [ ] Proposed\n- [ ] Accepted",
        "**Proposed** | **Accepted** | **Rejected**",
    ],
)
def test_an_unmade_choice_is_a_placeholder(status):
    [finding] = new_findings({}, {ONE: classic(1, status)})
    assert finding.message == "The status of ADR-0001 is a template's placeholder."


def test_no_status_can_count_as_accepted():
    assert status_of("# 1. Topic\n", "adr.default-status=accepted") == "accepted"


def test_an_unknown_status_is_not_the_default_one():
    assert status_of(classic(1, "Baked"), "adr.default-status=accepted") == "proposed"


@pytest.mark.parametrize(
    "header",
    [
        "Status: Accepted\nSuperseded by (fee table only):\n[2](0002-topic.md)",
        "Status: Accepted\n\nSuperseded by (section 3): ADR 2",
        "Status: Accepted; fee table superseded by ADR 2",
        "Status: Superseded by ADR 2 (fee table only)",
        "Status: Superseded by [2](0002-topic.md), in part.",
        "Status: Accepted\n\n## Superseded by (partly)\n\nADR 2",
        "| Status | Accepted |\n|-|-|\n| Superseded by (in part) | ADR 2 |",
        "ステータス: ADR-0002 により一部置き換え",
    ],
)
def test_a_partial_successor_leaves_the_record_standing(header):
    files = {ONE: f"# 1. Topic\n\n{header}\n{BODY}", TWO: classic(2)}
    assert side(files).records[0].status == "accepted"
    assert rules(files) == []


@pytest.mark.parametrize(
    "status",
    [
        "Superseded by [2. Postgres only](0002-topic.md)",
        "Superseded by ADR 2 (§3 there)",
        "Superseded by ADR 2, because we need one only.",
        "ADR-0002 により置き換え",
        "ADR-0002로 대체됨",
    ],
)
def test_a_whole_successor(status):
    read = side({ONE: classic(1, status), TWO: classic(2)})
    assert read.records[0].status == "superseded"
    assert read.graph.successors(read.records[0]) == [read.records[1]]


@pytest.mark.parametrize(
    "link",
    [
        "[RFC-0002](../rfc/0002-topic.md)",
        "[2](/docs/rfc/0002-topic.md)",
        "docs/rfc/0002-topic.md",
        "[ADR-0002](https://other.invalid/adr/0002-tariffs.md)",
    ],
)
def test_a_link_out_of_the_log_is_not_this_logs_number(link):
    files = {
        ONE: classic(1, f"Superseded by {link}"),
        TWO: classic(2),
        "docs/rfc/0002-topic.md": "",
    }
    read = side(files)
    assert read.graph.successors(read.records[0]) == []
    assert rules(files) == []


@pytest.mark.parametrize(
    ("target", "expected"), [("ADR001-a", []), ("ADR009-a", ["adr-broken-link"])]
)
def test_an_antora_xref_starts_at_the_pages_folder(target, expected):
    files = {
        "modules/guide/pages/adr/ADR001-a.adoc": "= A\n",
        "modules/guide/pages/adr/ADR002-b.adoc": f"= B\n\nSee xref:adr/{target}.adoc[].\n",
    }
    assert rules(files) == expected


def test_a_successor_in_another_log_may_be_linked_in_the_text():
    body = "See [decision 65](../decisions/0065-a.md)."
    old = classic(1, "Superseded by decision 65", body=body)
    assert rules({ONE: old, "docs/decisions/0065-a.md": classic(65)}) == []


def test_a_number_key_is_compared_with_the_file_name():
    assert rules({TWO: record(2, keys="number: 1\n")}) == ["adr-id-mismatch"]


@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        ("20260105-002", []),
        ("20260105-001", ["adr-id-mismatch"]),
        ("20260104-002", ["adr-id-mismatch"]),
    ],
)
def test_a_date_and_sequence_are_compared_with_the_file_name(heading, expected):
    assert rules({"adr/ADR-20260105-002.md": f"# ADR-{heading}: Maps\n"}) == expected


def test_rules_may_be_listed_below_their_label():
    text = (
        "# 1. T\n\n- Enforce:\n  - nothing may import six\n  - nothing may import mock\n- By: us\n"
    )
    [enforced] = side({ONE: text}).records[0].enforces
    assert enforced.text == "- nothing may import six\n  - nothing may import mock"
