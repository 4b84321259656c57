"""MCP on stdio, through the official SDK."""

import asyncio
import re

from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from remnic_ci.core.errors import GatedOff, RemnicError, choices_for
from remnic_ci.core.version import VERSION
from remnic_ci.project.opening import Invocation
from remnic_ci.serve.remnic_tools import TOOLS, offered
from remnic_ci.text.escaping import to_json


def serve_mcp(invocation: Invocation) -> None:
    offered(invocation)  # Refuses to start if the master gate is off.

    async def list_tools(*_: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=await asyncio.to_thread(_listed, invocation))

    async def call_tool(_: object, params: types.CallToolRequestParams) -> types.CallToolResult:
        return await asyncio.to_thread(_called, invocation, params)

    async def run() -> None:
        server = Server(
            "remnic-ci", version=VERSION, on_list_tools=list_tools, on_call_tool=call_tool
        )
        async with stdio_server() as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())

    asyncio.run(run())


def _listed(invocation: Invocation) -> list[types.Tool]:
    try:
        tools = offered(invocation)
    except GatedOff:
        tools = []
    return [
        types.Tool(
            name=f"engram.{tool.name}",
            description=tool.description,
            input_schema=tool.input_schema(),
        )
        for tool in tools
    ]


def _called(invocation: Invocation, params: types.CallToolRequestParams) -> types.CallToolResult:
    tools = {f"engram.{tool.name}": tool for tool in TOOLS}
    name = re.sub(r"^remnic\.", "engram.", params.name)
    try:
        if name not in tools:
            names = [tool.name for tool in _listed(invocation)]
            raise RemnicError(f"`{params.name}` is not a tool. {choices_for(name, names)}")
        text, failed = to_json(tools[name].call(invocation, params.arguments)), False
    except (RemnicError, OSError) as error:
        text, failed = str(error), True
    return types.CallToolResult(
        content=[types.TextContent(type="text", text=text)], is_error=failed
    )
