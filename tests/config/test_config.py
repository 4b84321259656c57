"""Configuration, gates, waivers, and a change that weakens its own check."""

import pytest
import tomli
from support.samples import CONFIG, NEW_ENTRY, STATE, entry, log, monorepo, path_of, record
from support.sandbox import only, raised

PROJECT = {**monorepo(core=[]), path_of(1): record(1), STATE: log(entry(1))}


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("[card]\n\nmax-byte = 1", 3, "Did you mean `card.max-bytes`"),
        ("[adr]\nenabled = true\n[card]\nenabled = 'no'", 4, "true or false"),
        ("card.max-bytes = 10", 1, "at least 512"),
        ("card = 1", 1, "must be a table"),
        ("card.exclude = [1]", 1, "list of strings"),
        ("[rules]\nadr-cycel = 'off'", 2, "`adr-cycle`"),
        ("[rules]\nadr-cycle = 'warn'", 2, "`warning`"),
        ("rules.config-loosened = 'off'", 1, "never less"),
        ("adr.statuses.x = 'fine'", 1, "accepted"),
        ("state.file = '/etc/x'", 1, "outside"),
        ("card.file = '.git/config'", 1, "outside"),
        ("card.file = '.'", 1, "name a file"),
        ("\nadr.dirs = ['nope']", 2, "does not exist"),
        ("adr.dirs = ['pkgs']", 1, "holds no decision record"),
        ("\n\n[card", 3, "not valid TOML"),
        ("allow = 1", 1, "[[allow]]"),
        ("[[allow]]\nfinding = '0123456789ab'", 2, "needs a `reason`"),
        ("[[allow]]\nfinding = 'xyz'\nreason = 'r'", 2, "12 hex digits"),
        ("[[allow]]\nrule = 'x'", 2, "not `rule`"),
    ],
)
def test_bad_configuration_names_its_line_and_remedy(box, text, line, words):
    error = box.put({**PROJECT, CONFIG: text}).refusal("check", code=2)
    assert f"{CONFIG}:{line}: " in error
    assert words in error


def test_where_configuration_comes_from(box, tmp_path):
    box.put({"pyproject.toml": "[tool.remnic-ci.card]\nmax-bytes = 600\n"})
    (tmp_path / "outside.toml").write_text("card.max-bytes = 900")

    def setting(*args):
        return tuple(box.data(*args, "doctor")["config"]["card.max-bytes"].values())

    assert setting() == (600, "pyproject.toml")
    box.put({CONFIG: "\ufeffcard.max-bytes = 700\r\n"})
    assert setting() == (700, CONFIG)
    assert setting("--set", "card.max-bytes=800") == (800, "--set")
    assert setting("--config", tmp_path / "outside.toml") == (900, "outside.toml")
    assert "No such file" in box.refusal("--config", "absent.toml", "check", code=2)
    assert "KEY=VALUE" in box.refusal("--set", "enabled", "check", code=2)
    assert "--set" in box.refusal("--set", "enabled=maybe", "check", code=2)


def test_a_broken_pyproject_is_a_config_error_only_if_it_holds_our_table(box):
    assert raised(box.put({"pyproject.toml": "[project"}).report()) == ["card-manifest"]
    assert "pyproject.toml:2" in box.put({"pyproject.toml": "[tool.remnic-ci]\n["}).refusal(
        "check", code=2
    )


def test_the_master_gate_stops_everything_but_doctor_and_explain(box):
    box.commit({**PROJECT, CONFIG: "enabled = false"})
    before = sorted(box.root.rglob("*"))
    assert box.cli("check")[:2] == (0, "")
    for command in (["brief"], ["delta"], ["init"], ["adr", "list"], ["state", "add", *NEW_ENTRY]):
        assert "`enabled` is false" in box.refusal(*command, code=2)
    assert not any(box.data("doctor")["gates"].values())
    assert box.cli("explain").code == 0
    assert sorted(box.root.rglob("*")) == before


def test_each_switch_removes_its_feature_everywhere(box):
    box.fork(PROJECT, {STATE: log(), path_of(1): None, **monorepo(ui=[])})
    off = [f"{name}.enabled=false" for name in ("card", "adr", "state", "delta")]
    report = box.report("--base", "main", settings=off)
    assert [
        report[key] for key in ("card", "delta", "decisions", "changes", "findings", "notes")
    ] == [None, None, [], [], [], []]
    assert box.cli(*(f"--set={setting}" for setting in off), "brief").out == "\n"
    assert "card.enabled" in box.refusal("--set", off[0], "card", "show", code=2)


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


def test_a_branch_from_before_the_gate_was_opened_is_checked(box):
    report = box.review({**PROJECT, CONFIG: "enabled = false"}, {STATE: log()}, {CONFIG: ""})
    assert raised(report) == ["state-removed"]


@pytest.mark.parametrize(("level", "expected"), [("notice", ["notice"]), ("off", [])])
def test_a_rule_takes_its_configured_level(box, level, expected):
    report = box.put({path_of(1): record(1, "nope")}).report(settings=[f"rules.adr-status={level}"])
    assert (report["ok"], [f["severity"] for f in report["findings"]]) == (True, expected)
