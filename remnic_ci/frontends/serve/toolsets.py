"""The two toolsets, as both servers offer them."""

from collections.abc import Mapping, Sequence

from remnic_ci.frontends.serve import agent_tools, remnic_tools
from remnic_ci.project.opening import Invocation, reading

Tool = agent_tools.AgentTool | remnic_tools.RemnicTool
TOOLSETS: Mapping[str, Sequence[Tool]] = {"remnic": remnic_tools.TOOLS, "agent": agent_tools.TOOLS}


def open_tools(invocation: Invocation, *toolsets: str) -> list[Tool]:
    """Asked on each call, so that the gates need no restart. The master gate raises GatedOff."""
    with reading(invocation) as project:
        tools = (tool for name in TOOLSETS if name in toolsets for tool in TOOLSETS[name])
        return [tool for tool in tools if project.config.allows(tool.feature)]
