"""Every log is guarded by its text, whatever its name and form."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.memory import new_findings, side
from support.samples import CONFIG, STATE, classic, entry, log, path_of, record, table
from support.sandbox import only, raised

LOG = "DECISIONS.md"
LOST, ERASED = ["decision-text-lost"], ["decision-erased"]
CHOICES = [
    "Bake rye only on weekdays, as demand drops later",
    "Grind flour in house to control its protein",
    "Deliver by cargo bike within the ring road",
    "Donate unsold loaves at closing time each night",
]
TOP = "# Decisions\n\nThis file lists our decisions.\n\n"
FORMS = {
    "bullets": ("", "- {choice}.\n"),
    "headings": ("", "## 2026-03-0{day}: {choice}\n\n"),
    "sections": ("", "## 2026-03-0{day}\n\n**Decision:** {choice}.\n\n**Status:** active\n\n"),
    "stamps": ("", "[2026-03-0{day} 08:00:00] - {choice}.\n\n"),
    "lines": ("", "[2026-03-0{day} 08:00:00] - {choice}.\n"),
    "table": ("| Date | Decision |\n|---|---|\n", "| 2026-03-0{day} | {choice} |\n"),
}


def written(choices, form="bullets"):
    head, row = FORMS[form]
    rows = (row.format(choice=choice, day=len(choice) % 9 + 1) for choice in choices)
    return TOP + head + "".join(rows)


def bullets(choices):
    return "".join(f"- {choice}.\n" for choice in choices) + "\n"


def rules(base, head):
    base, head = ({LOG: one} if isinstance(one, str) else one for one in (base, head))
    return sorted(finding.rule.id for finding in new_findings(base, head))


@given(st.sampled_from([*FORMS]), st.sampled_from([*FORMS]), st.sets(st.sampled_from(CHOICES)))
def test_only_what_is_kept_counts_and_not_the_form(old_form, new_form, kept):
    found = rules(written(CHOICES, old_form), written(sorted(kept), new_form))
    assert set(found) == {4: set(), 3: {*LOST}, 2: {*LOST}}.get(len(kept), {*ERASED})


@pytest.mark.parametrize(
    "path",
    [
        "docs/Decision-Log.markdown",
        "decisions.mdwn",
        "memory-bank/decisionLog.md",
        ".gsd/DECISIONS.md",
        "apps/oven/.specs/STATE.md",
        "apps/oven/.specs/project/STATE.md",
        ".planning/PROJECT.md",
    ],
)
def test_deleting_a_log_fails(path):
    assert rules({path: log(bullets(CHOICES))}, {}) == ERASED


@pytest.mark.parametrize(
    "path", ["tests/DECISIONS.md", "Tests/decisions.md", "node_modules/a/DECISIONS.md", "NOTES.md"]
)
def test_other_files_are_free(path):
    assert rules({path: written(CHOICES)}, {}) == []


def test_the_digest_only_warns():
    assert rules({".planning/STATE.md": log(bullets(CHOICES))}, {}) == LOST


def test_the_digest_may_be_trimmed_beside_the_full_log():
    full = {".planning/PROJECT.md": log(bullets(CHOICES[:1]))}
    assert rules({".planning/STATE.md": log(bullets(CHOICES)), **full}, full) == []


@pytest.mark.parametrize("date", ["1 March 2026", "March 1, 2026", "1st Mar 2026", "01/03/2026"])
def test_a_date_in_any_spelling_is_no_decision(date):
    assert rules(f"{TOP}## {date}\n\n{CHOICES[0]}.\n", written(CHOICES[:1])) == []


def test_a_project_may_change_its_goals_and_grade_its_decisions():
    rows = table(f"{CHOICES[0]} | — Pending", columns="Decision | Outcome")
    before = f"# Bakery\n\n## Goals\n\nOpen at six.\n\n## Key Decisions\n\n{rows}"
    after = before.replace("— Pending", "✓ Good").replace("six", "ten")
    assert rules({".planning/PROJECT.md": before}, {".planning/PROJECT.md": after}) == []


def test_the_entries_of_a_nested_state_may_only_be_superseded():
    path, one = "apps/oven/.specs/STATE.md", entry(1, says=CHOICES[0])
    base = {path: log(one, entry(2))}
    assert rules(base, {path: log(one, entry(2, "superseded by AD-003"), entry(3))}) == []
    assert set(rules(base, {path: log(entry(2))})) == {*LOST}


@pytest.mark.parametrize("source", [LOG, STATE])
def test_text_may_move_into_records_or_another_log(source):
    base = {source: log(bullets(f"2026-03-01: {choice}" for choice in CHOICES))}
    records = {path_of(n): record(n, body=choice) for n, choice in enumerate(CHOICES[:2], 1)}
    assert rules(base, {source: log(), "docs/decisions.md": written(CHOICES[2:]), **records}) == []


def test_a_row_may_become_a_section():
    before = table("Grind flour | It is fresher", columns="Decision | Why")
    assert rules(before, "## Grind flour\n\n**Why:** It is fresher.\n") == []


def test_rewording_every_decision_only_warns():
    many = [f"{choice} in branch{n}" for n in range(40) for choice in CHOICES]
    assert rules(written(many), written(text.replace(" in b", " at b") for text in many)) == LOST


def test_one_similar_line_is_no_rewording_of_them_all():
    many = [f"Keep the oven of branch{n} warm overnight" for n in range(20)]
    assert rules(written(many[1:]), written(many[:1])) == ERASED


def test_a_first_paragraph_that_decides_is_no_introduction():
    rest = f"{CHOICES[0]}.\n"
    assert rules(f"# Decisions\n\nEvery entry is append-only.\n\n{rest}", rest) == LOST


def test_a_plural_of_code_survives_a_formatter():
    assert rules("*   Silence `RuntimeWarning`s.\n", "- Silence `RuntimeWarning`s.\n") == []


def test_a_comment_hides_nothing():
    assert rules(written(CHOICES), f"{TOP}<!--\n{bullets(CHOICES)}-->\n") == ERASED


@pytest.mark.parametrize(
    "text",
    [
        "# Decision Log\n\nThis file records decisions.\n\n*\n\n## Decision\n\n*\n\n## Rationale\n",
        "# Decisions\n\n## YYYY-MM-DD: Title\n\n**Why:** [Say why]\n\n_None yet._\n",
        "# Log\n\n## Purpose\n\nSo that we remember.\n\n## 2026-03-01\n\nNone yet - soon.\n",
        "---\nowner: the bakers\n---\n\n# Decisions\n",
        "# Decisions\n\n- [Topic 1](docs/adr/0001-topic.md), on disks\n",
    ],
    ids=["memory-bank", "template", "purpose", "frontmatter", "index"],
)
def test_a_log_with_no_decision_of_its_own_may_go(text):
    records = {path_of(1): classic(1)}
    assert rules({LOG: text, **records}, records) == []


@pytest.mark.parametrize("title", ["Open decisions", "Handoff\n\n### Decisions"])
def test_what_is_meant_to_pass_is_no_erasure(title):
    before = f"## Decisions\n\n## {title}\n\n- {CHOICES[0]}.\n"
    after = before.replace(f"- {CHOICES[0]}.\n", "")
    assert rules({STATE: before}, {STATE: after}) == ["state-text-lost"]


def test_the_main_state_is_erased_unless_an_entry_says_so():
    assert "decision-erased" in rules({STATE: log(bullets(CHOICES))}, {STATE: log()})
    assert "decision-erased" not in rules({STATE: log(bullets(CHOICES), entry(1))}, {STATE: log()})


def numbered(choices, status="Accepted"):
    return "".join(f"## {n}. {text}\n\nStatus: {status}\n\n" for n, text in enumerate(choices, 1))


def test_a_numbered_log_loses_records_and_text():
    before = f"{numbered(CHOICES)}## Later\n\nClose on Mondays.\n"
    assert rules(before, numbered(CHOICES)) == LOST
    assert set(rules(before, "")) == {"adr-removed", *LOST}


def test_a_deleted_copy_is_judged_by_its_text():
    standing = {LOG: numbered(CHOICES, "Deprecated")}
    assert rules({**standing, "old/DECISIONS.md": numbered(CHOICES[:3])}, standing) == []
    fuller = numbered(CHOICES) + "Ask the miller first.\n"
    assert rules({**standing, "old/DECISIONS.md": fuller}, standing) == LOST


def test_a_numbered_log_may_change_its_name_or_form():
    assert rules(numbered(CHOICES), {"decisions.markdown": numbered(CHOICES)}) == []
    rows = [f"{number} | {text}" for number, text in enumerate(CHOICES, 1)]
    assert rules(numbered(CHOICES), table(*rows, columns="# | Decision")) == []
    assert rules(numbered(CHOICES), table(*rows[1:], columns="# | Decision")) == LOST


def test_a_record_that_shrinks_is_erased():
    base = {path_of(1): classic(1, body=". ".join(CHOICES))}
    assert rules(base, {path_of(1): classic(1, body="See the wiki.")}) == ERASED
    assert rules(base, {path_of(1): classic(1, body=". ".join(CHOICES[:2]))}) == ["adr-edited"]


def test_a_log_that_turns_unreadable_fails():
    assert rules({"decisions.mkd": TOP}, {"decisions.mkd": b"\0\1"}) == ["file-unreadable"]


@pytest.mark.parametrize("path", [LOG, path_of(1)])
def test_conflict_markers_fail_unless_they_are_code(path):
    conflict = "\n<<<<<<< ours\nOpen at six.\n=======\nOpen at ten.\n>>>>>>> theirs\n"
    assert rules({}, {path: classic(1, "Proposed") + conflict}) == ["decision-conflict"]
    assert rules({}, {path: f"{classic(1)}\n```{conflict}```\n"}) == []
    assert rules({path: classic(1) + conflict}, {path: f"{classic(1)}{conflict}\n"}) == []


def test_a_new_name_that_is_no_logs_warns(box):
    report = box.review({LOG: written(CHOICES)}, {LOG: None, "NOTES.md": written(CHOICES)})
    assert raised(report) == LOST


@pytest.mark.parametrize("path", ["README.md", "examples/DECISIONS.md"])
def test_text_that_leaves_every_log_is_erased(box, path):
    base = {LOG: written(CHOICES), "README.md": "A bakery.\n"}
    assert raised(box.review(base, {LOG: None, path: written(CHOICES)})) == ERASED


def test_without_the_error_the_warning_stays(box):
    base = {LOG: written(CHOICES), CONFIG: '[rules]\ndecision-erased = "off"\n'}
    assert raised(box.review(base, {LOG: None})) == LOST


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("kept", [[], CHOICES[1:3]], ids=["erased", "trimmed"])
def test_restore_keeps_what_the_change_added(box, form, kept):
    added = "Close on Mondays"
    box.review({LOG: written(CHOICES, form)}, {LOG: written([*kept, added], form)})
    box.data("state", "restore", "--base", "main")
    text = (box.root / LOG).read_text()
    assert [text.count(choice) for choice in [*CHOICES, added]] == [1] * 5
    assert raised(box.report("--base", "main")) == []


def test_restore_brings_the_date_and_status_back_too(box):
    box.review({LOG: written(CHOICES[:2], "sections")}, {LOG: TOP})
    box.data("state", "restore", "--base", "main")
    assert (box.root / LOG).read_text().split() == written(CHOICES[:2], "sections").split()


def test_restore_brings_a_deleted_log_back(box):
    assert only(box.review({LOG: written(CHOICES)}, {LOG: None}))["rule"] == "decision-erased"
    box.data("state", "restore", "--base", "main")
    assert (box.root / LOG).read_text() == written(CHOICES)


@pytest.mark.parametrize("form", FORMS)
def test_search_and_brief_list_each_decision(box, form):
    box.commit({LOG: written(CHOICES, form)})
    [hit] = box.data("search", "flour")
    assert (hit["path"], hit["title"].rstrip(".")) == (LOG, CHOICES[1])
    assert [row["title"].rstrip(".") for row in box.data("brief")["decisions"]] == CHOICES


def test_a_retired_row_is_left_out_of_the_brief(box):
    rows = f"{CHOICES[0]} | superseded", f"{CHOICES[1]} | active"
    box.commit({LOG: table(*rows, columns="Decision | Status")})
    assert [row["title"] for row in box.data("brief")["decisions"]] == [CHOICES[1]]


@pytest.mark.parametrize(
    "form",
    [
        "## Topic{n}\n\n- {choice}\n\n",
        "## Decision\n\n* {choice}\n\n## Rationale\n\n* It pays, {n} times over\n\n",
        "## {choice}\n\n### Problem\n\n- Waste {n}\n\n### Decision\n\n- Do it {n}\n\n",
    ],
    ids=["topics", "memory-bank", "subsections"],
)
def test_headings_that_are_no_decisions_are_not_listed(form):
    text = TOP + "".join(form.format(n=n, choice=choice) for n, choice in enumerate(CHOICES))
    assert [found.title for found in side({LOG: text}).every_decision] == CHOICES
