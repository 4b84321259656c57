"""Asking an OpenAI-compatible endpoint for an overview of the card."""

import re
from collections.abc import Mapping
from http import HTTPStatus

from remnic_ci.core.http import NoAnswer, field_of, request

# It follows the card: a small model that reads the card last just continues it.
_INSTRUCTION = (
    "Above is the architecture card of a software repository. In two or three plain sentences, "
    "tell a newcomer what the repository holds. Use only what the card says."
)
_DEFAULT_SECONDS = 10
_MOST_TOKENS = 200


class NoSummary(Exception):
    """Says why the plain card ships."""


def summarize(card: str, environment: Mapping[str, str]) -> str:
    for name in ("REMNIC_CI_LLM_URL", "REMNIC_CI_LLM_MODEL"):
        if not environment.get(name):
            raise NoSummary(f"{name} is not set")
    url = environment["REMNIC_CI_LLM_URL"].rstrip("/").removesuffix("/chat/completions")
    seconds = _time_limit(environment)
    body = {
        "model": environment["REMNIC_CI_LLM_MODEL"],
        "messages": [{"role": "user", "content": f"{card}\n{_INSTRUCTION}"}],
        "temperature": 0,
        "max_tokens": _MOST_TOKENS,
    }
    headers = {}
    if key := environment.get("REMNIC_CI_LLM_KEY"):
        headers["Authorization"] = f"Bearer {key}"
    try:
        answer = request("POST", f"{url}/chat/completions", headers, body, seconds)
    except NoAnswer as failure:
        raise NoSummary(f"the endpoint did not answer ({failure})") from None
    if answer.status != HTTPStatus.OK:
        raise NoSummary(f"the endpoint answered with status {answer.status}")
    # A reasoning model may think aloud first.
    _, _, summary = field_of(answer.data, "choices.0.message.content").rpartition("</think>")
    if not summary.strip():
        raise NoSummary("the endpoint's answer holds no text")
    return summary.strip()


def _time_limit(environment: Mapping[str, str]) -> float:
    limit = environment.get("REMNIC_CI_LLM_TIMEOUT")
    if not limit:
        return _DEFAULT_SECONDS
    if not re.fullmatch(r"\d{1,4}(?:\.\d+)?", limit):  # such as 30 or 0.5
        raise NoSummary("REMNIC_CI_LLM_TIMEOUT is not a number of seconds")
    return float(limit)
