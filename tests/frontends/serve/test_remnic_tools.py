"""The toolset that Remnic's clients know."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from support.clients import call_each, over_http, over_mcp
from support.samples import CONFIG, NEW_ENTRY, NEW_RECORD, STATE
from support.sandbox import raised

from remnic_ci.frontends.serve.remnic_tools import TOOLS

RECORD = {"title": "Use a stream", "context": "Jobs pile up.", "decision": "Stream them."}
ENTRY = {"decision": "Store cents.", "reason": "Exact.", "trade-off": "Wide.", "scope": "all"}
ROUTES = {tool.name.removeprefix("engram."): tool.route for tool in TOOLS}


class Call(NamedTuple):
    tool: str
    subcommand: str
    options: dict
    command: list

    @property
    def body(self):
        return {"subcommand": self.subcommand, **self.options}


RECORDING = Call("coding_decision", "record", RECORD, ["adr", "record", *NEW_RECORD])
ADDING = Call("coding_state", "add", ENTRY, ["state", "add", *NEW_ENTRY])
CALLS = [
    RECORDING,
    Call("coding_decision", "supersede", {"id": 1, **RECORD}, ["adr", "supersede", 1, *NEW_RECORD]),
    Call("coding_decision", "get", {"id": "1"}, ["adr", "get", "1"]),
    Call("coding_decision", "list", {"all": True}, ["adr", "list", "--all"]),
    Call("coding_architecture", "refresh", {}, ["card", "refresh"]),
    Call("coding_architecture", "refresh", {"check": True}, ["card", "refresh", "--check"]),
    Call("coding_architecture", "get", {}, ["card", "get"]),
    Call("coding_delta", "get", {"key": "a"}, ["delta", "--key", "a"]),
    Call("coding_delta", "get", {"key": "a", "peek": True}, ["delta", "--key", "a", "--peek"]),
    ADDING,
    Call("coding_state", "supersede", {"id": "1", **ENTRY}, ["state", "supersede", 1, *NEW_ENTRY]),
    Call(
        "coding_state",
        "handoff",
        {"feature": "x", "nextStep": "y"},
        ["state", "handoff", "--feature", "x", "--next-step", "y"],
    ),
    Call("coding_state", "list", {}, ["state", "list"]),
    Call("coding_state", "resume", {}, ["state", "resume"]),
]
WRITERS = [RECORDING, ADDING] * 10


def without_remnics_fields(answer):
    if isinstance(answer, dict):
        return {key: value for key, value in answer.items() if not key.endswith("emoryId")}
    return answer


def assert_same_as_cli(answers, shop, twin):
    for call, answer in zip(CALLS, answers, strict=True):
        assert without_remnics_fields(answer) == twin.data(*call.command), call
    assert shop.text(STATE) == twin.text(STATE)


def assert_every_write_is_there(shop):
    report = shop.report()
    assert len(report["decisions"]) == 2 + len(WRITERS)
    assert raised(report) == []


def test_the_calls_cover_every_subcommand():
    offered = {(tool.name, name) for tool in TOOLS for name in tool.subcommands}
    assert {(f"engram.{call.tool}", call.subcommand) for call in CALLS} == offered


def test_the_released_options_keep_their_types():
    properties = TOOLS[0].input_schema()["properties"]
    types = {name: properties[name]["type"] for name in ("all", "entityRefs", "id", "supersedes")}
    assert types == {
        "all": "boolean",
        "entityRefs": "array",
        "id": "string",
        "supersedes": "string",
    }


def test_mcp_answers_as_the_cli_does(shop, twin):
    results = call_each(shop, [(f"engram.{call.tool}", call.body) for call in CALLS])
    assert_same_as_cli([json.loads(result.content[0].text) for result in results], shop, twin)


def test_http_answers_as_the_cli_does(shop, twin):
    with over_http(shop) as client:
        answers = [client.post(ROUTES[call.tool], json=call.body).json() for call in CALLS]
    assert_same_as_cli(answers, shop, twin)


def test_a_tool_answers_to_each_spelling_of_its_name(shop):
    names = ["remnic.coding_state", "remnic_coding_state", "engram_coding_state", "coding_state"]
    results = call_each(shop, [(name, {"subcommand": "list"}) for name in names])
    assert [result.is_error for result in results] == [False, False, False, True]
    assert "Did you mean `engram.coding_state`?" in results[-1].content[0].text


def test_a_feature_that_is_switched_off_is_hidden_and_refused(shop):
    async def script(session):
        shop.put({CONFIG: "delta.enabled = false"})
        listed = [tool.name for tool in (await session.list_tools()).tools]
        return listed, await session.call_tool("engram.coding_delta", {"subcommand": "get"})

    listed, result = over_mcp(shop, script)
    assert listed == ["engram.coding_decision", "engram.coding_architecture", "engram.coding_state"]
    assert result.is_error


def test_mcp_takes_concurrent_writers(shop):
    async def script(session):
        await asyncio.gather(*(session.call_tool(f"engram.{w.tool}", w.body) for w in WRITERS))

    over_mcp(shop, script)
    assert_every_write_is_there(shop)


def test_http_takes_concurrent_writers(shop):
    with over_http(shop) as client, ThreadPoolExecutor(len(WRITERS)) as pool:
        list(pool.map(lambda call: client.post(ROUTES[call.tool], json=call.body), WRITERS))
    assert_every_write_is_there(shop)
