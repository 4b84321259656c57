"""No loss of a record, or of its words, passes unseen."""

import pytest
from support.memory import new_findings
from support.samples import CONFIG, classic, path_of, record
from support.sandbox import only, raised

ONE, TWO, THREE = path_of(1), path_of(2), path_of(3)
LINK = "[2. Topic 2](0002-topic.md)"


def rules(old, new):
    found = new_findings({ONE: old, TWO: classic(2)}, {ONE: new, TWO: classic(2)})
    return [finding.rule.id for finding in found]


@pytest.mark.parametrize("status", ["Deprecated", "Rejected", "Superseded by 2", "Baked", "{x}"])
def test_every_record_but_a_proposal_is_protected(status):
    assert rules(classic(1, status), classic(1, status, body="We keep none.")) == ["adr-edited"]


def test_a_record_with_no_status_is_protected():
    assert rules("# 1. T\n\nKeep it.\n", "# 1. T\n\nDrop it.\n") == ["adr-edited"]


@pytest.mark.parametrize(
    "below",
    [
        "\n\nOnly for the EU.",
        "\nOnly for the EU.",
        "\n- Exception: cards",
        "\n\nUpdated: S3 is ruled out.",
        "\n\nReplaced the queue with cron.",
        " on 6 May 2024 by the architecture review board\nEU only",
        "\n\n_Open questions remain._",
    ],
)
@pytest.mark.parametrize("direction", [1, -1], ids=["added", "removed"])
def test_what_stands_below_the_status_line_is_protected(below, direction):
    versions = [classic(1), classic(1, f"Accepted{below}")][::direction]
    assert rules(*versions) == ["adr-edited"]


def test_a_line_below_the_date_is_protected():
    assert rules(classic(1), classic(1).replace("05-06", "05-06\nEU only")) == ["adr-edited"]


def test_a_line_below_a_labelled_status_is_protected():
    assert rules("# T\n\nStatus: Accepted\nEU only\n", "# T\n\nStatus: Accepted\n") == [
        "adr-edited"
    ]


@pytest.mark.parametrize(
    "status",
    [
        "Accepted on 6 May, by the whole team",
        f"Accepted\n\nAmended by {LINK}",
        "Accepted\nClarified by ADR 2",
        f"Accepted\n\nCaused by {LINK}",
        f"~~Accepted~~\n\nSuperseded by {LINK}",
        f"Superseded by {LINK}, because the vendor has closed\nits last depot",
        "- 2024-05-06 accepted\n- 2025-01-01 deprecated",
        "Accepted\n\nLast updated: 2025-01-01",
    ],
)
def test_the_status_line_and_link_lines_are_free(status):
    assert rules(classic(1), classic(1, status)) == []


def test_a_section_of_links_is_free():
    assert rules(classic(1), classic(1) + f"\n## Links\n\n* Refined by {LINK}\n") == []


def test_adopting_a_rule_is_no_edit():
    adopted = classic(1).replace("Date:", "Enforce: `nothing may import six`\n\nDate:")
    assert "adr-edited" not in rules(classic(1), adopted)


def test_filling_in_the_status_takes_its_guidance_away():
    assert rules(classic(1, "> Accepted or Rejected\n>\n> Pick one."), classic(1)) == []


def test_joining_the_header_lines_changes_nothing():
    header = "# 1. T\n\nDeciders: us{0}Date: 2024-05-06{0}Status: Accepted{0}Area: disks\n"
    assert rules(header.format("\n"), header.format(" ")) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Use 2 * a + 2 * b.", "Use 2 *a + 2* b."),
        ("See\n#282 for more.", "See\n# 282 for more."),
        ("```\n$ make\n```", "```\nmake\n```"),
    ],
)
def test_markdownlints_repairs_are_no_edit(old, new):
    assert rules(classic(1, body=old), classic(1, body=new)) == []


def test_a_lost_asterisk_is_an_edit():
    assert rules(classic(1, body="Use 2 * a."), classic(1, body="Use 2 a.")) == ["adr-edited"]


def test_brackets_in_code_are_words():
    assert rules(classic(1, body="A `str[]`."), classic(1, body="A `str`.")) == ["adr-edited"]


BROKEN = record(1, title="a: b")


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (record(1, "acepted"), record(1, "nonsense"), ["adr-status"]),
        (classic(1, "Baked"), classic(1, "Dropped"), ["adr-status-unknown"]),
        (record(1, keys="date: 2024-13\n"), record(1, keys="date: 2024-14\n"), ["adr-field"]),
        (classic(8, title="T", body="B"), classic(9, title="T", body="B"), ["adr-id-mismatch"]),
        (BROKEN, BROKEN.replace("We keep", "We drop"), ["adr-edited"]),
        (BROKEN, BROKEN.replace("accepted", "proposed"), ["adr-transition"]),
        (BROKEN, record(1, title='"a: b"', body="None."), ["adr-edited"]),
        (BROKEN, record(1, title='"a: b"'), []),
    ],
)
def test_an_old_finding_hides_no_new_damage(old, new, expected):
    assert rules(old, new) == expected


LOG = {ONE: classic(1), TWO: classic(2), THREE: classic(3)}


def moved(*paths):
    new = {path.replace("/adr/", "/rulings/"): LOG[path] for path in paths}
    return dict.fromkeys(paths) | new


def test_a_log_that_moves_out_of_sight_names_the_setting(box):
    finding = only(box.review(LOG, moved(*LOG)))
    assert finding["message"] == "This change takes 3 records in `docs/rulings` out of the check."
    assert '`adr.dirs = ["docs/rulings"]`' in finding["hint"]


def test_a_record_dropped_on_the_way_is_removed(box):
    report = box.review(LOG, moved(ONE, TWO) | {THREE: None})
    assert sorted(raised(report)) == ["adr-removed", "config-loosened"]


def test_one_record_that_leaves_alone_is_removed(box):
    assert raised(box.review(LOG, moved(ONE))) == ["adr-removed"]


@pytest.mark.parametrize("now", [None, "elsewhere\n"])
def test_a_changed_adr_dir_is_a_loosening(box, now):
    base = {".adr-dir": "why\n", "why/0001-a.md": classic(1)}
    assert raised(box.review(base, {".adr-dir": now})) == ["config-loosened"]


def test_a_record_with_no_number_leaves_with_its_status(box):
    text = "# Tyres\n\n{}We buy them in autumn, four at a time.\n"
    base = {ONE: classic(1), "docs/adr/tyres.md": text.format("Status: Accepted\n\n")}
    assert raised(box.review(base, {"docs/adr/tyres.md": text.format("")})) == ["config-loosened"]


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ('statuses.baked = "accepted"', "", ["config-loosened"]),
        ("", 'statuses.approved = "proposed"', ["config-loosened"]),
        ("", 'statuses.baked = "proposed"', ["config-loosened"]),
        ('default-status = "accepted"', "", ["config-loosened"]),
        ("", 'statuses.baked = "accepted"', []),
        ('statuses.living = "accepted"', "", []),
    ],
)
def test_a_change_of_what_statuses_mean(box, before, after, expected):
    report = box.review({CONFIG: f"[adr]\n{before}\n"}, {CONFIG: f"[adr]\n{after}\n"})
    assert raised(report) == expected
