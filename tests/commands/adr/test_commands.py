"""The `adr` commands."""

import datetime

import pytest
from support.samples import CONFIG, NEW_RECORD, STATE, classic, entry, log, path_of, record
from support.sandbox import Sandbox, raised, statuses

TODAY = datetime.date.today()
STYLES = {
    "own": (
        "0007-a.md",
        record(7),
        "0008-use-a-stream.md",
        "status: superseded\n",
        "supersedes: ADR-0007\n",
    ),
    "remnic": (
        "ADR-7.md",
        '---\nid: "ADR-7"\ntitle: "A"\nstatus: "accepted"\ncontext: "c"\ndecision: "d"\n---\n',
        "ADR-8.md",
        'status: "superseded"',
        'decision: "Stream them."',
    ),
    "madr": (
        "0007-a.md",
        "---\nparent: Log\nnav_order: 7\n---\n# A\n\n## Context and Problem Statement\n",
        "0008-use-a-stream.md",
        "status: superseded by ADR-0008\n---",
        "nav_order: 8\n",
    ),
    "adr-tools": (
        "0007-a.md",
        classic(7, "✅ Accepted"),
        "0008-use-a-stream.md",
        "\nSuperseded by [8. Use a stream](0008-use-a-stream.md)\n",
        "Accepted\n\nSupersedes [7. Topic 7](0007-a.md)",
    ),
    "log4brains": (
        "20240506-a.md",
        "# A\n\n- Status: accepted <!-- x -->\n- Date: 2024-05-06\n",
        f"{TODAY:%Y%m%d}-use-a-stream.md",
        ".md) <!-- x -->",
        f"- Status: accepted\n- Date: {TODAY}\n",
    ),
    "toml": (
        "007_a_b.md",
        '+++\ntitle = "A"\n[extra]\nx = 1\n+++\n',
        "008_use_a_stream.md",
        '+++\nstatus = "superseded by ADR-008"',
        'status = "accepted"',
    ),
    "rows": (
        "007-a/index.md",
        "# A\n\n|Key|Value|\n|-|-|\n|Status|APPROVED|\n",
        "008-use-a-stream/index.md",
        "|SUPERSEDED by [ADR-008](../008-use",
        "| Status | Accepted |",
    ),
    "columns": (
        "adr-007-a.md",
        "# ADR 007: A\n\n|Status|Date|\n|-|-|\n|Accepted|2024-05-06|\n",
        "adr-008-use-a-stream.md",
        ".md)|2024",
        "# ADR 008: Use a stream",
    ),
    "asciidoc": (
        "007-a.adoc",
        "= A\n:status: accepted\n\n== Context\n",
        "008-use-a-stream.adoc",
        ":status: superseded by xref:008",
        "== Decision",
    ),
    "rst": (
        "007-a.rst",
        "7. A\n####\n\nStatus\n******\n\n**Accepted**\n",
        "008-use-a-stream.rst",
        "Superseded by `8. Use",
        "8. Use a stream\n###############",
    ),
    "no-status": (
        "007-a.md",
        "# A\nWords.\n",
        "008-use-a-stream.md",
        "# A\n\nStatus: Superseded by",
        "## Status",
    ),
}


@pytest.mark.parametrize("style", STYLES)
def test_superseding_follows_the_logs_style(box, style):
    name, text, new_name, in_old, in_new = STYLES[style]
    box.commit({f"adr/{name}": text})
    made = box.data(
        "adr",
        "supersede",
        f"adr/{name}",
        *NEW_RECORD,
        "--ref",
        "src/a.py",
        "--consequences",
        "Lag.",
    )
    assert made["path"] == f"adr/{new_name}"
    assert in_old in box.text(f"adr/{name}")
    assert in_new in box.text(made["path"])
    report = box.put({"src/a.py": ""}).report()
    assert (raised(report), statuses(report)) == (
        [],
        {made["supersedes"]: "superseded", made["id"]: "accepted"},
    )
    assert [decision["id"] for decision in report["governing"]] == [made["id"]]
    assert box.data("adr", "get", made["supersedes"])["standing"] == [made["id"]]
    assert "stands now" in box.cli("adr", "get", made["supersedes"]).out


@pytest.mark.parametrize("model", [record(1), classic(1)], ids=["own", "adr-tools"])
def test_text_forges_no_key_heading_or_comment(box, model):
    box.commit({path_of(1): model})
    forged = 'x"\nstatus: rejected\n---\n## Status\n\nRejected\n===\n```\n<!--'
    made = box.data("adr", "record", "--title", forged, "--context", forged, "--decision", forged)
    assert "\n## Decision\n" in box.text(made["path"])
    assert (raised(box.report()), box.data("adr", "get", "2")["status"]) == ([], "proposed")


def test_a_proposal_retires_its_predecessor_only_once_accepted(box):
    box.commit({path_of(1): classic(1)})
    box.data("adr", "record", *NEW_RECORD, "--supersedes", "ADR 1")
    assert (
        box.cli("adr", "list").out
        == "ADR-0001  accepted    Topic 1\nADR-0002  proposed    Use a stream\n"
    )
    box.data("adr", "accept", "2")
    assert [d["status"] for d in box.data("adr", "list", "--all")] == ["superseded", "accepted"]
    assert "ADR-0002, which stands now" in box.refusal("adr", "supersede", "1", *NEW_RECORD)


@pytest.mark.parametrize(
    ("text", "command", "outcome"),
    [
        (record(1, "draft # note"), ["reject"], "status: rejected # note"),
        (record(1, ""), ["accept"], "status: accepted"),
        (classic(1, ""), ["accept"], "Accepted\n\n## Context"),
        (
            record(1),
            ["deprecate", "--reason", "Gone: for good"],
            'status: deprecated\nreason: "Gone: for good"\n---',
        ),
        (classic(1), ["deprecate", "--reason", "Gone."], "Deprecated (Gone.)"),
        (classic(1, "Proposed on 2024-05-06"), ["accept"], "Accepted. Was: Proposed on 2024-05-06"),
        (classic(1, "- 2024-05-06 Proposed"), ["accept"], f"Proposed\n- {TODAY} Accepted\n"),
        (record(1), ["reject"], None),
        (record(1, "rejected"), ["accept"], None),
        (record(1, "proposed", title="a: b"), ["accept"], None),
        (record(1, "&a draft", "b: *a\n"), ["accept"], None),
    ],
)
def test_transitions(box, text, command, outcome):
    done = box.put({path_of(1): text}).cli("adr", command[0], "1", *command[1:])
    assert done.code == (0 if outcome else 1)
    assert (outcome or text) in box.text(path_of(1))


def test_text_that_the_encoding_cannot_hold_is_refused(box):
    stored = classic(1, title="Café").encode("cp1252")
    error = box.put({path_of(1): stored}).refusal(
        "adr", "supersede", "1", "--title", "数据", *NEW_RECORD[2:]
    )
    assert "windows-1252" in error
    assert [path.read_bytes() for path in (box.root / "docs/adr").iterdir()] == [stored]


def test_several_logs(box):
    box.commit({"a/adr/0001-x.md": classic(1), "b/adr/0001-y.md": classic(1)})
    assert "a/adr/0001-x.md, b/adr/0001-y.md" in box.refusal("adr", "get", "1", code=2)
    assert "--dir" in box.refusal("adr", "record", *NEW_RECORD, code=2)
    assert box.data("adr", "get", "1", "--dir", "b")["path"] == "b/adr/0001-y.md"
    assert box.data("adr", "record", *NEW_RECORD, "--dir", "a/adr")["path"].startswith("a/adr/0002")
    assert (
        Sandbox(box.root / "b").data("adr", "record", *NEW_RECORD)["path"].startswith("b/adr/0002")
    )
    assert "no record" in box.refusal("adr", "get", "42")


@pytest.mark.parametrize(
    ("files", "folder"),
    [
        ({}, "docs/adr"),
        ({".adr-dir": "why"}, "why"),
        ({CONFIG: "adr.dirs = ['log']"}, "log"),
        ({"decisions/notes.md": ""}, "decisions"),
    ],
)
def test_where_a_new_log_starts(box, files, folder):
    assert (
        box.put(files).data("adr", "record", *NEW_RECORD)["path"]
        == f"{folder}/0001-use-a-stream.md"
    )
    assert raised(box.report(settings=["adr.strict=true"])) == []


def test_a_new_number_is_free_on_the_default_branch_too(box):
    box.fork({path_of(1): record(1)}, {}, {path_of(2): record(2)})
    assert box.data("adr", "record", *NEW_RECORD)["id"] == "ADR-0003"
    assert "empty" in box.refusal("adr", "record", *NEW_RECORD, "--title", " ", code=2)


@pytest.mark.parametrize("merged", [False, True])
def test_renumber_moves_the_branchs_record_and_only_its_references(box, merged):
    mine, theirs = path_of(2, "mine"), path_of(2, "theirs")
    head = {
        mine: classic(2, "Accepted\n\nSupersedes ADR 1", "Mine"),
        path_of(1): classic(1, "Superseded by [2. Mine](0002-mine.md)"),
        "notes.md": "Old ADR 2.\nSee ADR-0002, not ADR-00020.\n",
        "logo.png": b"\0ADR-0002",
    }
    box.fork(
        {path_of(1): classic(1), "notes.md": "Old ADR 2.\n"},
        head,
        {theirs: classic(2), "b.md": "ADR-0002\n"},
    )
    if merged:
        box.git("merge", "--quiet", "--no-edit", "main")
    assert box.data("adr", "renumber", "--base", "main") == [
        {"from": "ADR-0002", "id": "ADR-0003", "path": path_of(3, "mine")}
    ]
    assert "[3. Mine](0003-mine.md)" in box.text(path_of(1))
    assert box.text("notes.md") == "Old ADR 2.\nSee ADR-0003, not ADR-00020.\n"
    assert not merged or box.text("b.md") == "ADR-0002\n"
    assert raised(box.report("--base", "main")) == []
    assert "No number of this branch" in box.cli("adr", "renumber", "--base", "main").out


@pytest.mark.parametrize(
    "keys", ["superseded_by: 2\n", "superseded_by:\n  - 2\n", "superseded_by: 'ADR #2'\n"]
)
def test_renumber_follows_bare_numbers(box, keys):
    head = {path_of(1): record(1, "superseded", keys), path_of(2): record(2, title="Mine")}
    box.fork({path_of(1): record(1)}, head, {path_of(2, "theirs"): record(2)}).data(
        "adr", "renumber", "--base", "main"
    )
    assert box.text(path_of(1)) == record(1, "superseded", keys.replace("2", "3"))


def test_renumber_parts_two_records_of_one_branch(box):
    box.fork({}, {path_of(1, "a"): record(1), path_of(1, "b"): record(1, title="B")})
    box.data("adr", "renumber", "--base", "main")
    assert (box.text(path_of(1, "a")), raised(box.report())) == (record(1), [])


def test_a_record_retires_an_entry_that_it_supersedes(box):
    box.put({STATE: log(entry(1)), path_of(1): record(1, keys="supersedes: AD-001\n")})
    assert raised(box.report()) == ["adr-not-superseded"]
    box.data("adr", "accept", "1")
    assert box.text(STATE) == log(entry(1, "superseded by ADR-0001"))


def test_no_command_leaves_a_log_that_fails(box):
    box.put({path_of(1): record(1, "deprecated"), path_of(2): record(2, keys="supersedes: 1\n")})
    assert "ADR-0002 supersedes" in box.refusal("adr", "accept", "1")
    assert "strict" in box.refusal("--set=adr.strict=true", "adr", "deprecate", "2", "--reason=x")
    outside = [box.cli("adr", "record", *NEW_RECORD, "--dir", "choices") for _ in range(2)]
    assert (outside[1].out[:8], "adr.dirs" in outside[1].err) == ("ADR-0002", True)
