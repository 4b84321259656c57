"""What HTTP adds: statuses, the token, and clients that misbehave."""

import os
import socket

import pytest
from support.clients import TOKEN, http_server, over_http
from support.samples import CONFIG, path_of, record
from support.sandbox import Sandbox

DECISIONS = "/engram/v1/coding/decisions"
RECORD = {"title": "Use a stream", "context": "Jobs pile up.", "decision": "Stream them."}
RECORDING = {"subcommand": "record", **RECORD}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    box = Sandbox.new(tmp_path_factory.mktemp("served") / "repo")
    records = {path_of(1): record(1), path_of(2): record(2, "rejected")}
    box.commit({**records, CONFIG: "delta.enabled = false"})
    with over_http(box) as client:
        yield client


@pytest.mark.parametrize(
    ("route", "body", "status", "message"),
    [
        (DECISIONS, {"subcommand": "lst"}, 400, "Choose from: list, get, record, supersede."),
        (DECISIONS, {"subcommand": "get", "id": ""}, 400, "This call needs: id."),
        (DECISIONS, {"subcommand": "list", "al": True}, 400, "Did you mean `all`?"),
        (DECISIONS, {**RECORDING, "entityRefs": [1]}, 400, "must be of type array of strings"),
        (DECISIONS, {**RECORDING, "status": "superseded"}, 400, "Choose from: proposed, "),
        (DECISIONS, {**RECORDING, "dir": "../out"}, 400, "is outside the repository"),
        (DECISIONS, {**RECORDING, "dir": "x" * 300}, 400, "too long"),
        (DECISIONS, [], 400, "Send a JSON object"),
        (DECISIONS, {"subcommand": "get", "id": "77"}, 404, "There is no record `77`"),
        (DECISIONS, {"subcommand": "supersede", "supersedesId": 2, **RECORD}, 409, "is rejected"),
        (DECISIONS, {"title": "x" * 2**20}, 413, "larger than 1 MiB"),
        ("/engram/v1/coding/architecture", {"subcommand": "get"}, 404, "no stored card"),
        ("/engram/v1/coding/delta", {"subcommand": "get"}, 404, "no such route"),
        ("/v1/delta", {}, 404, "no such route"),
        ("/v1/why", {"paths": 7}, 400, 'as in ["a", "b"]'),
        ("/v1/why", {"paths": ["a\0"]}, 400, "holds a NUL"),
        ("/v1/search", {"query": "a", "limit": -1}, 400, "`limit` must be at least 1"),
        ("/v1/search", {"query": "a", "limit": True}, 400, "must be of type integer"),
        ("/v1/set_status", {"id": "1", "status": "deprecated"}, 400, "`reason` cannot be empty"),
        ("/v1/record_decision", {**RECORD, "dir": f"{path_of(1)}/x"}, 400, path_of(1)),
    ],
)
def test_an_error_has_its_status_and_says_what_to_send(client, route, body, status, message):
    answer = client.post(route, json=body)
    assert answer.status_code == status
    assert message in answer.json()["error"]


def test_remnics_own_fields_are_taken_and_given(client):
    body = {**RECORDING, "id": "ADR-0099", "entityRefs": ["a"], "sessionKey": "s"}
    answer = client.post(DECISIONS, json=body).json()
    assert answer["memoryId"] == answer["id"] != "ADR-0099"


def test_a_blank_id_does_not_hide_the_one_that_is_meant(client):
    old = client.post(DECISIONS, json=RECORDING).json()["id"]
    body = {"subcommand": "supersede", "supersedesId": old, "id": "", "all": False, **RECORD}
    answer = client.post(DECISIONS, json=body).json()
    assert (answer["supersededMemoryId"], answer["replacementMemoryId"]) == (old, answer["id"])


def test_a_tool_without_arguments_needs_no_body(client):
    assert "ADR-0001" in client.post("/v1/brief").text


def test_a_client_may_ask_for_the_commands_json(client):
    headers = {"Accept": "application/json"}
    answer = client.post("/v1/get_decision", json={"id": "ADR-0001"}, headers=headers)
    assert answer.json()["path"] == path_of(1)


def test_a_body_that_is_not_json_is_a_400(client):
    assert client.post(DECISIONS, content=b"{").status_code == 400


def test_only_post_is_allowed(client):
    assert client.get(DECISIONS).status_code == 405


@pytest.mark.parametrize("authorization", ["", "Bearer wrong", f"Basic {TOKEN}"])
def test_the_token_is_required(client, authorization):
    assert client.post("/v1/brief", headers={"Authorization": authorization}).status_code == 401


@pytest.mark.parametrize(("toolset", "absent"), [("agent", DECISIONS), ("remnic", "/v1/brief")])
def test_one_toolset_can_be_offered_alone(shop, toolset, absent):
    with over_http(shop, "--toolset", toolset) as client:
        assert client.post(absent, json={}).status_code == 404


def half_a_request(url):
    """Returns once the server is waiting for the body."""
    connection = socket.create_connection((url.host, url.port), timeout=60)
    headers = f"Host: x\r\nAuthorization: Bearer {TOKEN}\r\nContent-Length: 99\r\n"
    connection.sendall(f"POST /v1/brief HTTP/1.1\r\n{headers}Expect: 100-continue\r\n\r\n".encode())
    assert b"100 Continue" in connection.recv(100)
    return connection


def test_clients_that_leave_or_stall_leave_no_trace_and_hold_up_no_stop(shop):
    with http_server(shop) as (server, url):
        half_a_request(url).close()
        with half_a_request(url):
            server.terminate()
            _, log = server.communicate(timeout=60)
    assert log == ""


def test_it_does_not_start_without_a_token(box):
    assert "REMNIC_TOKEN is not set" in box.process("serve", "http", "--port", "0").err


def test_it_does_not_start_on_a_port_that_is_taken(box):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        _, port = taken.getsockname()
        environment = {**os.environ, "REMNIC_TOKEN": TOKEN}
        done = box.process("serve", "http", "--port", str(port), env=environment)
    assert done.code == 2
    assert "Choose another with --port" in done.err
