"""`state handoff` replaces the snapshot, and nothing else."""

import pytest
from support.samples import STATE, entry, log, pause

PAUSE = ["state", "handoff", "--feature", "search", "--next-step", "Index."]
ABOVE = log(entry(1), handoff="")


def paused(box, text):
    """The file afterwards, with `SNAPSHOT` in place of what the command wrote."""
    snapshot = box.put({STATE: text}).data(*PAUSE)["text"]
    return box.text(STATE).replace(snapshot, "SNAPSHOT\n")


SPARED = {
    "chapter": "# Glossary\n\nA stream is a tenant's events.\n\n### Tenant\n\nA customer.\n",
    "underlined-chapter": "Glossary\n========\n\nA term.\n",
    "section": "## Notes\n\nKeep  me. \n",
    "html-chapter": "<h2>Glossary</h2>\n\nA term.\n",
    "end-of-a-wrapper": "</details>\n",
    "rule": "---\n\n## Notes\n",
    "link": "[spec]: docs/spec.md\n",
    "links": "[a]: a.md\n[b]: <my notes.md> 'Notes'\n",
    "wrapped-link": '[spec]:\n  https://example.invalid/spec\n  "The spec"\n',
    "footnote": "[^1]: Measured in May,\non two cores.\n\n    And again in June.\n",
    "footnote-with-markup": "[^1]: See\n[the spec](a.md),\n**twice**, at\n<a@b.invalid>.\n",
    "quoted-link": "> [spec]: docs/spec.md\n",
    "escapes-in-a-link": '[a\\]b]: a.md "The \\"old\\" one"\n',
    "wrapped-label": "[the long\nspec]: docs/spec.md\n",
    "link-as-a-comment": "[//]: # (Keep this (all of it) short)\n",
    "abbreviation": "*[API]: Application programming interface\n",
    "capital-html-chapter": "<H1>Glossary</H1>\n\nA term.\n",
    "comment": "<!-- markdownlint-enable\n\nMD013 -->\n",
    "decisions-made-meanwhile": "### Decisions of this session\n\n- Store cents.\n",
}


@pytest.mark.parametrize("name", SPARED)
def test_what_follows_the_snapshot_stays(box, name):
    below = f"\n{SPARED[name]}"
    assert paused(box, ABOVE + pause() + below) == f"{ABOVE}SNAPSHOT\n{below}"


@pytest.mark.parametrize("definition", ["[spec]: {{ site.url }}/spec\n", "- [Spec]: spec.md\n"])
def test_a_loose_definition_stays_if_the_log_uses_it(box, definition):
    above = log(entry(1, says="Follow [the spec][spec]."), handoff="")
    assert paused(box, f"{above}{pause()}\n{definition}") == f"{above}SNAPSHOT\n\n{definition}"


def test_a_definition_within_the_snapshot_ends_up_below_it(box):
    text = f"{ABOVE}{pause()}[spec]: spec.md\n\nAn old remark.\n"
    assert paused(box, text) == f"{ABOVE}SNAPSHOT\n\n[spec]: spec.md\n\nAn old remark.\n"


def test_a_comment_that_introduces_the_snapshot_stays_above_it(box):
    advice = "<!-- Keep it short. -->\n\n"
    assert paused(box, ABOVE + advice + pause()) == f"{ABOVE}{advice}SNAPSHOT\n"


@pytest.mark.parametrize(
    "old",
    [
        "### 2026-01-02\n\nOne.\n\n### 2026-01-03\n\nTwo.\n",
        "```sh\n# not a heading\n[a]: b\n```\n",
        "[WIP]: half of the mapper is written\n",
        "<details>\n\nOlder.\n\n</details>\n",
    ],
    ids=["stacked", "code", "no-definition", "own-wrapper"],
)
def test_the_rest_of_the_section_is_the_snapshot(box, old):
    assert paused(box, ABOVE + old) == f"{ABOVE}SNAPSHOT\n"


def test_a_second_pause_changes_nothing_around_the_snapshot(box):
    once = paused(box, f"{ABOVE}<!-- a -->\n{pause()}\n[a]: a.md\n\n<!-- b -->\n# End")
    assert paused(box, box.text(STATE)) == once


@pytest.mark.parametrize("text", ["# State\n\n- [x] Import\n", "# State\n\n- [x] Import"])
def test_a_file_that_never_had_a_log_gains_the_section(box, text):
    assert paused(box, text) == "# State\n\n- [x] Import\n\n## Handoff\n\nSNAPSHOT\n"


def test_a_file_that_lost_its_log_is_refused(box):
    box.commit({STATE: log(entry(1))})
    assert "state restore" in box.put({STATE: f"## Handoff\n\n{pause()}"}).refusal(*PAUSE)


def test_replacing_a_diary_is_pointed_out(box):
    told = box.put({STATE: ABOVE + "- A day's work.\n" * 42}).cli(*PAUSE).err
    assert "had 42 lines. `remnic-ci undo` brings it back" in told


BESIDE = {
    "subsection": "### Lessons learned\n\n- Retries hide slow queries.\n- Next: measure them.\n",
    "footer": "---\n\n_The billing team keeps this file._\n",
    "field-in-a-footer": "---\n\nBranch: main is protected.\n",
    "paragraph": "Ask Ana before deploying.\n",
    "code": "```sh\nmake resume\nBranch: main\n```\n",
    "table": "| Risk | Owner |\n|---|---|\n| Drift | Ana |\n",
    "under-a-note": "- Risks\n  - Next: a slow index\n",
}


@pytest.mark.parametrize("name", BESIDE)
def test_what_stands_beside_the_fields_stays(box, name):
    kept = BESIDE[name]
    assert paused(box, f"{ABOVE}{pause()}\n{kept}") == f"{ABOVE}SNAPSHOT\n\n{kept}"


def test_a_note_above_the_fields_stays_above(box):
    above = f"{ABOVE}Read me first.\n\n"
    assert paused(box, above + pause()) == f"{above}SNAPSHOT\n"


@pytest.mark.parametrize(
    "old",
    [
        "- **Feature**: a\n- **Completed**:\n  - T1\n\n  - T2\n- **Branch**: main\n",
        "**Feature**: a\n\n**Next steps**:\n- One.\n- Two.\n",
        "**Next step**: Write the mapper and\nthen the tests.\n",
        "| Field | Value |\n|---|---|\n| Feature | a |\n| Branch | main |\n",
        f"### 2026-01-03\n\n{pause()}\n### 2026-01-02\n\n{pause()}",
        f"{pause()}\n---\n\n{pause()}",
    ],
    ids=["nested", "listed", "wrapped", "table", "stacked", "ruled-off"],
)
def test_fields_go_with_all_that_is_theirs(box, old):
    assert paused(box, ABOVE + old) == f"{ABOVE}SNAPSHOT\n"


def test_a_table_keeps_the_rows_that_are_no_fields(box):
    header, kept = "| Field | Value |\n|---|---|\n", "| Owner | Ana |\n"
    old = f"{header}| Feature | a |\n{kept}| Branch | main |\n"
    assert paused(box, ABOVE + old) == f"{ABOVE}SNAPSHOT\n\n{header}{kept}"
