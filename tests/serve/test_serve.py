"""Both servers as real processes, driven by the MCP SDK's client and by httpx."""

import asyncio
import json
import os
import shutil
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
import pytest
from mcp import ClientSession, StdioServerParameters, stdio_client
from support.samples import CONFIG, STATE, entry, log, monorepo, path_of, record
from support.sandbox import PROGRAM, Sandbox, raised

FILES = {**monorepo(core=[]), path_of(1): record(1), STATE: log(entry(1))}
RECORD = {"title": "Use a stream", "context": "Jobs pile up.", "decision": "Stream them."}
ENTRY = {"decision": "Store cents.", "reason": "Exact.", "trade-off": "Wide.", "scope": "all"}
# Tool, route, the CLI's command, and each subcommand with its options.
TOOLS = [
    (
        "decision",
        "decisions",
        "adr",
        [
            ("record", RECORD),
            ("supersede", {"id": "1", **RECORD}),
            ("get", {"id": "1"}),
            ("list", {"all": True}),
        ],
    ),
    (
        "architecture",
        "architecture",
        "card",
        [("refresh", {}), ("refresh", {"check": True}), ("get", {})],
    ),
    ("delta", "delta", "delta", [("get", {"key": "a"}), ("get", {"key": "a", "peek": True})]),
    (
        "state",
        "state",
        "state",
        [
            ("add", ENTRY),
            ("supersede", {"id": "AD-001", **ENTRY}),
            ("handoff", {"feature": "x", "next-step": "y"}),
            ("list", {}),
            ("resume", {}),
        ],
    ),
]
CALLS = [(*tool[:3], name, options) for tool in TOOLS for name, options in tool[3]]
WRITERS = [
    ("state", "state", {"subcommand": "add", **ENTRY}),
    ("decision", "decisions", {"subcommand": "record", **RECORD}),
] * 10


def by_cli(box, command, subcommand, options):
    words = [command, *[subcommand] * (command != "delta")]
    for name, value in options.items():
        words += (
            [value] if name == "id" else [f"--{name}"] if value is True else [f"--{name}", value]
        )
    return box.data(*words)


def assert_same_as_cli(answers, served, twin):
    for (_, _, command, subcommand, options), answer in zip(CALLS, answers, strict=True):
        if isinstance(answer, dict):
            answer = {key: value for key, value in answer.items() if not key.endswith("emoryId")}
        assert answer == by_cli(twin, command, subcommand, options), (command, subcommand)
    assert served.text(STATE) == twin.text(STATE)
    assert answers[0]["memoryId"] == "ADR-0002"
    assert (answers[1]["supersededMemoryId"], answers[1]["replacementMemoryId"]) == (
        "ADR-0001",
        "ADR-0003",
    )


def assert_nothing_lost(box):
    report = box.report()
    assert (len(report["decisions"]), raised(report)) == (22, [])


@pytest.fixture
def twin(box, tmp_path):
    box.commit(FILES)
    return Sandbox(shutil.copytree(box.root, tmp_path / "twin"))


def over_mcp(box, script):
    async def run():
        server = StdioServerParameters(
            command=PROGRAM[0],
            args=[*PROGRAM[1:], "serve", "mcp"],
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


@contextmanager
def over_http(box):
    environment = {**os.environ, "REMNIC_TOKEN": "secret"}
    command = [*PROGRAM, "serve", "http", "--port", "0"]
    with subprocess.Popen(
        command, cwd=box.root, env=environment, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            url = server.stderr.readline().split()[-1] + "/engram/v1/coding/"
            headers = {"Authorization": "Bearer secret"}
            with httpx.Client(base_url=url, headers=headers, timeout=90, trust_env=False) as client:
                yield client
        finally:
            server.terminate()


def test_mcp_answers_as_the_cli_does(box, twin):
    async def script(session):
        return [
            await session.call_tool(f"remnic.coding_{t}", {"subcommand": s, **o})
            for t, _, _, s, o in CALLS
        ]

    assert_same_as_cli([json.loads(r.content[0].text) for r in over_mcp(box, script)], box, twin)


def test_http_answers_as_the_cli_does(box, twin):
    with over_http(box) as client:
        answers = [
            client.post(route, json={"subcommand": s, **o}).json() for _, route, _, s, o in CALLS
        ]
    assert_same_as_cli(answers, box, twin)


def test_mcp_hides_and_refuses_a_gated_feature_and_takes_concurrent_writers(box):
    box.commit(FILES)

    async def script(session):
        await asyncio.gather(
            *(session.call_tool(f"engram.coding_{t}", body) for t, _, body in WRITERS)
        )
        listed = []
        for config in ("", "enabled = false", "delta.enabled = false"):
            box.put({CONFIG: config})
            listed.append([tool.name for tool in (await session.list_tools()).tools])
        return listed, [
            await session.call_tool(f"engram.coding_{t}", {"subcommand": "get"})
            for t in ("delta", "x")
        ]

    (everything, nothing, gated), refusals = over_mcp(box, script)
    assert (len(everything), nothing, set(everything) - set(gated)) == (
        4,
        [],
        {"engram.coding_delta"},
    )
    assert [refusal.is_error for refusal in refusals] == [True, True]
    box.put({CONFIG: None})
    assert_nothing_lost(box)


def test_http_takes_concurrent_writers(box):
    box.commit(FILES)
    with over_http(box) as client, ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(lambda writer: client.post(writer[1], json=writer[2]), WRITERS))
    assert {answer.status_code for answer in answers} == {200}
    assert_nothing_lost(box)


def test_http_statuses(box):
    box.commit({**FILES, path_of(2): record(2, "rejected"), CONFIG: "delta.enabled = false"})
    remnic = {
        "subcommand": "record",
        **RECORD,
        "id": "ADR-0099",
        "entityRefs": ["a"],
        "sessionKey": "s",
    }
    cases = [
        ("decisions", remnic, 200, "ADR-0003"),
        ("decisions", {"subcommand": "supersede", "supersedesId": 2, **RECORD}, 409, "rejected"),
        ("decisions", {"subcommand": "lst"}, 400, "list, get, record, supersede"),
        ("decisions", {"subcommand": "get"}, 400, "needs: id"),
        ("decisions", {"subcommand": "get", "id": "77"}, 404, "77"),
        ("decisions", {"subcommand": "list", "al": True}, 400, "`all`"),
        ("decisions", {**remnic, "entityRefs": [1]}, 400, "array of strings"),
        ("decisions", {**remnic, "status": "superseded"}, 400, "proposed"),
        ("decisions", {**remnic, "dir": "../out"}, 400, "outside"),
        ("decisions", [], 400, "object"),
        ("decisions", "x" * 2**20, 413, "1 MiB"),
        ("architecture", {"subcommand": "get"}, 404, "no stored card"),
        ("delta", {"subcommand": "get"}, 404, "no such route"),
    ]
    with over_http(box) as client:
        for route, body, status, words in cases:
            answer = client.post(route, json=body)
            assert (answer.status_code, words in answer.text) == (status, True), answer.text
        assert client.post("state", content=b"{").status_code == 400
        assert client.get("state").status_code == 405
        assert client.post("state", headers={"Authorization": "Bearer wrong"}).status_code == 401
        del client.headers["Authorization"]
        assert client.post("state", json={"subcommand": "list"}).status_code == 401


def test_http_does_not_start_without_a_token_or_a_free_port(box):
    assert "REMNIC_TOKEN" in box.process("serve", "http", "--port", "0").err
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = box.process(
            "serve",
            "http",
            "--port",
            str(taken.getsockname()[1]),
            env={**os.environ, "REMNIC_TOKEN": "x"},
        )
    assert done.code == 2
    assert "--port" in done.err
