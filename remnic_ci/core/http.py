"""One JSON request, with a deadline for the whole exchange."""

import json
import threading
import urllib.error
import urllib.request
from collections.abc import Mapping
from concurrent.futures import Future
from concurrent.futures import TimeoutError as TooSlow
from http.client import HTTPException, InvalidURL
from typing import NamedTuple

from remnic_ci.core.version import VERSION

_MOST_BYTES = 32 * 1024 * 1024


class NoAnswer(Exception):
    """The server could not be reached, or did not finish in time."""


class Answer(NamedTuple):
    status: int
    # By lower-case name.
    headers: Mapping[str, str]
    # None if the body is not JSON.
    data: object
    # The body, if it is neither JSON nor a web page.
    plain_text: str = ""


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """A redirect would carry the token to wherever it points."""

    def redirect_request(self, *_: object, **__: object) -> None:
        return None


def request(
    method: str, url: str, headers: Mapping[str, str], body: object, seconds: float
) -> Answer:
    # A socket's timeout restarts with each byte, so a dripping server needs a clock of our own.
    outcome: Future[Answer] = Future()

    def exchange() -> None:
        try:
            outcome.set_result(_exchange(method, url, headers, body, seconds))
        except (ValueError, InvalidURL):
            # Their own messages quote the URL or a header, and either may hold a secret.
            outcome.set_exception(NoAnswer("the URL or the token is malformed"))
        except (OSError, HTTPException) as error:
            outcome.set_exception(NoAnswer(str(getattr(error, "reason", error))))

    threading.Thread(target=exchange, daemon=True).start()
    try:
        return outcome.result(seconds)
    except TooSlow:
        raise NoAnswer(f"timed out after {seconds:g} s") from None


def field_of(data: object, dotted: str) -> str:
    """A text or number in JSON from elsewhere, such as `choices.0.text`; empty if it is absent."""
    for key in dotted.split("."):
        if isinstance(data, dict):
            data = data.get(key)
        elif isinstance(data, list) and key.isdecimal() and int(key) < len(data):
            data = data[int(key)]
        else:
            return ""
    if isinstance(data, str | int):
        return str(data)
    return ""


def _exchange(
    method: str, url: str, headers: Mapping[str, str], body: object, seconds: float
) -> Answer:
    if not url.startswith(("http://", "https://")):
        raise ValueError
    sent = {"Content-Type": "application/json", "User-Agent": f"remnic-ci/{VERSION}", **headers}
    outgoing = urllib.request.Request(url, headers=sent, method=method)
    if body is not None:
        outgoing.data = json.dumps(body).encode()
    try:
        response = urllib.request.build_opener(_NoRedirects).open(outgoing, timeout=seconds)
    except urllib.error.HTTPError as error:
        response = error
    with response:
        content = response.read(_MOST_BYTES)
    received = {name.lower(): value for name, value in response.headers.items()}
    data = _parsed(content)
    if data is None and received.get("content-type", "").startswith("text/plain"):
        return Answer(response.status, received, None, content.decode(errors="replace"))
    return Answer(response.status, received, data)


def _parsed(content: bytes) -> object:
    try:
        return json.loads(content)
    except (ValueError, RecursionError):
        return None
