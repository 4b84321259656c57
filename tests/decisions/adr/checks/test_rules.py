"""The `adr-*` rules, beyond the examples on their pages."""

import pytest
from support.memory import new_findings
from support.samples import classic, path_of, record
from support.sandbox import only, raised

ONE, TWO = path_of(1), path_of(2)


@pytest.mark.parametrize(
    ("text", "rule", "line"),
    [
        (record(1, keys="Status: rejected\n"), "adr-frontmatter", 5),
        (record(1, keys='a: "open\nb: c\n'), "adr-frontmatter", 5),
        (record(1, keys="a: \x01\n"), "adr-frontmatter", 5),
        ("\n+++\ntitle = \n+++\n", "adr-frontmatter", 3),
        ("---\nstatus: accepted\n# T\n", "adr-frontmatter", 1),
        ("title: T\nstatus: accepted\n---\n", "adr-frontmatter", 1),
        ("---\njust words\n---\n", "adr-frontmatter", 2),
        (record(1, "[accepted]"), "adr-status", 4),
        (record(1, "null"), "adr-status", 4),
        (classic(1, "{accepted}"), "adr-status", 7),
        (classic(1, "<!-- fill in -->"), "adr-status", 5),
        ("# T\n\n* Status: proposed | accepted | rejected\n", "adr-status", 3),
        (record(1, title="[a, b]"), "adr-field", 3),
        (record(1, keys="date: 2024-13\n"), "adr-field", 5),
        (record(1, keys="forbid: [core ui]\n"), "adr-field", 5),
        ('+++\ntitle = "T"\nforbid = {a = "b"}\n+++\n', "adr-field", 3),
        ("# T\n\nDate: 20244-01-01\n", "adr-field", 3),
        ("---\nstatus: accepted\n---\n## Context\n", "adr-field", 1),
        (record(1) + "\n## Status\n\nRejected\n", "adr-status-conflict", 17),
        (record(3), "adr-id-mismatch", 2),
    ],
)
def test_a_fault_is_found_at_its_line(text, rule, line):
    assert [(f.rule.id, f.line) for f in new_findings({}, {ONE: text})] == [(rule, line)]


@pytest.mark.parametrize(
    "date",
    ["2024-5-6", "2024-05", "2024-05-06T10:00:00Z", "6 May 2024", "2024-May-06", "YYYY-MM-DD"],
)
def test_other_spellings_of_a_date_pass(date):
    assert new_findings({}, {ONE: record(1, keys=f"date: {date}\n")}) == []


def test_strict_mode(box):
    box.put({ONE: record(1), TWO: record(2, "Accepted", "owner: us\n"), path_of(3): classic(3)})
    found = [
        (f["decision"], f["rule"]) for f in box.report(settings=["adr.strict=true"])["findings"]
    ]
    assert found == [
        ("ADR-0002", "adr-status"),
        ("ADR-0002", "adr-field"),
        *[("ADR-0003", "adr-field")] * 2,
        ("ADR-0003", "adr-status"),
    ]


REPLACED = {ONE: record(1, "superseded"), TWO: record(2, keys="supersedes: 1\n")}
UNRELATED = "# 1. Hire a cook\n\nStatus: Accepted\n\nLunch is served at noon every day.\n"
CHANGES = {
    "new-slug": ({ONE: classic(1)}, {path_of(1, "better"): classic(1)}, []),
    "another-folder": ({ONE: classic(1)}, {"docs/adr/accepted/0001-topic.md": classic(1)}, []),
    "another-format": ({ONE: classic(1)}, {ONE: record(1)}, []),
    "new-date-and-link-target": (
        {ONE: classic(1, body="[a](x)")},
        {ONE: classic(1, body="[a](y)").replace("05-06", "06-07")},
        [],
    ),
    "dropped-forbid": (
        {ONE: record(1, keys="forbid: a -> b\n")},
        {ONE: record(1)},
        ["adr-edited", "decision-weakened"],
    ),
    "number-reused": ({ONE: classic(1)}, {path_of(1, "lunch"): UNRELATED}, ["adr-removed"]),
    "renumbered": (
        {ONE: classic(1)},
        {TWO: classic(2, title="Topic 1", body="We keep 1 replicas.")},
        ["adr-removed"],
    ),
    "id-corrected": ({ONE: record(1).replace("0001", "0003")}, {ONE: record(1)}, []),
    "copy-removed": ({ONE: classic(1), path_of(1, "copy"): classic(1)}, {ONE: classic(1)}, []),
    "blamed-duplicate-changes": (
        {path_of(1, "a"): classic(1), path_of(1, "b"): UNRELATED},
        {path_of(1, "z"): classic(1), path_of(1, "b"): UNRELATED},
        [],
    ),
    "revived": (REPLACED, {ONE: record(1), TWO: record(2)}, ["adr-transition"]),
    "revived-as-its-successor-retires": (
        REPLACED,
        {ONE: record(1), TWO: record(2, "deprecated", "supersedes: 1\n")},
        [],
    ),
    "from-an-unknown-word": ({ONE: classic(1, "Baked")}, {ONE: classic(1, "Rejected")}, []),
    "to-a-typo": ({ONE: record(1)}, {ONE: record(1, "acepted")}, ["adr-status"]),
    "broken-successor": (
        REPLACED,
        {**REPLACED, TWO: REPLACED[TWO].replace("Topic", "a: b")},
        ["adr-frontmatter"],
    ),
    "rejected-successor": (
        {},
        {**REPLACED, TWO: record(2, "rejected", "supersedes: 1\n")},
        ["adr-no-successor"],
    ),
    "superseded-with-a-reason": ({}, {ONE: classic(1, "Superseded\n\nThe vendor closed.")}, []),
    "a-teams-own-word": (
        {},
        {path_of(n): record(n, "baked") for n in (1, 2, 3)},
        ["adr-status-unknown"] * 3,
    ),
}


@pytest.mark.parametrize("name", CHANGES)
def test_a_change(name):
    base, head, expected = CHANGES[name]
    assert [finding.rule.id for finding in new_findings(base, head)] == expected


def test_a_number_that_the_base_gave_out_since(box):
    finding = only(
        box.review(
            {ONE: record(1)},
            {TWO: record(2, title="Mine")},
            {path_of(2, "other"): record(2), path_of(3): record(3)},
        )
    )
    assert "0002-other.md" in finding["message"]
    assert "ADR-0004: `remnic-ci adr renumber --base main`" in finding["hint"]


def test_the_same_record_on_both_sides_is_no_collision(box):
    assert raised(box.review({ONE: record(1)}, {TWO: record(2), "a": ""}, {TWO: record(2)})) == []


def test_a_collision_in_a_log_whose_file_names_have_no_slug(box):
    same = "docs/adr/ADR-2.md"
    assert raised(box.review({}, {same: record(2, title="Mine")}, {same: record(2)})) == [
        "adr-duplicate-id"
    ]


def test_a_fingerprint_survives_a_new_slug_and_tells_two_holders_apart():
    def fingerprints(*paths):
        found = new_findings({}, dict.fromkeys(paths, record(1, "nope")))
        return {finding.fingerprint for finding in found if finding.rule.id == "adr-status"}

    assert fingerprints(ONE) == fingerprints("decisions/0001-other.md")
    assert len(fingerprints(ONE, path_of(1, "twin"), "decisions/0001-other.md")) == 3
