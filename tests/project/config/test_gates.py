"""The master gate, and each feature's switch."""

import pytest
from support.samples import CONFIG, NEW_ENTRY, STATE, entry, log, monorepo, path_of, record
from support.sandbox import raised

PROJECT = {**monorepo(core=[]), path_of(1): record(1), STATE: log(entry(1))}


@pytest.fixture
def closed(box):
    box.commit({**PROJECT, CONFIG: "enabled = false"})
    return box


def test_behind_a_closed_gate_check_passes_and_writes_nothing(closed):
    before = sorted(closed.root.rglob("*"))
    done = closed.cli("check")
    assert (done.code, done.out) == (0, "")
    assert sorted(closed.root.rglob("*")) == before


@pytest.mark.parametrize(
    "command", [["brief"], ["delta"], ["init"], ["adr", "list"], ["state", "add", *NEW_ENTRY]]
)
def test_other_commands_refuse_and_write_nothing(closed, command):
    before = sorted(closed.root.rglob("*"))
    assert "`enabled` is false" in closed.refusal(*command, code=2)
    assert sorted(closed.root.rglob("*")) == before


def test_doctor_shows_every_gate_closed(closed):
    assert not any(closed.data("doctor")["gates"].values())


def test_explain_needs_no_gate(closed):
    assert closed.cli("explain").code == 0


ALL_OFF = [f"{name}.enabled=false" for name in ("card", "adr", "state", "delta", "imports")]


def test_the_switches_empty_the_report(box):
    damage = {STATE: log(), path_of(1): None, **monorepo(ui=[])}
    report = box.review(PROJECT, damage, settings=ALL_OFF)
    assert report["card"] is report["delta"] is None
    assert report["decisions"] == report["changes"] == report["findings"] == report["notes"] == []


def test_the_switches_empty_the_brief(box):
    assert box.put(PROJECT).cli(*(f"--set={off}" for off in ALL_OFF), "brief").out.strip() == ""


def test_a_features_commands_name_its_switch(box):
    assert "card.enabled" in box.refusal("--set", "card.enabled=false", "card", "show", code=2)


def test_a_branch_from_before_the_gate_was_opened_is_checked(box):
    report = box.review({**PROJECT, CONFIG: "enabled = false"}, {STATE: log()}, {CONFIG: ""})
    assert raised(report) == ["state-removed"]
