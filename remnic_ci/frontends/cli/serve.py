"""`remnic-ci serve …`."""

import gc
import os
from importlib.util import find_spec

import click

from remnic_ci.core.errors import RemnicError, missing_extra
from remnic_ci.frontends.cli.common import Choice, Group
from remnic_ci.project.opening import Invocation

_OBJECTS_BETWEEN_COLLECTIONS = 2000
_TOOLSETS = ("remnic", "agent")


@click.group(cls=Group)
def serve() -> None:
    """Offer the commands to coding agents."""


@serve.command()
@click.option(
    "--toolset",
    type=Choice(_TOOLSETS),
    default="remnic",
    show_default=True,
    help="agent has one tool for each job; remnic has those that Remnic's clients know.",
)
@click.pass_obj
def mcp(invocation: Invocation, toolset: str) -> None:
    """Speak MCP on stdio."""
    _prepare()
    from remnic_ci.frontends.serve.mcp import serve_mcp

    serve_mcp(invocation, toolset)


@serve.command()
@click.option("--port", type=click.IntRange(0, 65535), default=4318, show_default=True)
@click.option(
    "--toolset",
    "toolsets",
    type=Choice(_TOOLSETS),
    multiple=True,
    default=_TOOLSETS,
    help="Offer only this one.",
)
@click.pass_obj
def http(invocation: Invocation, port: int, toolsets: tuple[str, ...]) -> None:
    """Listen on 127.0.0.1, for clients that send REMNIC_TOKEN as a bearer token."""
    _prepare()
    from remnic_ci.frontends.serve.http import serve_http

    serve_http(invocation, port, os.environ.get("REMNIC_TOKEN", ""), toolsets)


def _prepare() -> None:
    """Call this before importing a server: its libraries are an extra, and may be missing."""
    if not all(map(find_spec, ("mcp", "starlette", "uvicorn"))):
        raise RemnicError(f"Cannot serve: {missing_extra('serve')}.")
    # A server lives long, so it needs the garbage collector that a short run does without.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
