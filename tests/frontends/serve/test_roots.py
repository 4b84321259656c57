"""The MCP server follows its client's roots, and says which tools lose text."""

import json
import subprocess
from contextlib import contextmanager

import pytest
from support.samples import STATE, entry, log
from support.sandbox import PROGRAM, Sandbox


@contextmanager
def client(box, roots, *options):
    """Gives a function that asks the server. A change of `roots` is announced before it asks."""
    command = [*PROGRAM, *options, "serve", "mcp", "--toolset", "agent"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    announced = list(roots)
    with subprocess.Popen(command, cwd=box.root, **pipes) as server:

        def send(**message):
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)

        def ask(method, **params):
            if roots != announced:
                announced[:] = roots
                send(method="notifications/roots/list_changed")
                ask("ping")
            send(id="ask", method=method, params=params)
            while "method" in (message := json.loads(server.stdout.readline())):
                send(id=message["id"], result={"roots": [{"uri": r.as_uri()} for r in roots]})
            return message["result"]

        about = {"capabilities": {"roots": {}}, "clientInfo": {"name": "test", "version": "1"}}
        ask("initialize", protocolVersion="2025-11-25", **about)
        send(method="notifications/initialized")
        yield ask


def decided(ask):
    return ask("tools/call", name="get_decision", arguments={"id": "AD-001"})["content"][0]["text"]


@pytest.fixture
def side(box, tmp_path):
    box.commit({STATE: log(entry(1, says="Here."))})
    box.git("worktree", "add", "--quiet", "-b", "side", tmp_path / "the side")
    return Sandbox(tmp_path / "the side").put({STATE: log(entry(1, says="There."))})


def test_it_follows_to_a_worktree_and_never_to_another_project(box, side, tmp_path):
    other = Sandbox.new(tmp_path / "other").put({STATE: log(entry(1, says="Elsewhere."))})
    roots = [other.root, tmp_path / "absent", side.root]
    with client(box, roots) as ask:
        assert "There." in decided(ask)
        roots.pop()
        assert "Here." in decided(ask)


def test_a_named_folder_holds_until_the_roots_move(box, side):
    roots = [side.root, box.root]
    with client(box, roots, "-C", str(box.root)) as ask:
        assert "Here." in decided(ask)
        roots.pop()
        assert "There." in decided(ask)


def test_only_the_handoff_is_destructive(box):
    with client(box, []) as ask:
        tools = ask("tools/list")["tools"]
    assert [tool["name"] for tool in tools if tool["annotations"]["destructiveHint"]] == ["handoff"]
