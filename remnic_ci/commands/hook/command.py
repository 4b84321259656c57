"""Reading a client's call and answering it. This runs on every edit, so it loads little."""

import json
import re
import sys
from pathlib import Path
from typing import Annotated, Any

from remnic_ci.commands.common.command import Command
from remnic_ci.commands.hook.clients import CLIENTS, Answer, Client, Events
from remnic_ci.commands.hook.writes import writes_of
from remnic_ci.core.parameters import About
from remnic_ci.project.invocation import Invocation

# Only a document holds decisions.
_DOCUMENT = re.compile(r"(?i)\.(?:md\w*|mkdn?|markdown|adoc|rst|txt)|")


def hook(
    invocation: Invocation,
    client: Annotated[str, About("Who is calling.", choices=tuple(CLIENTS), positional=True)],
    event: Annotated[str, About("When.", choices=Events._fields, positional=True)],
) -> Answer:
    """Answer a coding agent's hook, which `init --agent` registers.

    It reads the client's JSON on stdin. With no opinion, or on any trouble, it prints {}.
    """
    try:
        return _answer(invocation, CLIENTS[client], event, json.loads(sys.stdin.buffer.read()))
    except Exception as error:
        # Not even a bug of ours may stand in the agent's way.
        invocation.remark(f"The hook has no opinion: {error}")
        return {}


def _answer(invocation: Invocation, client: Client, event: str, call: dict[str, Any]) -> Answer:
    name = getattr(client.events, event)
    # Some clients also run the hooks that were registered for another.
    if call.get("hook_event_name", name) != name:
        return {}
    roots = call.get("workspace_roots") or [call.get("cwd") or invocation.folder]
    folders = [Path(root) for root in roots]
    writes = []
    if (tool := call.get("tool_name") or call.get("toolName")) in client.tools:
        arguments = call.get("tool_input") or call.get("toolArgs")
        writes = writes_of(tool, arguments, Path(call.get("cwd") or folders[0]))
    files = [file for write in writes for file in (write.file, write.moved_to) if file]
    if event == "before" and not any(_DOCUMENT.fullmatch(file.suffix) for file in files):
        return {}
    # A stop is blocked once, and never when the user has asked for it.
    if call.get("stop_hook_active") or call.get("loop_count") or call.get("status") == "aborted":
        return {}

    from remnic_ci.commands.hook import events

    session = str(call.get("conversation_id") or call.get("session_id") or call.get("sessionId"))
    shape = client.tell
    if event == "start":
        continues = call.get("source") in ("resume", "compact")
        text = events.briefing(invocation, folders, session, continues=continues)
    elif event == "before":
        text, shape = events.denial(invocation, writes, session), client.deny
    elif event == "after":
        text = events.news(invocation, writes, session)
    else:
        text, shape = events.objection(invocation, folders, session), client.block
    return shape(name, text) if text else {}


HOOK = Command(hook, json.dumps)
