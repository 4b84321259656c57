"""`init --mcp`: add our server to .mcp.json, and leave the rest of it as it is."""

import json
import re
from collections.abc import Iterator

from remnic_ci.core.errors import Refused
from remnic_ci.core.text.file import Edit, TextFile
from remnic_ci.project.files import load, save
from remnic_ci.project.opening import Project

MCP_FILE = ".mcp.json"
_SERVERS = "mcpServers"
_NAME = "remnic-ci"
_SERVER = {"command": "remnic-ci", "args": ["serve", "mcp", "--toolset", "agent"]}
_MEMBER = f'"{_NAME}": {json.dumps(_SERVER)}'
_START_OF_SERVERS = re.compile(rf'"{_SERVERS}"\s*:\s*\{{')


def add_mcp_server(project: Project) -> bool:
    """False if a server of our name is there already."""
    file = load(project, MCP_FILE) or TextFile("")
    if not file.text.strip():
        text = f'{{\n  "{_SERVERS}": {{\n    {_MEMBER}\n  }}\n}}\n'
        save(project, MCP_FILE, file.edited([Edit(0, len(file.text), text)]))
        return True
    settings = _parsed(file.text)
    servers = settings.get(_SERVERS, {})
    if not isinstance(servers, dict):
        raise Refused(f"{MCP_FILE}: `{_SERVERS}` is not an object. Correct it first.")
    if _NAME in servers:
        return False
    wanted = {**settings, _SERVERS: {**servers, _NAME: _SERVER}}
    for insertion in _insertions(file.text):
        edited = file.edited([insertion])
        if _parsed(edited.text) == wanted:
            save(project, MCP_FILE, edited)
            return True
    raise Refused(f"{MCP_FILE} has an unusual form. Add this to `{_SERVERS}` by hand: {_MEMBER}")


def _parsed(text: str) -> dict[str, object]:
    try:
        settings = json.loads(text)
    except json.JSONDecodeError as error:
        raise Refused(
            f"{MCP_FILE}:{error.lineno}: this is not JSON ({error.msg}). Correct it first."
        ) from None
    except RecursionError:
        settings = None
    if not isinstance(settings, dict):
        raise Refused(f"{MCP_FILE} does not hold an object of settings. Correct it first.")
    return settings


def _insertions(text: str) -> Iterator[Edit]:
    """The places to try: the key may also stand deeper down, or inside a string."""
    for start in _START_OF_SERVERS.finditer(text):
        yield _as_first_member(text, start.end(), _MEMBER)
    yield _as_first_member(text, text.index("{") + 1, f'"{_SERVERS}": {{{_MEMBER}}}')


def _as_first_member(text: str, after_brace: int, member: str) -> Edit:
    """Indented as the member that comes after it."""
    rest = text[after_brace:]
    if rest.lstrip().startswith("}"):
        return Edit(after_brace, after_brace, member)
    indent = rest[: len(rest) - len(rest.lstrip())]
    return Edit(after_brace, after_brace, f"{indent}{member},")
