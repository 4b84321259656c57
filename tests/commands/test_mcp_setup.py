"""`init --mcp`."""

import json

import pytest

FILE = ".mcp.json"
OURS = {"remnic-ci": {"command": "remnic-ci", "args": ["serve", "mcp", "--toolset", "agent"]}}


def test_it_creates_the_file(box):
    assert FILE in box.data("init", "--mcp")["created"]
    assert json.loads(box.text(FILE)) == {"mcpServers": OURS}


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"inputs": [1]},
        {"mcpServers": {}},
        {"mcpServers": {"db": {"command": "db"}}},
        {"old": {"mcpServers": {}}, "mcpServers": {"db": {}}},
    ],
)
def test_it_keeps_what_is_there(box, settings):
    box.put({FILE: settings}).data("init", "--mcp")
    servers = settings.get("mcpServers", {}) | OURS
    assert json.loads(box.text(FILE)) == {**settings, "mcpServers": servers}


def test_it_adds_one_line_and_changes_no_other(box):
    before = ["{", '\t"mcpServers": {', '\t\t"db": {"port": 1.50}', "\t}", "}"]
    box.put({FILE: "\r\n".join(before)}).data("init", "--mcp")
    after = box.text(FILE).split("\r\n")
    assert after.pop(2).startswith('\t\t"remnic-ci"')
    assert after == before


def test_a_server_of_our_name_is_kept(box):
    box.put({FILE: {"mcpServers": {"remnic-ci": {"command": "mine"}}}})
    assert box.data("init", "--mcp")["kept"] == [FILE]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{\n// mine\n}", f"{FILE}:2: this is not JSON"),
        ("[]", "does not hold an object"),
        ('{"mcpServers": []}', "is not an object"),
        ('{"mcp\\u0053ervers": {"db": {}}}', "by hand"),
    ],
)
def test_a_file_that_is_not_understood_is_left_alone(box, text, message):
    assert message in box.put({FILE: text}).refusal("init", "--mcp")
    assert box.text(FILE) == text
