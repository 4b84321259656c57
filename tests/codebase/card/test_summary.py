"""The model-written summary, against loopback endpoints that misbehave."""

import json
import threading
from urllib.parse import unquote

import cmarkgfm
import pytest
from support.samples import CONFIG, monorepo
from support.sandbox import raised
from support.servers import Loopback


def saying(text):
    return lambda _: (200, {"choices": [{"message": {"content": text}}]}, {})


@pytest.fixture
def show(box, monkeypatch):
    box.commit({**monorepo(core=[]), CONFIG: "card.llm-summary = true"})
    monkeypatch.setenv("REMNIC_CI_LLM_MODEL", "small")
    monkeypatch.setenv("REMNIC_CI_LLM_KEY", "sk-42")

    def run(answer, *args, route="/v1/"):
        with Loopback(answer) as run.server:
            monkeypatch.setenv("REMNIC_CI_LLM_URL", f"{run.server.url}{route}")
            return box.cli(*(args or ("card", "show")))

    run.plain = box.cli("--set", "card.llm-summary=false", "card", "show").out
    return run


def test_only_the_card_is_sent_and_the_summary_comes_first(show):
    done = show(saying("<think>hm</think> A tiny\nworkspace."))
    [request] = show.server.requests
    assert (request.path, request.headers["Authorization"]) == (
        "/v1/chat/completions",
        "Bearer sk-42",
    )
    assert json.loads(request.body)["messages"][0]["content"].startswith(show.plain)
    assert done.out == show.plain.replace(
        "\n", "\n\n> Model-written summary: A tiny workspace.\n", 1
    )


@pytest.mark.parametrize("cap", [512, 4096])
def test_a_verbose_summary_takes_only_free_bytes(show, cap):
    text = show(saying("wörd " * 5000), "--set", f"card.max-bytes={cap}", "card", "show").out
    assert text.endswith(show.plain.partition("\n")[2])
    assert (
        min(cap, len(show.plain) + 1024) - 10
        < len(text.encode())
        <= min(cap, len(show.plain) + 1024)
    )


def test_markup_in_a_summary_stays_text(show):
    text = show(saying("# Big\n```\n<img src=x> [a](http://b.invalid) @c \x1b[2J")).out
    html = cmarkgfm.github_flavored_markdown_to_html(text)
    assert not any(live in html for live in ("<img", "<a ", "<pre", "\x1b", "Big</h1>"))


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda _: (500, b"", {}), "status 500"),
        (lambda _: (200, b"<html>", {}), "no text"),
        (saying(None), "no text"),
        (saying("x" * 2000), "no room"),
        (saying("<think>First I should"), "cut off"),
        (lambda _: (404, {"error": {"message": "No such model."}}, {}), "404 (No such model.)"),
        (lambda _: (200, {"error": "Out of credit."}, {}), "(Out of credit.)"),
        (lambda _: (503, b"Still loading.", {"Content-Type": "text/plain"}), "(Still loading.)"),
        (lambda _: (401, {"message": "Wrong: sk-42"}, {}), "(Wrong: ***)"),
    ],
)
def test_a_failure_ships_the_plain_card(show, answer, cause):
    done = show(answer)
    assert (done.code, done.out) == (0, show.plain)
    assert cause in done.err


def test_a_slow_endpoint_is_abandoned(show, monkeypatch):
    monkeypatch.setenv("REMNIC_CI_LLM_TIMEOUT", "0.2")
    release = threading.Event()
    done = show(lambda request: release.wait(30) and saying("Late.")(request))
    release.set()
    assert done.out == show.plain
    assert "timed out" in done.err


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({}, "REMNIC_CI_LLM_URL"),
        ({"URL": "file:///x"}, "malformed"),
        ({"URL": "http://["}, "malformed"),
        ({"URL": "x", "TIMEOUT": "soon"}, "TIMEOUT"),
    ],
)
def test_bad_settings_are_named(show, box, monkeypatch, variables, cause):
    for name, value in variables.items():
        monkeypatch.setenv(f"REMNIC_CI_LLM_{name}", value)
    assert cause in box.cli("card", "show").err


def test_a_summary_never_enters_a_diff_or_makes_a_card_stale(show, box):
    show(saying("First."), "card", "refresh")
    assert "up to date" in show(saying("Second."), "card", "refresh").out
    report = json.loads(show(saying("Third."), "check", "--format", "json").out)
    assert (raised(report), report["card_diff"]) == ([], "")
    assert "Third." in box.text("remnic-report/card.md")


@pytest.mark.parametrize("route", ["/v1?api-version=1", "/v1/chat/completions?api-version=1"])
def test_a_url_keeps_its_query(show, route):
    show(saying("Fine."), route=route)
    [request] = show.server.requests
    assert (request.path, request.query) == ("/v1/chat/completions", "api-version=1")


@pytest.mark.parametrize("refused", ["max_tokens", "temperature"])
def test_a_model_that_refuses_a_parameter_is_asked_without_it(show, refused):
    def answer(request):
        if refused in json.loads(request.body):
            return 400, {"error": {"message": f"Unsupported parameter: '{refused}'"}}, {}
        return saying("A tiny workspace.")(request)

    assert "A tiny workspace." in show(answer).out


def test_a_card_with_no_room_costs_no_request(show, box):
    box.commit(monorepo(**{f"package-{n}": [] for n in range(9)}))
    plain = box.cli("--set", "card.llm-summary=false", "card", "show").out
    show(saying("Fine."), "--set", f"card.max-bytes={len(plain.encode()) + 5}", "card", "show")
    assert show.server.requests == []


@pytest.mark.parametrize("ending", ["length", "content_filter", "MAX_TOKENS", "error"])
def test_an_unfinished_answer_is_not_published(show, ending):
    choice = {"message": {"content": "A workspace that does not"}, "finish_reason": ending}
    done = show(lambda _: (200, {"choices": [choice]}, {}))
    assert done.out == show.plain
    assert f"cut off ({ending.lower()})" in done.err


@pytest.mark.parametrize(
    ("query", "key"),
    [
        ("?key=SECRET&name=my shop", ""),
        ("?v=1&key=SECRET", ""),
        ("?key=SECRET%2B1", ""),
        ("", " SECRET\n"),
        ("", "Bearer SECRET"),
    ],
)
def test_no_error_shows_a_key(show, monkeypatch, query, key):
    def refuse(request):
        sent = f"{request.query} {unquote(request.query)} {request.headers.get('Authorization')}"
        return 401, {"error": f"Refused: {sent}"}, {}

    monkeypatch.setenv("REMNIC_CI_LLM_KEY", key)
    done = show(refuse, route=f"/v1{query}")
    assert "no summary" in done.err
    assert "SECRET" not in done.out + done.err
