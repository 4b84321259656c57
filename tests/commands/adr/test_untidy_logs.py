"""The writers in logs with an index, a template, rules, or an unusual form."""

import datetime
import shlex

import pytest
from support.samples import NEW_RECORD, classic, path_of, record
from support.sandbox import raised

ONE, TWO = path_of(1), path_of(2)
README = "docs/adr/README.md"
INDEX = "- [Topic 1](0001-topic.md) (accepted)\n- [Topic 2](0002-topic.md) (proposed)\n"
INDEXED = {ONE: classic(1), TWO: classic(2, "Proposed"), README: INDEX}
TODAY = datetime.date.today()
FORMS = {
    "yaml": {ONE: record(1)},
    "toml": {ONE: '+++\ntitle = "T"\nstatus = "accepted"\n+++\n'},
    "adr-tools": {ONE: classic(1)},
    "bullets": {ONE: "# T\n\n* Status: accepted\n"},
    "table": {ONE: "# T\n\n| Status | Date |\n|-|-|\n| Accepted | 2024-05-06 |\n"},
    "asciidoc": {"docs/adr/0001-topic.adoc": "= T\n:status: accepted\n"},
    "rst": {"docs/adr/0001-topic.rst": "T\n====\n\n:Status: Accepted\n"},
    "single-file": {
        "DECISIONS.md": "## 1. A\n\n- **Status**: Accepted\n\n## 2. B\n\n- **Status**: Accepted\n"
    },
}
RULES = ["* must not import @scope/ui#x", "layers src/{a,b} > src/c_d_ | src/*/e"]


def statuses(box):
    return [found["status"] for found in box.data("adr", "list", "--all")]


def written(box, *arguments):
    return box.data("adr", "record", *NEW_RECORD, *arguments)


@pytest.mark.parametrize("form", FORMS)
def test_rules_read_back_in_every_form(box, form):
    box.put(FORMS[form])
    new = written(box, "--enforce", RULES[0], "--enforce", RULES[1])
    assert box.data("adr", "get", new["id"])["rules"] == RULES


def test_a_rule_that_could_never_work_is_refused(box):
    assert "is not a rule" in box.refusal(
        "adr", "record", *NEW_RECORD, "--enforce", "be nice", code=2
    )


RULED = {ONE: record(1, keys='enforce: ["nothing may import six"]\nentityRefs: [docs]\n')}


def test_supersede_says_what_ends(box):
    box.put(RULED)
    said = box.cli("adr", "supersede", "1", *NEW_RECORD).err
    assert "the rule `nothing may import six`; the reference `docs`" in said


def test_supersede_can_keep_the_rules(box):
    box.put(RULED)
    box.data("adr", "supersede", "1", *NEW_RECORD, "--keep-rules")
    assert box.data("adr", "get", "2")["rules"] == ["nothing may import six"]


def test_accepting_a_successor_says_which_rules_end(box):
    box.put(RULED | {TWO: record(2, "proposed", "supersedes: 1\n")})
    assert "`nothing may import six` ends with ADR-0001" in box.cli("adr", "accept", "2").err


def test_keep_rules_needs_a_predecessor(box):
    assert "--supersedes" in box.refusal("adr", "record", *NEW_RECORD, "--keep-rules", code=2)


def test_a_mistyped_reference_is_pointed_out(box):
    box.put({"src/pay/tax.py": ""})
    assert (
        "`src/pay/tax.py`" in box.cli("adr", "record", *NEW_RECORD, "--ref", "src/pya/tax.py").err
    )


@pytest.mark.parametrize(
    "files",
    [{ONE: record(1), TWO: record(2)}, {ONE: classic(1), TWO: classic(2)}, FORMS["single-file"]],
    ids=["frontmatter", "adr-tools", "single-file"],
)
def test_one_record_supersedes_two(box, files):
    box.put(files)
    written(box, "--status", "accepted", "--supersedes", "1", "--supersedes", "2")
    assert statuses(box) == ["superseded", "superseded", "accepted"]
    assert raised(box.report()) == []


@pytest.mark.parametrize(
    ("status", "kept"),
    [
        ("Shipped to the EU only", "Was: Shipped to the EU only"),
        ("![x](https://b.example/badge/ADR/accepted/green)", "Was: ![x]"),
        ("- [ ] Proposed\n- [x] Accepted\n- [ ] Rejected", "- [x] Deprecated (Gone.)"),
        ("Proposed | **Accepted** | Rejected", "## Status\n\nDeprecated (Gone.)\n"),
    ],
)
def test_retiring_a_record_with_an_unusual_status(box, status, kept):
    box.commit({ONE: classic(1, status)})
    box.data("adr", "deprecate", "1", "--reason", "Gone.")
    assert kept in box.text(ONE)
    assert raised(box.report("--base", "HEAD")) == []


def test_retiring_a_record_whose_status_is_a_lone_badge(box):
    box.put({ONE: "# T\n\n![status](https://b.example/badge/status-accepted-green)\n"})
    box.data("adr", "deprecate", "1", "--reason", "Gone.")
    assert statuses(box) == ["deprecated"]


def test_an_unknown_status_in_frontmatter_is_kept(box):
    box.put({ONE: record(1, "shipped to the EU")})
    box.data("adr", "accept", "1")
    assert 'status: "accepted. Was: shipped to the EU"' in box.text(ONE)


def test_a_reason_is_never_dropped_unsaid(box):
    box.put({ONE: classic(1, "Deprecated")})
    assert "was not written" in box.cli("adr", "deprecate", "1", "--reason", "Gone.").err


@pytest.mark.parametrize("title", ["データベース", "новый", "décision", "निर्णय", "결정"])
def test_a_file_name_keeps_the_marks_of_its_letters(box, title):
    new = box.data("adr", "record", "--title", title, *NEW_RECORD[2:])
    assert new["path"] == path_of(1, title)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("0007-a/README.md", "0008-use-a-stream/README.md"),
        ("0007/0007-a.md", "0008/0008-use-a-stream.md"),
        ("0007-a/0007-a.md", "0008-use-a-stream/0008-use-a-stream.md"),
        ("DR007-a.md", "DR008-use-a-stream.md"),
        ("ADR-2020-007-a.md", f"ADR-{TODAY:%Y}-001-use-a-stream.md"),
        ("ADR-20200105-007.md", f"ADR-{TODAY:%Y%m%d}-008.md"),
        ("2020-3-4.a.md", f"{TODAY}.use-a-stream.md"),
        ("04-03-2020-a.md", f"{TODAY:%d-%m-%Y}-use-a-stream.md"),
        ("2020-03-a.md", f"{TODAY:%Y-%m}-use-a-stream.md"),
    ],
)
def test_a_new_name_is_like_the_old(box, old, new):
    box.put({f"adr/{old}": "# A\n\nStatus: Accepted\n"})
    assert written(box)["path"] == f"adr/{new}"


@pytest.mark.parametrize("name", ["template.md", "0000-adr-template.md", "templates/template.md"])
def test_a_new_record_has_the_templates_sections(box, name):
    sections = (
        "## Status\n\n## Context\n\n## Options\n\n### {option}\n\n## Decision\n\n## Security\n"
    )
    box.put(
        {ONE: classic(1), f"docs/adr/{name}": f"---\nstatus: {{a: b: c\n---\n# TITLE\n\n{sections}"}
    )
    lines = box.text(written(box, "--consequences", "Cheap.")["path"]).splitlines()
    titles = [line.removeprefix("## ") for line in lines if line.startswith("##")]
    assert titles == ["Status", "Context", "Options", "Decision", "Consequences", "Security"]


@pytest.mark.parametrize(
    ("name", "text", "heading"),
    [
        ("DECISIONS.md", "## RX-001\n\n## RX-002\n", "## RX-003: Use a stream"),
        (
            "adr/ADR-20200105-007.md",
            "# ADR-20200105-007: A\n",
            f"# ADR-{TODAY:%Y%m%d}-008: Use a stream",
        ),
        ("adr/0001-a.md", "---\ntitle: A\n---\n\n## Abstract\n", "## Context"),
    ],
)
def test_a_new_heading_is_like_the_old(box, name, text, heading):
    box.put({name: text})
    new_lines = box.text(written(box)["path"]).removeprefix(text).splitlines()
    assert next(line for line in new_lines if line.startswith("#")) == heading


def test_a_link_in_an_antora_page_starts_at_the_pages_folder(box):
    old = "modules/guide/pages/adr/001-a.adoc"
    box.put({old: "= A\n:status: accepted\n"})
    box.data("adr", "supersede", "1", *NEW_RECORD)
    assert "xref:adr/002-use-a-stream.adoc[" in box.text(old)


def test_a_single_file_log_gets_a_new_heading(box):
    box.put({"DECISIONS.md": FORMS["single-file"]["DECISIONS.md"] + "\n## Glossary\n"})
    written(box)
    assert box.text("DECISIONS.md").endswith(
        "Accepted\n\n## 3. Use a stream\n\n- **Status**: Proposed\n- **Context**: Jobs pile up.\n"
        "- **Decision**: Stream them.\n\n## Glossary\n"
    )


def test_a_single_file_log_may_have_its_newest_on_top(box):
    entry = "## ADR-00{}: T{}\n\n### Status\n\nAccepted\n\n"
    box.put({"DECISIONS.md": entry.format(2, "b") + entry.format(1, "a")})
    written(box)
    assert box.text("DECISIONS.md").startswith(
        "## ADR-003: Use a stream\n\n### Status\n\nProposed\n\n### Context\n"
    )


@pytest.mark.parametrize(
    "command",
    [
        ["record", *NEW_RECORD],
        ["supersede", "1", *NEW_RECORD],
        ["accept", "2"],
        ["reject", "2"],
        ["deprecate", "1", "--reason", "Gone."],
    ],
    ids=lambda command: command[0],
)
def test_every_writer_keeps_the_index_right(box, command):
    box.commit(INDEXED)
    box.data("adr", *command)
    assert box.text(README) != INDEX
    assert raised(box.report("--base", "HEAD")) == []


def test_a_writer_leaves_other_faults_of_the_index_alone(box):
    box.put(INDEXED | {path_of(3): classic(3)})
    box.data("adr", "accept", "2")
    assert "0003" not in box.text(README)


def test_index_says_what_it_did(box):
    box.put(INDEXED | {path_of(3): classic(3)})
    assert box.cli("adr", "index").out == f"{README}: added ADR-0003\n"
    assert box.cli("adr", "index").out == f"{README}: up to date\n"


def test_index_fills_in_one_that_was_only_begun(box):
    box.put(INDEXED | {path_of(number): classic(number) for number in range(3, 9)})
    [mended] = box.data("adr", "index")
    assert len(mended["changes"]) == 6


def test_index_says_how_to_start_one(box):
    box.put({ONE: classic(1)})
    assert "list two of its records" in box.cli("adr", "index").err


TWINS = {
    "files": {
        ONE: classic(1),
        path_of(1, "twin"): classic(1, title="Twin"),
        README: "- [1. Topic](0001-topic.md)\n- [1. Twin](0001-twin.md)\n",
    },
    "folders": {
        "adr/0001-a/0001-a.md": "# 1. A\n",
        "adr/0001-b/0001-b.md": "# 1. B\n",
        "adr/0001-b/b.png": "",
    },
    "headings": {"DECISIONS.md": "## 1. A\n\n## 1. B\n\n## 1. C\n"},
}


@pytest.mark.parametrize("form", TWINS)
@pytest.mark.parametrize("base", [[], ["--base", "main"]], ids=["no-base", "base"])
def test_the_hint_for_an_old_duplicate_works(box, form, base):
    box.commit(TWINS[form])
    hint = box.report(*base, "--include-inherited")["findings"][0]["hint"]
    box.data(*shlex.split(hint.split("`")[1])[1:])
    assert box.report("--base", "main")["findings"] == []


def test_an_old_duplicates_links_follow_it(box):
    box.commit(
        TWINS["files"]
        | {"guide.md": "See [1. Twin](docs/adr/0001-twin.md) and ADR-0001.\n\nADR-0001\n"}
    )
    box.data("adr", "renumber", "--base", "main", "--all")
    assert box.text("guide.md").startswith("See [2. Twin](docs/adr/0002-twin.md)")
    assert box.text("guide.md").endswith("\nADR-0001\n")


def test_renumber_leaves_old_duplicates_unless_asked(box):
    box.commit(TWINS["files"])
    assert "add --all" in box.cli("adr", "renumber", "--base", "main").err


def test_the_hint_names_a_successor_by_path_if_its_id_is_not_enough(box):
    box.put({ONE: record(1), TWO: record(2, keys="supersedes: 1\n"), "x/adr/0002-x.md": record(2)})
    [finding] = box.report()["findings"]
    box.data(*shlex.split(finding["hint"].split("`")[1])[1:])
    assert box.report()["findings"] == []


@pytest.mark.parametrize(
    "note",
    [
        "\n  - Ask the insurer.\n",
        "\n  Ask the insurer.\n",
        "\n\n  Ask the insurer.\n",
        ": ask the insurer before these start again.\n",
        ": ask Ann\n",
    ],
    ids=["nested", "wrapped", "paragraph", "beside", "short"],
)
def test_a_dead_row_with_notes_only_loses_its_link(box, note):
    box.put(INDEXED | {README: f"{INDEX}- [Night runs](0009-night-runs.md){note}"})
    box.data("adr", "index")
    assert box.text(README) == f"{INDEX}- Night runs{note}"
    assert raised(box.report()) == []
