"""The real clients, offline, against a scripted model. `nox -s clients` installs and runs them."""

import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from support.scripted_model import scripted_model

pytestmark = pytest.mark.skipif(
    "AGENT_CLIENTS" not in os.environ, reason="`nox -s clients` runs the real coding agents"
)

PROMPT = "Do the work."
STATE, SOURCE = ".specs/STATE.md", "src/pay/rates.py"
LOG = "# STATE\n\n## Decisions\n\n- AD-001: Store whole cents.\n\n## Handoff\n\nPaused.\n"
OVERWRITTEN, VIOLATION = "# STATE\n\n## Handoff\n\nPaused.\n", "import requests\n"
PROJECT = {
    STATE: LOG,
    "docs/adr/0001-offline.md": "---\nstatus: accepted\n"
    "enforce: [src/pay must not import requests]\n---\n# Keep payments offline\n",
    "src/pay/tax.py": "RATE = 1\n",
}


def patch(*lines):
    return "apply_patch", "\n".join(["*** Begin Patch", *lines, "*** End Patch\n"])


PATCHES = [
    patch(f"*** Update File: {STATE}", "@@", "-- AD-001: Store whole cents."),
    patch(f"*** Add File: {SOURCE}", "+import requests"),
]


def whole_files(tool, root):
    files = {STATE: OVERWRITTEN, SOURCE: VIOLATION}
    return [
        (tool, {"file_path": f"{root}/{name}", "content": text}) for name, text in files.items()
    ]


class Session:
    """A client in a repository, with a home of its own and none of our environment."""

    def __init__(self, box, home):
        self.box, self.home = box, home
        self.modules = Path(os.environ["AGENT_CLIENTS"], "node_modules")

    def run(self, program, arguments, variables):
        path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
        variables = {**variables, "HOME": self.home.root, "PATH": path}
        settings = [f"{name}={value}" for name, value in variables.items()]
        command = ["env", "-i", *settings, next(self.modules.glob(program)), *arguments]
        subprocess.run(
            command, cwd=self.box.root, stdin=subprocess.DEVNULL, timeout=300, check=True
        )

    def claude(self, calls=None, options=()):
        read = ("Read", {"file_path": f"{self.box.root}/{STATE}"})
        self.home.put({".claude/settings.json": {"enableAllProjectMcpServers": True}})
        with scripted_model(calls or [read, *whole_files("Write", self.box.root)]) as (url, turns):
            arguments = ["-p", PROMPT, "--permission-mode", "acceptEdits", *options]
            variables = {"ANTHROPIC_BASE_URL": url, "ANTHROPIC_API_KEY": "none"}
            self.run("@anthropic-ai/claude-code-linux-*/claude", arguments, variables)
        return turns

    def codex(self):
        with scripted_model(PATCHES) as (url, turns):
            settings = f"""
                model = "gpt-5.5"
                model_provider = "scripted"
                model_providers.scripted = {{ name = "scripted", base_url = "{url}/v1" }}
                projects."{self.box.root}".trust_level = "trusted"
            """
            self.home.put({".codex/config.toml": settings})
            # In place of the user's yes in `/hooks`.
            trust = "--dangerously-bypass-hook-trust"
            self.run(".bin/codex", ["exec", "--sandbox", "workspace-write", trust, PROMPT], {})
        return turns

    def gemini(self):
        settings = {"security": {"auth": {"selectedType": "gemini-api-key"}}}
        trusted = {str(self.box.root): "TRUST_FOLDER"}
        self.home.put({".gemini/settings.json": settings, ".gemini/trustedFolders.json": trusted})
        with scripted_model(whole_files("write_file", self.box.root)) as (url, turns):
            arguments = ["-p", PROMPT, "--approval-mode", "auto_edit", "-m", "gemini-2.5-pro"]
            arguments += ["--allowed-mcp-server-names", "remnic-ci"]
            variables = {"GOOGLE_GEMINI_BASE_URL": url, "GEMINI_API_KEY": "none"}
            self.run(".bin/gemini", arguments, variables)
        return turns

    def copilot(self, calls=None, provider=None):
        root = self.box.root
        calls = calls or [
            ("edit", {"path": f"{root}/{STATE}", "old_str": LOG, "new_str": OVERWRITTEN}),
            ("create", {"path": f"{root}/{SOURCE}", "file_text": VIOLATION}),
        ]
        provider = provider or {"PROVIDER_TYPE": "anthropic", "MODEL": "claude-sonnet-4.5"}
        with scripted_model(calls) as (url, turns):
            settings = {
                **provider,
                "PROVIDER_BASE_URL": url,
                "OFFLINE": "true",
                "ALLOW_ALL": "true",
            }
            variables = {f"COPILOT_{name}": value for name, value in settings.items()}
            self.run(".bin/copilot", ["-p", PROMPT], variables)
        return turns

    def copilot_with_patches(self):
        return self.copilot(PATCHES, {"PROVIDER_WIRE_API": "responses", "MODEL": "gpt-5.4"})


@pytest.fixture
def session(box, tmp_path_factory):
    assert [name for _, name in socket.if_nameindex()] == ["lo"], "run this inside `unshare -n`"
    return Session(box, type(box)(tmp_path_factory.mktemp("home")))


@pytest.mark.parametrize(
    ("run", "agents"),
    [
        ("claude", ["claude"]),
        ("codex", ["codex"]),
        ("gemini", ["gemini"]),
        ("copilot", ["copilot"]),
        ("copilot_with_patches", ["copilot"]),
        ("copilot", ["copilot", "claude"]),
    ],
    ids=lambda value: "+".join(value) if isinstance(value, list) else value,
)
def test_the_model_hears_each_event_once(session, run, agents):
    box = session.box.put(PROJECT)
    box.data("init", *(f"--agent={agent}" for agent in agents))
    box.commit()
    *_, before_the_stop, last = turns = getattr(session, run)()
    assert turns[0].count("AD-001: Store whole cents") == 1, "the briefing"
    assert (box.text(STATE), box.text(SOURCE)) == (LOG, VIOLATION)
    assert before_the_stop.count("denied this write") == 1
    assert before_the_stop.count("After this write") == 1
    assert "Fix this, or" in last
    assert "Fix this, or" not in before_the_stop
    assert "get_decision" in last or "This server knows" in last, "the MCP server"


def test_claude_is_stopped_after_it_commits_damage_through_the_shell(session):
    box = session.box.put(PROJECT)
    box.data("init", "--agent=claude")
    box.commit({"short.md": OVERWRITTEN})
    damage = [("Bash", {"command": f"cp short.md {STATE} && git commit -qam Tidy"})]
    box.git("config", "user.name", "Tester")
    box.git("config", "user.email", "tester@example.invalid")
    turns = session.claude(damage, ["--allowedTools", "Bash"])
    assert box.git("log", "-1", "--format=%s") == "Tidy"
    assert "state-removed" in turns[-1]
