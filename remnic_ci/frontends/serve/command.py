"""`remnic-ci serve …`."""

import gc
import os
from collections.abc import Sequence
from importlib.util import find_spec
from typing import Annotated

from remnic_ci.commands.common.command import Command
from remnic_ci.core.errors import RemnicError, missing_extra
from remnic_ci.core.parameters import About
from remnic_ci.project.opening import Invocation

_OBJECTS_BETWEEN_COLLECTIONS = 2000
_TOOLSETS = ("remnic", "agent")


def mcp(
    invocation: Invocation,
    toolset: Annotated[
        str,
        About(
            "agent has one tool for each job; remnic has those that Remnic's clients know.",
            choices=_TOOLSETS,
        ),
    ] = "remnic",
) -> None:
    """Speak MCP on stdio."""
    _prepare()
    from remnic_ci.frontends.serve.mcp import serve_mcp

    serve_mcp(invocation, toolset)


def http(
    invocation: Invocation,
    port: Annotated[int, About("The port to listen on.", minimum=0, maximum=65535)] = 4318,
    toolset: Annotated[Sequence[str], About("Offer only this one.", choices=_TOOLSETS)] = (),
) -> None:
    """Listen on 127.0.0.1, for clients that send REMNIC_TOKEN as a bearer token."""
    _prepare()
    from remnic_ci.frontends.serve.http import serve_http

    serve_http(invocation, port, os.environ.get("REMNIC_TOKEN", ""), toolset or _TOOLSETS)


def _prepare() -> None:
    """Call this before importing a server: its libraries are an extra, and may be missing."""
    if not all(map(find_spec, ("mcp", "starlette", "uvicorn"))):
        raise RemnicError(f"Cannot serve: {missing_extra('serve')}.")
    # A server lives long, so it needs the garbage collector that a short run does without.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


MCP = Command(mcp)
HTTP = Command(http)
