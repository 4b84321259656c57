"""`init --agent` and `init --mcp`: register our server and hooks in a client's project files."""

import json
import shutil
from importlib.util import find_spec

from remnic_ci.commands.hook.clients import CLIENTS
from remnic_ci.commands.init.json_settings import JsonSettings
from remnic_ci.core.errors import Refused, Unreadable, missing_extra
from remnic_ci.core.text.file import Edit, TextFile
from remnic_ci.core.text.formats import parse_toml
from remnic_ci.project.files import load, save, unreadable
from remnic_ci.project.opening import Project

MCP_FILE = ".mcp.json"
_NAME = "remnic-ci"
_SERVER = {"command": _NAME, "args": ["serve", "mcp", "--toolset", "agent"]}


def add_agent(project: Project, name: str) -> dict[str, bool]:
    """For each of the client's files, whether anything was added."""
    client = CLIENTS[name]
    added = {client.servers_file: add_server(project, client.servers_file, name)}
    settings = _settings(project, client.hooks_file)
    added.setdefault(client.hooks_file, False)
    for event, its_name in reversed(client.events._asdict().items()):
        if f"{_NAME} hook " in json.dumps(settings.get("hooks", its_name, kind=list)):
            continue
        entry: dict[str, object] = {}
        if event in ("before", "after"):
            entry["matcher"] = "|".join(client.tools)
        run = {"type": "command", "command": f"{_NAME} hook {name} {event}{client.fallback}"}
        if client.is_flat:
            settings.add_item("hooks", its_name, item=entry | run)
            settings.set_default("version", value=1)
        else:
            settings.add_item("hooks", its_name, item={**entry, "hooks": [run]})
        added[client.hooks_file] = True
    if client.next_step and added[client.hooks_file]:
        project.plan.remarks.append(client.next_step)
    return added


def add_server(project: Project, path: str, client: str = "") -> bool:
    """False if a server of our name is there already."""
    if path.endswith(".toml"):
        return _add_toml_server(project, path)
    settings = _settings(project, path)
    top = settings.get()
    # Copilot also takes servers at the top level, and a new `mcpServers` would hide them.
    if path == MCP_FILE and "mcpServers" not in top and any(map(_is_a_server, top.values())):
        added = settings.set_default(_NAME, value=_SERVER)
        if client != "claude":
            return added
        # Claude Code refuses the file without that key, or with anything but servers under it.
        if not all(map(_is_a_server, top.values())):
            raise Refused(f"{path}: Claude Code needs its servers under `mcpServers`. Move them.")
        settings.move_under("mcpServers")
        return True
    return settings.set_default("mcpServers", _NAME, value=_SERVER)


def what_is_missing() -> list[str]:
    """The files are shared, so they name the command and no path to it."""
    remarks = []
    if not shutil.which(_NAME):
        remarks.append(f"`{_NAME}` is not on the PATH, so no client will find it. Put it there.")
    if not find_spec("mcp"):
        remarks.append(f"The MCP server cannot start yet: {missing_extra('serve')}.")
    return remarks


def _settings(project: Project, path: str) -> JsonSettings:
    return JsonSettings(project, path, has_comments=path == CLIENTS["gemini"].hooks_file)


def _is_a_server(value: object) -> bool:
    return isinstance(value, dict) and ("command" in value or "url" in value)


def _add_toml_server(project: Project, path: str) -> bool:
    file = load(project, path) or TextFile("")
    try:
        servers = parse_toml(file.text).get("mcp_servers", {})
    except Unreadable as error:
        raise unreadable(path, error) from None
    if isinstance(servers, dict) and _NAME in servers:
        return False
    table = f"[mcp_servers.{_NAME}]\n"
    table += "".join(f"{key} = {json.dumps(value)}\n" for key, value in _SERVER.items())
    end = len(file.text)
    if end:
        table = "\n" + table
    file = file.edited([Edit(end, end, table)])
    try:
        parse_toml(file.text)
    except Unreadable:
        raise Refused(
            f"{path}: `mcp_servers` takes no further table. Add `{_NAME}` to it by hand, "
            f"with these settings, and run this again: {json.dumps(_SERVER)}"
        ) from None
    save(project, path, file)
    return True
