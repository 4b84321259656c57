"""Waivers, and a change that weakens its own check."""

import pytest
import tomli
from support.samples import CONFIG, STATE, enforcing, entry, log, monorepo, path_of, record, shop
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


RULED = shop() | enforcing("shop.db must not import shop.web")
BREACH = {"src/shop/db/pool.py": "import shop.web.views\n"}
LOOSER = [
    "rules.decision-violated = 'warning'",
    "rules.decision-violated = 'off'",
    "imports.enabled = false",
    "adr.enabled = false",
    "card.exclude = ['src/shop/db']",
    "card.exclude = ['pool*.py']",
    "card.file = 'src/shop/db/pool.py'",
    "adr.statuses.accepted = 'proposed'",
]


@pytest.mark.parametrize("looser", LOOSER)
def test_a_looser_setting_waits_for_the_base(box, looser):
    found = raised(box.review(RULED, {CONFIG: looser} | BREACH))
    assert {"config-loosened", "decision-violated"} <= set(found)
    assert not box.report("--base", "main")["ok"]


@pytest.mark.parametrize("looser", LOOSER[:6])
def test_it_takes_effect_once_the_base_has_it(box, looser):
    assert box.review(RULED | {CONFIG: looser}, BREACH)["ok"]


@pytest.mark.parametrize("looser", LOOSER[:6])
def test_the_command_line_does_not_wait(box, looser):
    assert box.review(RULED, BREACH, settings=[looser])["ok"]


def test_a_stricter_setting_does_not_wait(box):
    assert not box.review(RULED | {CONFIG: LOOSER[0]}, {CONFIG: ""} | BREACH)["ok"]


def test_what_both_exclude_stays_out_under_another_spelling(box):
    base = RULED | {CONFIG: "card.exclude = ['src/shop/db/pool.py']"}
    assert box.review(base, {CONFIG: "card.exclude = ['src/shop/db']"} | BREACH)["ok"]


def test_an_old_finding_can_be_switched_off_at_once(box):
    box.commit(RULED | BREACH)
    box.put({CONFIG: "rules.decision-violated = 'off'"})
    assert raised(box.report()) == ["config-loosened"]


def test_a_card_that_was_refreshed_for_a_new_exclusion_is_not_stale(box):
    box.put(monorepo(core=[], old=[]))
    box.cli("card", "refresh")
    box.fork({}, {CONFIG: "card.exclude = ['pkgs/old']"})
    box.cli("card", "refresh")
    assert "pkgs/old" not in box.text("docs/architecture-card.md")
    assert raised(box.report("--base", "main")) == ["config-loosened"]
