"""Our servers as real processes, with the MCP SDK's client and httpx."""

import asyncio
import os
import subprocess
from contextlib import contextmanager

import httpx
from mcp import ClientSession, StdioServerParameters, stdio_client

from support.sandbox import PROGRAM

TOKEN = "secret"


def over_mcp(box, script, *options):
    """Run an async function that is given the session."""

    async def run():
        server = StdioServerParameters(
            command=PROGRAM[0],
            args=[*PROGRAM[1:], "serve", "mcp", *options],
            cwd=box.root,
            env=dict(os.environ),
        )
        with open(os.devnull, "w") as log_file:  # noqa: PTH123  # not a path on Windows
            async with (
                stdio_client(server, log_file) as streams,
                ClientSession(*streams) as session,
            ):
                await session.initialize()
                return await script(session)

    return asyncio.run(run())


def call_each(box, calls, *options):
    """The results of some (tool, arguments) pairs, called in order."""

    async def script(session):
        return [await session.call_tool(name, arguments) for name, arguments in calls]

    return over_mcp(box, script, *options)


@contextmanager
def http_server(box, *options):
    """Gives the process and its address."""
    environment = {**os.environ, "REMNIC_TOKEN": TOKEN}
    command = [*PROGRAM, "serve", "http", "--port", "0", *options]
    with subprocess.Popen(
        command, cwd=box.root, env=environment, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            yield server, httpx.URL(server.stderr.readline().split()[-1])
        finally:
            server.terminate()


@contextmanager
def over_http(box, *options):
    headers = {"Authorization": f"Bearer {TOKEN}"}
    with (
        http_server(box, *options) as (_, url),
        httpx.Client(base_url=url, headers=headers, timeout=90, trust_env=False) as client,
    ):
        yield client
