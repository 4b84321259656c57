"""`remnic-ci serve …`."""

import gc
import os
from importlib.util import find_spec

import click

from remnic_ci.cli.common import Group
from remnic_ci.core.errors import RemnicError, missing_extra
from remnic_ci.project.opening import Invocation

_OBJECTS_BETWEEN_COLLECTIONS = 2000


@click.group(cls=Group)
def serve() -> None:
    """Offer the commands to coding agents."""


@serve.command()
@click.pass_obj
def mcp(invocation: Invocation) -> None:
    """Speak MCP on stdio."""
    _prepare()
    from remnic_ci.serve.mcp import serve_mcp

    serve_mcp(invocation)


@serve.command()
@click.option("--port", type=click.IntRange(0, 65535), default=4318, show_default=True)
@click.pass_obj
def http(invocation: Invocation, port: int) -> None:
    """Listen on 127.0.0.1, for clients that send REMNIC_TOKEN as a bearer token."""
    _prepare()
    from remnic_ci.serve.http import serve_http

    serve_http(invocation, port, os.environ.get("REMNIC_TOKEN", ""))


def _prepare() -> None:
    """Call this before importing a server: its libraries are an extra, and may be missing."""
    if not all(map(find_spec, ("mcp", "starlette", "uvicorn"))):
        raise RemnicError(f"Cannot serve: {missing_extra('serve')}.")
    # A server lives long, so it needs the garbage collector that a short run does without.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
