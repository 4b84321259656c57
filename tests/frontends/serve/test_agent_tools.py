"""The toolset for coding agents."""

import re

import pytest
from support.clients import call_each, over_http, over_mcp
from support.samples import CONFIG, NEW_ENTRY, NEW_RECORD, STATE, entry, log, path_of, record

from remnic_ci.frontends.serve.agent_tools import TOOLS
from remnic_ci.project.opening import Invocation

AGENT = ("--toolset", "agent")
RECORD = {"title": "Use a stream", "context": "Jobs pile up.", "decision": "Stream them."}
ENTRY = {"decision": "Store cents.", "reason": "Exact.", "trade_off": "Wide.", "scope": "all"}
RULE = "*.json must not exist"
# A tool, its arguments, and the command that does the same.
READS = [
    ("brief", {"paths": ["a.py"]}, ["brief", "--for", "a.py"]),
    ("why", {"paths": ["a.py"]}, ["why", "a.py"]),
    ("search", {"query": "disks fail", "limit": 1}, ["search", "disks", "fail", "--limit", "1"]),
    ("get_decision", {"id": "ADR-0001"}, ["adr", "get", "ADR-0001"]),
    ("get_decision", {"id": "AD-001"}, ["state", "get", "AD-001"]),
    ("card", {}, ["card", "show"]),
    ("modules", {"path": "pkgs"}, ["modules", "pkgs"]),
    ("list_rules", {}, ["enforce", "status"]),
    ("try_rule", {"rule": RULE}, ["enforce", "try", RULE]),
    ("resume", {}, ["state", "resume"]),
    ("check", {}, ["check", "--base", "auto"]),
]
WRITES = [
    ("add_rule", {"id": "ADR-0001", "rule": RULE}, ["enforce", "add", "ADR-0001", RULE]),
    ("record_decision", RECORD, ["adr", "record", *NEW_RECORD]),
    ("set_status", {"id": "ADR-0002", "status": "accepted"}, ["adr", "accept", "ADR-0002"]),
    ("supersede_decision", {"id": "1", **RECORD}, ["adr", "supersede", "1", *NEW_RECORD]),
    ("add_entry", ENTRY, ["state", "add", *NEW_ENTRY]),
    ("supersede_entry", {"id": "1", **ENTRY}, ["state", "supersede", "1", *NEW_ENTRY]),
    (
        "handoff",
        {"feature": "x", "next_step": "y"},
        ["state", "handoff", "--feature", "x", "--next-step", "y"],
    ),
    ("delta", {}, ["delta"]),
]
CALLS = READS + WRITES


def ask(box, name, **arguments):
    [tool] = [tool for tool in TOOLS if tool.name == name]
    return tool.call(Invocation(box.root), arguments).text


def assert_same_as_cli(answers, shop, twin):
    for (name, _, command), answer in zip(CALLS, answers, strict=True):
        done = twin.cli(*command)
        remarks = done.err.replace("remnic-ci: ", "Note: ")
        assert answer.split() == (done.out + remarks).split(), name
    assert shop.text(STATE) == twin.text(STATE)


@pytest.fixture
def with_news(shop, twin):
    """With nothing to tell, `delta` is silent on the command line alone."""
    marker = {".git/remnic-ci/v1/delta/37a8eec1ce19687d": "f" * 40}
    shop.put(marker)
    twin.put(marker)


async def tools_of(session):
    return (await session.list_tools()).tools


def test_the_calls_cover_every_tool():
    assert {name for name, _, _ in CALLS} == {tool.name for tool in TOOLS}


@pytest.mark.usefixtures("with_news")
def test_mcp_answers_as_the_cli_does(shop, twin):
    results = call_each(shop, [(name, arguments) for name, arguments, _ in CALLS], *AGENT)
    assert_same_as_cli([result.content[0].text for result in results], shop, twin)


@pytest.mark.usefixtures("with_news")
def test_http_answers_as_the_cli_does(shop, twin):
    with over_http(shop) as client:
        answers = [client.post(f"/v1/{name}", json=body).text for name, body, _ in CALLS]
    assert_same_as_cli(answers, shop, twin)


def test_the_prompt_names_only_tools_that_exist(shop):
    async def prompt_of(session):
        [prompt] = (await session.list_prompts()).prompts
        return (await session.get_prompt(prompt.name)).messages[0].content.text

    named = set(re.findall(r"`(\w+)`", over_mcp(shop, prompt_of, *AGENT)))
    assert {"list_rules", "try_rule", "add_rule"} <= named <= {tool.name for tool in TOOLS}


def test_exactly_the_reads_are_marked_read_only(shop):
    tools = over_mcp(shop, tools_of, *AGENT)
    marked = {tool.name for tool in tools if tool.annotations.read_only_hint}
    assert marked == {name for name, _, _ in READS}


def test_the_server_says_how_to_work(shop):
    async def script(session):
        return (await session.initialize()).instructions

    assert "Start with `brief`" in over_mcp(shop, script, *AGENT)


@pytest.mark.parametrize("toolset", ["agent", "remnic"])
def test_with_the_master_gate_off_no_tool_is_listed(shop, toolset):
    assert over_mcp(shop.put({CONFIG: "enabled = false"}), tools_of, "--toolset", toolset) == []


def test_a_failed_check_is_an_answer_and_a_wrong_argument_is_an_error(shop):
    shop.put({STATE: log()})
    failed, wrong = call_each(shop, [("check", {}), ("why", {"path": "a.py"})], *AGENT)
    assert (failed.is_error, wrong.is_error) == (False, True)
    assert "state-removed" in failed.content[0].text
    assert "Did you mean `paths`?" in wrong.content[0].text


@pytest.mark.parametrize("tool", TOOLS, ids=lambda tool: tool.name)
def test_every_client_can_take_its_name_and_schema(tool):
    assert re.fullmatch("[a-z_]{1,40}", tool.name)
    for schema in tool.input_schema()["properties"].values():
        assert schema["type"] in ("string", "boolean", "integer", "array")
        assert len(schema["description"].split()) >= 3


def test_reads_write_nothing(shop):
    def files():
        return {path: path.read_bytes() for path in shop.root.rglob("*") if path.is_file()}

    before = files()
    for name, arguments, _ in READS:
        ask(shop, name, **arguments)
    assert files() == before


def test_blank_arguments_are_absent(shop):
    blanks = {"all": False, "limit": 0, "max_bytes": 0}
    assert ask(shop, "search", query="disks", **blanks) == ask(shop, "search", query="disks")


@pytest.mark.parametrize("blank", [" ", [""], [" ", ""]])
def test_spaces_and_lists_of_blanks_are_absent_too(shop, blank):
    assert ask(shop, "brief", paths=blank) == ask(shop, "brief")


def test_one_string_stands_for_a_list_of_one(shop):
    assert ask(shop, "why", paths="a.py") == ask(shop, "why", paths=["a.py"])


def test_a_long_answer_is_cut_to_the_budget(shop):
    shop.put({path_of(1): record(1, body="Many words. " * 2000)})
    answer = ask(shop, "get_decision", id="ADR-0001")
    assert len(answer.encode()) <= 8000
    assert answer.endswith("raise max-bytes to see it.")


def test_a_long_check_keeps_its_verdict(shop):
    shop.commit({STATE: log(*map(entry, range(1, 40)))})
    answer = ask(shop.put({STATE: log()}), "check", max_bytes=700)
    assert len(answer.encode()) <= 700
    assert answer.splitlines()[-1].startswith("Failed: ")


def test_check_does_not_blame_the_agent_for_old_faults(shop):
    shop.commit({path_of(1, "twin"): record(1, body="Another matter.")})
    assert "Passed" in ask(shop, "check")


def test_check_works_before_the_first_commit(box):
    assert "Passed" in ask(box, "check")


def test_a_remark_reaches_the_agent(shop):
    assert "Note: `b.py` does not exist yet." in ask(shop, "why", paths=["b.py"])


def test_delta_is_never_silent(shop):
    assert "first visit" in ask(shop, "delta")
    assert ask(shop, "delta") == "Nothing is new."
