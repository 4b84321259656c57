"""Where the configuration comes from, and what is said of a bad one."""

import pytest
from support.samples import CONFIG, STATE, entry, log, monorepo, path_of, record
from support.sandbox import raised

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


IN_PYPROJECT = {"pyproject.toml": "[tool.remnic-ci.card]\nmax-bytes = 600\n"}


def cap(box, *options):
    return box.data(*options, "doctor")["config"]["card.max-bytes"]


def test_pyproject_can_hold_it(box):
    assert cap(box.put(IN_PYPROJECT)) == {"value": 600, "origin": "pyproject.toml"}


def test_our_own_file_wins_over_pyproject(box):
    box.put({**IN_PYPROJECT, CONFIG: "card.max-bytes = 700"})
    assert cap(box) == {"value": 700, "origin": CONFIG}


def test_a_file_saved_on_windows_is_read(box):
    assert cap(box.put({CONFIG: "\ufeffcard.max-bytes = 700\r\n"}))["value"] == 700


def test_set_wins_over_the_file(box):
    box.put(IN_PYPROJECT)
    assert cap(box, "--set", "card.max-bytes=800") == {"value": 800, "origin": "--set"}


def test_a_file_outside_the_repository_can_be_named(box, tmp_path):
    outside = tmp_path / "outside.toml"
    outside.write_text("card.max-bytes = 900")
    assert cap(box, "--config", outside) == {"value": 900, "origin": "outside.toml"}


@pytest.mark.parametrize(
    ("option", "advice"),
    [
        ("--config=absent.toml", "Check the path given to --config"),
        ("--set=enabled", "write it as KEY=VALUE"),
        ("--set=enabled=maybe", "--set: `enabled` must be true or false"),
    ],
)
def test_a_bad_option_is_refused(box, option, advice):
    assert advice in box.refusal(option, "check", code=2)


@pytest.mark.parametrize(
    "text",
    [
        "",
        '[tool.poetry.dependencies]\nremnic-ci = "*"',
        'x = [\n"remnic-ci==1"]',
        "# [tool.remnic-ci]",
    ],
)
def test_a_broken_pyproject_without_our_table_is_the_cards_concern(box, text):
    assert raised(box.put({"pyproject.toml": f"{text}\n[project"}).report()) == ["card-manifest"]


@pytest.mark.parametrize(
    "opening", ["tool.remnic-ci.", "[tool]\nx = 1\nremnic-ci.", '[tool."remnic-ci"]\n']
)
def test_our_table_in_any_spelling(box, opening):
    assert cap(box.put({"pyproject.toml": f"{opening}card.max-bytes = 600"}))["value"] == 600


def test_a_broken_pyproject_with_our_table_stops_the_check(box):
    box.put({"pyproject.toml": "[tool.remnic-ci]\n["})
    assert "pyproject.toml:2" in box.refusal("check", code=2)


@pytest.mark.parametrize(("level", "expected"), [("notice", ["notice"]), ("off", [])])
def test_a_rule_takes_its_configured_level(box, level, expected):
    report = box.put({path_of(1): record(1, "nope")}).report(settings=[f"rules.adr-status={level}"])
    assert (report["ok"], [f["severity"] for f in report["findings"]]) == (True, expected)


@pytest.mark.parametrize("head", [[], ["--head", "HEAD"]], ids=["working-tree", "commit"])
def test_a_file_that_is_a_link_is_not_taken_for_absent(box, head):
    box.put({"shared.toml": "adr.strict = true"})
    (box.root / ".remnic-ci.toml").symlink_to("shared.toml")
    box.commit()
    assert ".remnic-ci.toml is a symbolic link" in box.refusal("check", *head, code=2)
