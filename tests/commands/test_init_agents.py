"""`init --mcp` and `init --agent`."""

import json
import shutil
import subprocess

import pytest
import tomli

from remnic_ci.commands.hook.clients import CLIENTS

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
    ],
)
def test_a_file_that_is_not_understood_is_left_alone(box, text, message):
    assert message in box.put({FILE: text}).refusal("init", "--mcp")
    assert box.text(FILE) == text


def test_a_key_is_found_however_it_is_spelled(box):
    box.put({FILE: '{"mcp\\u0053ervers": {"db": {}}}'}).data("init", "--mcp")
    assert json.loads(box.text(FILE)) == {"mcpServers": {"db": {}, **OURS}}


def test_servers_at_the_top_level_stay_visible(box):
    theirs = {"db": {"command": "db"}}
    box.put({FILE: theirs}).data("init", "--agent", "copilot")
    assert json.loads(box.text(FILE)) == theirs | OURS
    box.data("init", "--agent", "claude")
    assert json.loads(box.text(FILE)) == {"mcpServers": theirs | OURS}


def test_a_second_run_changes_nothing(box):
    everyone = [f"--agent={name}" for name in CLIENTS]
    created = box.data("init", *everyone)["created"]
    box.commit()
    assert box.data("init", *everyone) == {"created": [], "kept": created}
    assert box.git("status", "--short") == ""


def test_geminis_comments_and_hooks_are_kept(box):
    lines = [
        "// Ours {",
        '{ /* "hooks": { */',
        '  "docs": "https://example.invalid/*",',
        '  "hooks": {"BeforeTool": [ // none yet',
        '  ], "AfterTool": [{"hooks": []}]}',
        "}",
    ]
    settings = ".gemini/settings.json"
    box.put({settings: "\n".join(lines)}).data("init", "--agent", "gemini")
    text = box.text(settings)
    for comment in ("// Ours {", '/* "hooks": { */', "// none yet"):
        assert comment in text
        text = text.replace(comment, "")
    found = json.loads(text)
    assert (found["docs"], found["mcpServers"]) == ("https://example.invalid/*", OURS)
    assert [len(found["hooks"][event]) for event in CLIENTS["gemini"].events] == [1, 1, 2, 1]


def test_codex_gets_a_table_after_its_settings(box):
    settings = ".codex/config.toml"
    done = box.put({settings: 'model = "large"  # Ours.'}).cli("init", "--agent", "codex")
    assert tomli.loads(box.text(settings)) == {"model": "large", "mcp_servers": OURS}
    assert "/hooks" in done.err


@pytest.mark.parametrize(
    ("client", "path", "text", "message"),
    [
        ("claude", ".claude/settings.json", '{"a": 1,}', ":1: this is not JSON"),
        ("claude", ".claude/settings.json", '{"hooks": []}', "`hooks` is not an object"),
        ("claude", FILE, '{"$schema": "x", "db": {"command": "db"}}', "under `mcpServers`"),
        ("cursor", ".cursor/hooks.json", '{"hooks": {"stop": {}}}', "`stop` is not a list"),
        ("codex", ".codex/config.toml", "a = 1\nmodel =", ":2: this file cannot be read"),
        ("codex", ".codex/config.toml", "mcp_servers = { db = {} }", "by hand"),
    ],
)
def test_one_file_that_is_not_understood_stops_every_write(box, client, path, text, message):
    box.commit({path: text})
    assert message in box.refusal("init", "--agent", client)
    assert box.git("status", "--short") == ""


def test_it_says_when_the_command_is_not_on_the_path(box, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda _: None)
    assert "not on the PATH" in box.cli("init", "--agent", "claude").err


@pytest.mark.skipif(not shutil.which("sh"), reason="needs a shell")
@pytest.mark.parametrize("name", CLIENTS)
def test_a_teammate_without_the_command_is_not_blocked(box, name):
    box.data("init", "--agent", name)
    [entry] = json.loads(box.text(CLIENTS[name].hooks_file))["hooks"][CLIENTS[name].events.before]
    [hook] = entry.get("hooks", [entry])
    command = [shutil.which("sh"), "-c", hook["command"]]
    done = subprocess.run(command, env={"PATH": str(box.root)}, capture_output=True, check=True)
    assert done.stdout.strip() == (b"{}" if name in ("claude", "cursor") else b"")


def test_an_agent_brings_a_workflow_only_if_the_action_is_named(box):
    workflow = ".github/workflows/remnic-ci.yml"
    box.data("init", "--agent", "claude")
    assert not (box.root / workflow).exists()
    box.data("init", "--agent", "claude", "--action", "acme/remnic-ci@v1")
    assert "uses: acme/remnic-ci@v1" in box.text(workflow)
