"""What each client calls its files, events and tools, and the shape of the answers that it takes.

Each follows the client's own reference:

- Claude Code: https://code.claude.com/docs/en/hooks
- Codex: https://developers.openai.com/codex/hooks
- Gemini CLI: docs/hooks/reference.md in its package
- Copilot CLI: https://docs.github.com/en/copilot/reference/hooks-reference
- Cursor: https://cursor.com/docs/agent/hooks
"""

from collections.abc import Callable
from typing import NamedTuple

Answer = dict[str, object]
# Given the client's name for the event, and our text.
Shape = Callable[[str, str], Answer]


class Events(NamedTuple):
    start: str
    before: str
    after: str
    stop: str


class Client(NamedTuple):
    servers_file: str
    hooks_file: str
    events: Events
    # The tools that write files.
    tools: tuple[str, ...]
    # How to tell the agent something, deny a write, and keep the agent from stopping.
    tell: Shape
    deny: Shape
    block: Shape = lambda _, reason: {"decision": "block", "reason": reason}
    # A flat file lists an event's commands; a nested one lists groups of them.
    is_flat: bool = False
    # Ends the command, so that it succeeds where remnic-ci is not installed: Gemini and Copilot
    # would deny every write.
    fallback: str = "; exit 0"
    # What the user must still do.
    next_step: str = ""


def _tell(event: str, text: str) -> Answer:
    return {"hookSpecificOutput": {"hookEventName": event, "additionalContext": text}}


def _deny(event: str, reason: str) -> Answer:
    denial = {"permissionDecision": "deny", "permissionDecisionReason": reason}
    return {"hookSpecificOutput": {"hookEventName": event, **denial}}


CLIENTS = {
    "claude": Client(
        ".mcp.json",
        ".claude/settings.json",
        Events("SessionStart", "PreToolUse", "PostToolUse", "Stop"),
        ("Write", "Edit", "MultiEdit"),
        _tell,
        _deny,
        # Cursor runs these hooks too.
        fallback=" || echo '{}'",
    ),
    "codex": Client(
        ".codex/config.toml",
        ".codex/hooks.json",
        Events("SessionStart", "PreToolUse", "PostToolUse", "Stop"),
        ("apply_patch",),
        _tell,
        _deny,
        fallback=" || exit 0",
        next_step="Codex skips these hooks until you trust the project, and them in `/hooks`.",
    ),
    "gemini": Client(
        ".gemini/settings.json",
        ".gemini/settings.json",
        Events("SessionStart", "BeforeTool", "AfterTool", "AfterAgent"),
        ("write_file", "replace"),
        _tell,
        lambda _, reason: {"decision": "deny", "reason": reason},
    ),
    "copilot": Client(
        ".mcp.json",
        ".github/hooks/remnic-ci.json",
        Events("sessionStart", "preToolUse", "postToolUse", "agentStop"),
        ("create", "edit", "apply_patch", "str_replace_editor"),
        lambda _, text: {"additionalContext": text},
        lambda _, reason: {"permissionDecision": "deny", "permissionDecisionReason": reason},
        is_flat=True,
    ),
    "cursor": Client(
        ".cursor/mcp.json",
        ".cursor/hooks.json",
        Events("sessionStart", "preToolUse", "postToolUse", "stop"),
        ("Write", "Delete"),
        lambda _, text: {"additional_context": text},
        lambda _, reason: {"permission": "deny", "agent_message": reason, "user_message": reason},
        lambda _, reason: {"followup_message": reason},
        is_flat=True,
        # It is said to take an empty answer for a refusal.
        fallback=" || echo '{}'",
    ),
}
