"""Citations and mentions in a change, and new references that name nothing."""

import pytest
from support.samples import path_of, record

ARTIFACTS = "remnic-report"


def links(report):
    return [(found["id"], found["via"], found["files"]) for found in report["governing"]]


def referring(*references):
    return {path_of(1): record(1, keys=f"entityRefs: {list(references)}\n")}


def reference_notes(report):
    return [note for note in report["notes"] if "existing path" in note]


def test_a_changed_file_that_cites_a_decision_is_governed_by_it(box):
    report = box.review({path_of(1): record(1), "a.py": "# ADR-1"}, {"a.py": "# ADR-1\nx = 1"})
    assert links(report) == [("ADR-0001", "citation", ["a.py"])]


def test_what_a_document_or_a_manifest_cites_is_no_link(box):
    records = {path_of(number): record(number) for number in (1, 2, 3)}
    manifest = '[project]\nname = "shop" # ADR-3\n'
    report = box.review(
        records, {"plan.md": "ADR-1", "z.py": "# ADR-2", "pyproject.toml": manifest}
    )
    assert links(report) == [("ADR-0002", "citation", ["z.py"])]


@pytest.mark.parametrize("before", [None, record(1, "proposed")], ids=["added", "edited"])
def test_a_change_is_not_governed_by_its_own_decision(box, before):
    base = {path_of(1): before} if before else {}
    assert links(box.review(base, {path_of(1): record(1), "a.py": "# ADR-1"})) == []


def test_a_moved_file_is_governed_by_what_names_its_old_path(box):
    base = {path_of(1): record(1, body="See `a.py`."), "a.py": "x = 1\n"}
    report = box.review(base, {"a.py": None, "b.py": "x = 1\n"})
    assert links(report) == [("ADR-0001", "mention", ["a.py"])]


def test_a_removed_file_is_governed_by_what_it_cited(box):
    report = box.review({path_of(1): record(1), "a.py": "# ADR-1"}, {"a.py": None})
    assert links(report) == [("ADR-0001", "citation", ["a.py"])]


def test_a_citation_that_the_change_deletes_still_governs_it(box):
    report = box.review({path_of(1): record(1), "a.py": "# ADR-1\nx = 1"}, {"a.py": "x = 2"})
    assert links(report) == [("ADR-0001", "citation", ["a.py"])]


def test_a_changed_file_that_a_decision_names_is_governed_by_it(box):
    report = box.review({path_of(1): record(1, body="See `a.py`."), "a.py": ""}, {"a.py": "x"})
    assert links(report) == [("ADR-0001", "mention", ["a.py"])]


def test_a_new_record_is_not_governed_by_those_it_cites(box):
    report = box.review({path_of(1): record(1)}, {path_of(2): record(2, body="As ADR-0001.")})
    assert links(report) == []


def test_at_most_three_links_are_inferred(box):
    records = {path_of(number): record(number) for number in range(1, 8)}
    box.review(records, {"a.py": "# ADR-1/2/3/4/5/6/7"})
    assert box.text(f"{ARTIFACTS}/report.md").count("cited in `a.py`") == 3


def test_a_change_too_large_to_read_says_so(box, monkeypatch):
    monkeypatch.setattr("remnic_ci.review.governing.changed_files._MOST_FILES_READ", 1)
    report = box.review({path_of(1): record(1)}, {"a.py": "", "b.py": "# ADR-1"})
    assert any(note.startswith("Only the first 1 of 2 changed files") for note in report["notes"])


@pytest.mark.parametrize(
    ("written", "nearest"),
    [
        ("src/pya/tax.py", "src/pay/tax.py"),
        ("src/Pay/Tax.py", "src/pay/tax.py"),
        ("pay/tax.py", "src/pay/tax.py"),
        ("src/pya/*.py", "src/pay"),
        ("src/pay/toll.py", "src/pay"),
    ],
)
def test_a_new_reference_that_names_nothing_gets_the_nearest_path(box, written, nearest):
    report = box.review({"src/pay/tax.py": ""}, referring(written))
    note = f"ADR-0001: `{written}` names no existing path. The nearest is `{nearest}`."
    assert reference_notes(report) == [note]


@pytest.mark.parametrize(
    "written", ["src/pay/", "src/**/*.py", "src/pay/tax.py#rate", "checkout", "https://x.invalid/a"]
)
def test_a_path_that_exists_or_a_plain_word_gets_no_note(box, written):
    assert reference_notes(box.review({"src/pay/tax.py": ""}, referring(written))) == []


def test_an_old_reference_gets_no_note(box):
    assert reference_notes(box.review(referring("gone/a.py"), {"b.py": ""})) == []


def test_many_such_references_are_counted(box):
    report = box.review({}, referring(*(f"gone/{number}.py" for number in range(12))))
    assert reference_notes(report)[-1] == "No existing path was found for 2 other new references."


def test_the_page_of_decisions_has_links_dates_and_rules(box):
    keys = 'date: 2024-05-06\nforbid: ["core -> ui"]\n'
    box.put({path_of(1, "a b"): record(1, keys=keys)}).report("--out", "build/out")
    page = box.text("build/out/decisions.md")
    assert "| [ADR-0001](../../docs/adr/0001-a%20b.md) | Topic 1 | accepted | 2024-05-06 |" in page
    assert "- ADR-0001\n  - `core must not import ui at runtime`" in page


@pytest.mark.parametrize(("keys", "writes"), [("", []), ("entityRefs: [a.py]\n", ["POST"])])
def test_only_a_declared_link_creates_a_comment(box, jobs, github, keys, writes):
    box.fork({path_of(1): record(1, keys=keys), "a.py": "# ADR-1"}, {"a.py": "# ADR-1\nx = 1"})
    jobs.pull_request()
    assert "ADR-0001" in jobs.summary
    assert github.writes == writes
