"""Waivers, and a change that weakens its own check."""

import pytest
import tomli
from support.samples import CONFIG, STATE, entry, log, monorepo, path_of, record
from support.sandbox import only, raised

PROJECT = {**monorepo(core=[]), path_of(1): record(1), STATE: log(entry(1))}


@pytest.mark.parametrize(
    ("before", "after", "count"),
    [
        ("", "adr.enabled = false", 1),
        ("adr.strict = true", "", 1),
        ("", "rules.card-cycle = 'notice'", 1),
        ("", "card.exclude = ['a', 'b']", 2),
        ("", "adr.dirs = ['docs/adr']", 1),
        ("", "card.file = 'card.md'", 1),
        ("adr.statuses.x = 'accepted'", "adr.statuses.x = 'proposed'", 1),
        ("card.exclude = ['a']", "rules.card-cycle = 'error'\nadr.strict = true", 0),
    ],
)
def test_loosening_is_pointed_out_and_tightening_is_not(box, before, after, count):
    assert (
        raised(box.review({**PROJECT, CONFIG: before}, {CONFIG: after}))
        == ["config-loosened"] * count
    )


def test_a_change_cannot_close_the_master_gate_on_itself_or_waive_that(box):
    report = box.review(PROJECT, {CONFIG: "enabled = false", STATE: log()})
    assert [f["rule"] for f in report["findings"]] == ["config-loosened", "state-removed"]
    waiver = f"[[allow]]\nfinding = '{report['findings'][0]['fingerprint']}'\nreason = 'r'"
    box.commit({CONFIG: f"enabled = false\n{waiver}"})
    assert raised(box.report("--base", "main")) == ["config-loosened", "state-removed"]


def test_a_config_file_of_the_repository_is_compared_too(box):
    box.fork({"ci/x.toml": ""}, {"ci/x.toml": "state.enabled = false"})
    assert "config-loosened" in box.cli("--config", "ci/x.toml", "check", "--base", "main").out


def test_a_broken_base_config_is_ignored_with_a_note(box):
    report = box.review({**PROJECT, CONFIG: "["}, {CONFIG: "", STATE: log()})
    assert raised(report) == ["state-removed"]
    assert "ignored" in report["notes"][0]


@pytest.mark.parametrize(
    ("file", "opening"), [(CONFIG, ""), ("pyproject.toml", "[tool.remnic-ci]\n")]
)
def test_the_hints_snippet_waives_that_finding_and_no_later_edit(box, file, opening):
    finding = only(box.review({**PROJECT, file: opening}, {STATE: log(entry(1, says="One."))}))
    snippet = finding["hint"].split("\n", 2)[2]
    assert tomli.loads(snippet)
    box.commit({file: opening + snippet})
    assert raised(box.report("--base", "main")) == []
    assert "New waiver of `state-rewritten`" in box.text("remnic-report/report.md")
    assert "waived: " in box.cli("check", "--base", "main").out
    box.commit({STATE: log(entry(1, says="Two."))})
    assert raised(box.report("--base", "main")) == ["state-rewritten"]
