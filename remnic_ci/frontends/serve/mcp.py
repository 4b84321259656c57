"""MCP on stdio, through the official SDK."""

import asyncio
import re

from mcp import MCPError, types
from mcp.server.context import ServerRequestContext as Context
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from remnic_ci.core.errors import GatedOff, RemnicError, choices_for
from remnic_ci.core.text.escaping import for_terminal
from remnic_ci.core.version import VERSION
from remnic_ci.frontends.serve import agent_tools
from remnic_ci.frontends.serve.roots import Roots
from remnic_ci.frontends.serve.toolsets import TOOLSETS, open_tools
from remnic_ci.project.opening import Invocation

# Remnic's clients use either name, and some clients turn the dot into an underscore.
_REMNIC_PREFIX = re.compile(r"^(?:engram|remnic)[._]")
# These replace the Handoff. No other tool loses text, and a client assumes the worst unless told.
_DESTRUCTIVE = ("handoff", "engram.coding_state")
_PROMPT = types.Prompt(
    name="enforce_decisions", description="Give a rule to each decision that has none."
)


def serve_mcp(invocation: Invocation, toolset: str) -> None:
    # A wrong folder or a broken configuration stops the server here, with its message.
    _listed(invocation, toolset)

    roots = Roots(invocation)

    async def list_tools(context: Context, _: object) -> types.ListToolsResult:
        there = await roots.invocation(context.session)
        return types.ListToolsResult(tools=await asyncio.to_thread(_listed, there, toolset))

    async def call_tool(
        context: Context, params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        there = await roots.invocation(context.session)
        return await asyncio.to_thread(_called, there, toolset, params)

    async def list_prompts(context: Context, _: object) -> types.ListPromptsResult:
        there = await roots.invocation(context.session)
        is_open = await asyncio.to_thread(_listed, there, toolset)
        return types.ListPromptsResult(prompts=[_PROMPT] if is_open else [])

    async def get_prompt(_: Context, params: types.GetPromptRequestParams) -> types.GetPromptResult:
        if params.name != _PROMPT.name:
            raise MCPError(types.INVALID_PARAMS, f"The only prompt is `{_PROMPT.name}`.")
        text = types.TextContent(type="text", text=agent_tools.ENFORCE_DECISIONS)
        return types.GetPromptResult(messages=[types.PromptMessage(role="user", content=text)])

    async def run() -> None:
        server = Server(
            "remnic-ci",
            version=VERSION,
            instructions=agent_tools.INSTRUCTIONS if toolset == "agent" else None,
            on_list_tools=list_tools,
            on_call_tool=call_tool,
            on_list_prompts=list_prompts if toolset == "agent" else None,
            on_get_prompt=get_prompt if toolset == "agent" else None,
        )
        server.add_notification_handler(
            "notifications/roots/list_changed", types.NotificationParams, roots.changed
        )
        async with stdio_server() as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())

    asyncio.run(run())


def _listed(invocation: Invocation, toolset: str) -> list[types.Tool]:
    try:
        tools = open_tools(invocation, toolset)
    except GatedOff:
        return []
    return [
        types.Tool(
            name=tool.name,
            description=tool.description,
            input_schema=tool.input_schema(),
            annotations=types.ToolAnnotations(
                read_only_hint=tool.read_only,
                destructive_hint=tool.name in _DESTRUCTIVE,
                open_world_hint=False,
            ),
        )
        for tool in tools
    ]


def _called(
    invocation: Invocation, toolset: str, params: types.CallToolRequestParams
) -> types.CallToolResult:
    name = _REMNIC_PREFIX.sub("engram.", params.name)
    tool = next((tool for tool in TOOLSETS[toolset] if tool.name == name), None)
    try:
        if tool is None:
            names = [tool.name for tool in open_tools(invocation, toolset)]
            raise RemnicError(f"`{params.name}` is not a tool. {choices_for(params.name, names)}")
        text, is_error = tool.call(invocation, params.arguments or {}).text, False
    except (RemnicError, OSError) as error:
        text, is_error = for_terminal(str(error)), True
    content = types.TextContent(type="text", text=text)
    return types.CallToolResult(content=[content], is_error=is_error)
