"""Asking an OpenAI-compatible endpoint for an overview of the card."""

import re
import time
from collections.abc import Mapping
from http import HTTPStatus
from urllib.parse import quote, unquote, unquote_plus, urlsplit

from remnic_ci.core.http import Answer, NoAnswer, field_of, request
from remnic_ci.core.text.phrases import shorten

# It follows the card: a small model that reads the card last just continues it.
_INSTRUCTION = (
    "Above is the architecture card of a software repository. In two or three plain sentences, "
    "tell a newcomer what the repository holds. Use only what the card says."
)
_DEFAULT_SECONDS = 10
_SHORT_AND_STEADY = {"temperature": 0, "max_tokens": 200}
# Newer models refuse both of those, and count their reasoning against this limit.
_FOR_REASONING_MODELS = {"max_completion_tokens": 4000}
# Where servers put their explanation of an error.
_ERROR_FIELDS = ("error.message", "error", "message", "detail", "0.error.message")
_LONGEST_ERROR = 300
# How servers spell the `finish_reason` of a whole answer. Some give none.
_FINISHED = ("", "stop", "stop_sequence", "eos", "eos_token", "end_turn", "complete")
# A shorter value in the URL, such as the 1 of `?api-version=1`, is no key.
_SHORTEST_KEY = 4


class NoSummary(Exception):
    """Says why the plain card ships."""


def summarize(card: str, environment: Mapping[str, str]) -> str:
    for name in ("REMNIC_CI_LLM_URL", "REMNIC_CI_LLM_MODEL"):
        if not environment.get(name):
            raise NoSummary(f"{name} is not set")
    seconds = _time_limit(environment)
    started = time.monotonic()
    answer = _ask(card, environment, _SHORT_AND_STEADY, seconds)
    if any(name in _error_in(answer) for name in _SHORT_AND_STEADY):
        seconds_left = max(0, seconds - (time.monotonic() - started))
        answer = _ask(card, environment, _FOR_REASONING_MODELS, round(seconds_left, 1))
    refusal = f"the endpoint answered with status {answer.status}"
    if explanation := _error_in(answer):
        raise NoSummary(f"{refusal} ({_quoted(explanation, environment)})")
    if answer.status != HTTPStatus.OK:
        raise NoSummary(refusal)
    ending = field_of(answer.data, "choices.0.finish_reason").lower()
    if ending not in _FINISHED:
        raise NoSummary(f"the model's answer was cut off ({_quoted(ending, environment)})")
    # A reasoning model may think aloud first.
    _, _, summary = field_of(answer.data, "choices.0.message.content").rpartition("</think>")
    if "<think>" in summary:
        raise NoSummary("the model's answer was cut off before it had finished reasoning")
    if not summary.strip():
        raise NoSummary("the endpoint's answer holds no text")
    return _without_secrets(summary.strip(), environment)


def _ask(
    card: str, environment: Mapping[str, str], options: Mapping[str, int], seconds: float
) -> Answer:
    body = {
        "model": environment["REMNIC_CI_LLM_MODEL"],
        "messages": [{"role": "user", "content": f"{card}\n{_INSTRUCTION}"}],
        **options,
    }
    headers = {}
    if key := environment.get("REMNIC_CI_LLM_KEY", "").strip():
        headers["Authorization"] = f"Bearer {key}"
    try:
        return request("POST", _endpoint(environment["REMNIC_CI_LLM_URL"]), headers, body, seconds)
    except NoAnswer as failure:
        cause = _quoted(str(failure), environment)
        raise NoSummary(f"the endpoint did not answer ({cause})") from None


def _endpoint(given: str) -> str:
    """The URL may or may not end in the route, and may have a query such as `?api-version=1`."""
    try:
        url = urlsplit(given.strip())
    except ValueError:
        raise NoSummary("REMNIC_CI_LLM_URL is malformed") from None
    root = url.path.rstrip("/").removesuffix("/chat/completions")
    return url._replace(path=f"{root}/chat/completions").geturl()


def _error_in(answer: Answer) -> str:
    if field_of(answer.data, "choices.0.message.content"):
        return ""
    for field in _ERROR_FIELDS:
        if text := field_of(answer.data, field):
            return text
    return answer.plain_text


def _quoted(from_the_server: str, environment: Mapping[str, str]) -> str:
    return shorten(_without_secrets(from_the_server, environment), _LONGEST_ERROR)


def _without_secrets(text: str, environment: Mapping[str, str]) -> str:
    """Servers quote the request that they reject, with a key in its header or its query."""
    query = urlsplit(environment["REMNIC_CI_LLM_URL"].strip()).query
    values = [parameter.split("=", 1)[-1] for parameter in query.split("&")]
    values = [value for value in values if len(value) >= _SHORTEST_KEY]
    secrets = {
        spelling
        for secret in (*values, *environment.get("REMNIC_CI_LLM_KEY", "").split())
        for spelling in (secret, unquote(secret), unquote_plus(secret), quote(secret, safe=""))
    }
    for secret in sorted(secrets, key=len, reverse=True):
        text = text.replace(secret, "***")
    return text


def _time_limit(environment: Mapping[str, str]) -> float:
    limit = environment.get("REMNIC_CI_LLM_TIMEOUT")
    if not limit:
        return _DEFAULT_SECONDS
    if not re.fullmatch(r"\d{1,4}(?:\.\d+)?", limit):  # such as 30 or 0.5
        raise NoSummary("REMNIC_CI_LLM_TIMEOUT is not a number of seconds")
    return float(limit)
