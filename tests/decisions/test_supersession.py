"""Supersession, as teams write it."""

import pytest
from support.memory import new_findings, side
from support.samples import STATE, classic, entry, log, path_of, record


def rules(files):
    return sorted(finding.rule.id for finding in new_findings({}, files))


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
    successors = read.graph.successors(read.records[0])
    assert [successor.id for successor in successors] == ["ADR-0002"]
    assert rules(files) == []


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
    predecessors = read.graph.predecessors(read.records[0])
    assert [predecessor.id for predecessor in predecessors] == ["AD-001", "AD-002"]
    assert rules(files) == []
