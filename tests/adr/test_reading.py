"""Finding records and reading their statuses and links, as teams write them."""

import pytest
from support.memory import new_findings, side
from support.samples import STATE, classic, entry, log, path_of, record

from remnic_ci.decisions.statuses import read_status


def rules(files):
    return sorted(finding.rule.id for finding in new_findings({}, files))


@pytest.mark.parametrize(
    ("status", "spellings"),
    [
        (
            "proposed",
            [
                "WIP",
                "Under review",
                "🚧 _Draft_",
                "pendente",
                "Proposée",
                "Entwurf",
                "提议",
                "Not implemented",
            ],
        ),
        (
            "accepted",
            [
                "2024-05-06: DONE",
                "May 6, 2024 - approved",
                "Implementada",
                "Acceptée",
                "已通过",
                "部分取代",
                "Partially superseded by 9",
                "Superseded in part",
                "active; the paths superseded by AD-040",
            ],
        ),
        (
            "superseded",
            [
                "Superceded by 3",
                "~~Accepted~~ Replaced",
                "Substituída",
                "ersetzt",
                "已被 ADR-3 取代",
                ":x: superseded",
            ],
        ),
        ("rejected", ["[Declined](a.md)", "Withdrawn", "Rechazado", "Status: rejected"]),
        ("deprecated", ["Obsolète", "Reverted", "已弃用"]),
        (None, ["", "acepted", "no", "shipped", "partially", "其他"]),
    ],
)
def test_the_leading_words_decide(status, spellings):
    assert {read_status(text).status for text in spellings} == {status}


REJECTED = {
    "toml.md": '+++\ntitle = "T"\nstatus = "rejected"\ndate = 2024-05-06\n[extra]\na = 1\n+++\n',
    "key-case.md": "---\nTitle: T\nSTATUS: >\n  Rejected\nsupersedes: ~\n---\n",
    "comment-first.md": "<!-- licence -->\n---\ntitle: T\nstatus: rejected\n---\n",
    "opening-rule.md": "---\n# T\n\nWords.\n\n---\n\n## Status\nRejected\n",
    "shared-line.md": "# T\n\n**Date:** 2024-05-06 | **Status:** Rejected | **By:** us\n",
    "value-below.md": "# T\n\n**Status**\n\nRejected\n",
    "in-heading.md": "# T\n\n## Status: Rejected\n",
    "subheading.md": "# T\n\n## Status\n\n### Rejected\n",
    "guidance.md": "# T\n\n## Status\n\n> One of proposed or accepted.\n\nRejected\n",
    "quoted.md": "# T\n\n## Status\n\n> Rejected\n",
    "ticked.md": "# T\n\n## Status\n\n- [ ] Accepted\n- [x] Rejected\n",
    "history.md": "# T\n\n## 状态\n\n2024-01-01 提议\n\n2024-02-01 拒绝\n",
    "labelled-in-section.md": "# T\n\n## Status\n\n- Date: 2024-05-06\n- Status: rejected\n",
    "metadata.md": "# T\n\n## Metadata\n\n| Status | Rejected |\n|--|--|\n| Owner | us |\n",
    "above-a-rule.md": "T\n===\n\n**Status**: rejected\n---\n",
    "late-section.md": "# T\n\n## Option A\n\n### Status\n\nAccepted\n\n## Status\n\nRejected\n",
    "inline-comment.md": "# T\n\nSee `<!--` <!-- x\nStatus: accepted -->\n\nStatus: rejected\n",
    "attribute.adoc": "= T\n:status: rejected\n// :status: accepted\n\n----\n== Status\n----\n",
    "field.rst": (
        "====\nT\n====\n\n.. Status: accepted\n\n:Status: Rejected\n\nExample::\n\n"
        "   Status: accepted\n"
    ),
}


@pytest.mark.parametrize("name", REJECTED)
def test_where_a_status_can_stand(name):
    files = {f"docs/adr/0001-{name}": REJECTED[name]}
    assert ([r.status for r in side(files).records], rules(files)) == (["rejected"], [])


def test_which_files_are_records_and_their_ids():
    records = {
        "Docs/ADRs/007_x.md": "ADR-007",
        "a/decisions/adr007-x.mdx": "ADR-007",
        "b/decisions/ADR-7.rst": "ADR-7",
        "b/decisions/API-0007-x.md": "API-0007",
        "b/decisions/20240219-x.md": "20240219-x",
        "b/decisions/2021-06-07_001-x.md": "ADR-001",
        "b/decisions/008-x/index.md": "ADR-008",
        "b/decisions/0012-use-a-template-engine.md": "ADR-0012",
        "notes/adr-001-x.md": "ADR-001",
        "notes/adr-002-x.md": "ADR-002",
        "why/0001-x.md": "ADR-0001",
    }
    others = [
        "b/decisions/README.md",
        "b/decisions/0000-template.md",
        "b/decisions/phase-2-plan.md",
        "b/decisions/ADR-7.fr.rst",
        "notes/01-intro.md",
        "solo/adr-001-x.md",
        "examples/adr/0001-x.md",
        "vendor/adr/0001-x.md",
        "b/decisions/_templates/0001-x.md",
    ]
    files = dict.fromkeys([*records, *others], "# T\n") | {
        ".adr-dir": "why\n",
        "why/named.md": "---\nid: X\ntitle: T\n---\n",
    }
    assert {r.path: r.id for r in side(files).records} == records | {"why/named.md": "X"}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            classic(1, "Superseded"),
            classic(2, "Accepted by the team and supersedes ADR 1, because we only need one."),
        ),
        (classic(1, "Superseded by [2. Now replaces ADR 9](0002-topic.md)"), classic(2)),
        (classic(1, "Superseded by ADR 2"), classic(2)),
        (classic(1, "Superseded (never built) by [the next](/adr/2)"), classic(2)),
        (classic(1, "Superseded by https://x.invalid/0002-topic.md"), classic(2)),
        (classic(1, "Substituída pela ADR-0002"), classic(2)),
        (classic(1, "已被 ADR-2 取代"), classic(2)),
        (classic(1, "Superseded"), classic(2) + "\n## Links\n\n* Supersedes [x](0001-topic.md)\n"),
        (
            classic(1, "Superseded"),
            "# T\n\n| Status | Accepted |\n|-|-|\n| Supersedes | 0001-topic.md |\n",
        ),
        (
            record(1, "superseded", "supersededBy: [ADR-0002]\n"),
            record(2, keys="supersedes: N/A\n"),
        ),
    ],
)
def test_ways_to_state_supersession(old, new):
    files = {path_of(1): old, path_of(2): new}
    read = side(files)
    assert ([d.id for d in read.graph.successors(read.records[0])], rules(files)) == (
        ["ADR-0002"],
        [],
    )


@pytest.mark.parametrize(
    "status",
    [
        "Accepted. Supersedes ADR 1 for new services.",
        "Accepted. Partially supersedes [1](0001-topic.md).",
        "Accepted. Supersedes ADR 1's retry rule.",
        "Accepted. Replaces 1 legacy service.",
        "Accepted. Replaces 9 Lambda functions, superseded 2024.",
        "Accepted. Does not supersede ADR 1.",
        "Accepted. Replaces JIRA-1 and v1.2.",
        "Accepted. See ADR 9, which supersedes ADR 1.",
    ],
)
def test_prose_that_retires_nothing(status):
    assert rules({path_of(1): classic(1), path_of(2): classic(2, status)}) == []


def test_numbering_is_per_folder_and_prefix_and_status_folders_share_it():
    apart = {"adr/ui/0001-a.md": "# A", "adr/db/0001-b.md": "# B", "adr/db/API-0001-c.md": "# C"}
    assert rules(apart) == []
    assert rules({"adr/accepted/0001-a.md": "# A", "adr/proposed/0001-b.md": "# B"}) == [
        "adr-duplicate-id"
    ]


def test_a_bare_number_never_leaves_its_log():
    assert rules(
        {"a/adr/0001-x.md": classic(1), "b/adr/0002-x.md": classic(2, "Accepted, supersedes 1")}
    ) == ["adr-unknown-target"]


def test_both_logs_share_one_graph():
    files = {
        path_of(1): record(1, keys="supersedes: AD-002\n"),
        STATE: log(entry(1, "superseded by ADR-0001"), entry(2, "superseded")),
    }
    read = side(files)
    assert ([d.id for d in read.graph.predecessors(read.records[0])], rules(files)) == (
        ["AD-001", "AD-002"],
        [],
    )
