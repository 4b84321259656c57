"""Decisions that are linked to a change by their words."""

import pytest
from support.samples import path_of, record

SUBJECTS = {
    "Drain the outbox in batches": "A relay drains the outbox table, a batch at a time.",
    "Hash passwords with a salt": "Each password is salted, and its hash is stored.",
    "Shard by tenant": "One shard holds all rows of a tenant.",
    "Throttle at the gateway": "The gateway counts tokens in a bucket.",
    "Sign downloads": "A download link carries a signature that expires.",
    "Back up nightly": "Snapshots go to cold storage.",
    "Flag features": "A flag hides unfinished work.",
    "Trace requests": "A span covers each hop.",
    "Round prices once": "Prices are rounded at checkout.",
    "Archive invoices": "Invoices are kept for ten years.",
}
LOG = {
    path_of(number): record(number, title=title, body=body)
    for number, (title, body) in enumerate(SUBJECTS.items(), 1)
}
RELAY = "class OutboxRelay:\n    def drain(self, batches): ...\n"


def links(report):
    return [(found["id"], found["via"]) for found in report["governing"]]


def test_the_same_subject_is_a_guess_in_one_line(box):
    report = box.review(LOG | {"a.py": "", "b.py": ""}, {"a.py": RELAY, "b.py": "SIDES = 6\n"})
    [link] = report["governing"]
    assert (link["id"], link["via"], link["files"]) == ("ADR-0001", "similar", ["a.py"])
    assert link["reason"] == "also speaks of `drain`, `outbox`, `batches`"
    assert report["news"] is False
    comment = box.text("remnic-report/report.md")
    [line] = [line for line in comment.splitlines() if "ADR-0001" in line]
    assert line.startswith("Perhaps related")
    assert link["reason"] in line
    assert "govern" not in comment


@pytest.mark.parametrize(
    ("base", "head"),
    [
        ({"a.py": RELAY}, {"a.py": RELAY + "SIDES = 6\n"}),
        ({}, {"outbox.md": RELAY}),
        ({}, {"docs/outbox.html": RELAY}),
        ({}, {"poetry.lock": RELAY}),
        ({path_of(10): record(10, "rejected")}, {"a.py": RELAY}),
    ],
    ids=["unchanged-lines", "document", "manual", "lock-file", "short-log"],
)
def test_what_gives_no_guess(box, base, head):
    assert links(box.review(LOG | base, head)) == []


def test_removed_lines_count(box):
    assert links(box.review(LOG | {"a.py": RELAY}, {"a.py": None})) == [("ADR-0001", "similar")]


def test_a_long_generated_file_does_not_drown_the_rest(box):
    head = {"a.py": RELAY, "rows.js": "tenant shard price invoice span flag\n" * 2000}
    assert links(box.review(LOG, head))[0] == ("ADR-0001", "similar")


def test_a_citation_counts_only_if_the_change_is_on_its_subject(box):
    header = "# ADR-0001, ADR-0005\n"
    report = box.review(LOG | {"a.py": header}, {"a.py": header + RELAY})
    assert links(report) == [("ADR-0001", "citation")]


def test_why_takes_the_text_of_the_file_and_points_out_the_rest(box):
    box.put(LOG | {"a.py": f"# ADR-0005\n{RELAY}"})
    assert [(found["id"], found["via"]) for found in box.data("why", "a.py")] == [
        ("ADR-0001", "similar")
    ]
    assert "Also cited, or naming it: ADR-0005." in box.cli("why", "a.py").err


def test_why_takes_the_name_of_a_file_that_is_yet_to_be(box):
    assert [found["id"] for found in box.put(LOG).data("why", "outbox_relay.py")] == ["ADR-0001"]
