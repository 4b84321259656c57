"""Asking an OpenAI-compatible endpoint for an overview of the card."""

import re
from collections.abc import Mapping

from remnic_ci.core.http import NoAnswer, request

# It follows the card: a small model that reads the card last just continues it.
_INSTRUCTION = (
    "Above is the architecture card of a software repository. In two or three plain sentences, "
    "tell a newcomer what the repository holds. Use only what the card says."
)
_DEFAULT_SECONDS = 10


class NoSummary(Exception):
    """Says why the plain card ships."""


def summarize(card: str, environment: Mapping[str, str]) -> str:
    for name in ("REMNIC_CI_LLM_URL", "REMNIC_CI_LLM_MODEL"):
        if not environment.get(name):
            raise NoSummary(f"{name} is not set")
    url = environment["REMNIC_CI_LLM_URL"].rstrip("/").removesuffix("/chat/completions")
    key = environment.get("REMNIC_CI_LLM_KEY")
    limit = environment.get("REMNIC_CI_LLM_TIMEOUT") or str(_DEFAULT_SECONDS)
    if not re.fullmatch(r"\d{1,4}(?:\.\d+)?", limit):
        raise NoSummary("REMNIC_CI_LLM_TIMEOUT is not a number of seconds")
    body = {
        "model": environment["REMNIC_CI_LLM_MODEL"],
        "messages": [{"role": "user", "content": f"{card}\n{_INSTRUCTION}"}],
        "temperature": 0,
        "max_tokens": 200,
    }
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    try:
        answer = request("POST", f"{url}/chat/completions", headers, body, float(limit))
    except NoAnswer as failure:
        raise NoSummary(f"the endpoint did not answer ({failure})") from None
    if answer.status != 200:
        raise NoSummary(f"the endpoint answered with status {answer.status}")
    try:
        # A reasoning model may think aloud first.
        summary = str.strip(
            answer.data["choices"][0]["message"]["content"].rpartition("</think>")[2]
        )
    except (TypeError, LookupError, AttributeError):
        summary = ""
    if not summary:
        raise NoSummary("the endpoint's answer holds no text")
    return summary
