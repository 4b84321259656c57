"""The formats for other tools."""

import json

from support.samples import classic, path_of, record

FILES = {"docs/adr/0001-a, b%.md": record(1, '"[x]"'), path_of(2): classic(2, "Baked")}


def printed(box, output):
    return box.put(FILES).cli("check", "--format", output).out


def test_sarif_has_what_code_scanning_needs(box):
    [run] = json.loads(printed(box, "sarif"))["runs"]
    for rule in run["tool"]["driver"]["rules"]:
        assert all(rule[key]["text"] for key in ("shortDescription", "fullDescription", "help"))
    error, warning = run["results"]
    assert (error["level"], warning["level"]) == ("error", "warning")
    assert (
        error["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
        == "docs/adr/0001-a%2C%20b%25.md"
    )
    assert "\\[x\\]" in error["message"]["text"]
    hashes = {result["partialFingerprints"]["primaryLocationLineHash"] for result in run["results"]}
    assert len(hashes) == 2


def test_a_brace_in_a_sarif_message_starts_no_placeholder(box):
    box.commit({"docs/adr/0001-a.md": "---\nstatus: 'odd {0}'\n---\n# A\n"})
    [run] = json.loads(box.cli("check", "--format", "sarif").out)["runs"]
    assert any("{{0}}" in result["message"]["text"] for result in run["results"])


def test_gitlab_code_quality(box):
    issues = json.loads(printed(box, "gitlab"))
    assert [(i["check_name"], i["severity"], i["location"]["lines"]["begin"]) for i in issues] == [
        ("adr-status", "major", 4),
        ("adr-status-unknown", "minor", 7),
    ]


def test_workflow_commands_escape_their_properties(box):
    assert printed(box, "github").startswith(
        "::error file=docs/adr/0001-a%2C b%25.md,line=4,title=adr-status::"
    )
