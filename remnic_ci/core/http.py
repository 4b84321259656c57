"""One JSON request, with a deadline for the whole exchange."""

import json
import threading
import urllib.error
import urllib.request
from collections.abc import Mapping
from concurrent.futures import Future
from concurrent.futures import TimeoutError as TooSlow
from http.client import HTTPException
from typing import Any, NamedTuple

from remnic_ci.core.version import VERSION

_MOST_BYTES = 32 * 1024 * 1024


class NoAnswer(Exception):
    """The server could not be reached, or did not finish in time."""


class Answer(NamedTuple):
    status: int
    # By lower-case name.
    headers: Mapping[str, str]
    # None if the body is not JSON.
    data: Any


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """A redirect would carry the token to wherever it points."""

    def redirect_request(self, *_: object, **__: object) -> None:
        return None


def request(method: str, url: str, headers: Mapping[str, str], body: Any, seconds: float) -> Answer:
    # A socket's timeout restarts with each byte, so a dripping server needs a clock of our own.
    outcome: Future[Answer] = Future()

    def exchange() -> None:
        try:
            outcome.set_result(_exchange(method, url, headers, body, seconds))
        except (OSError, HTTPException) as error:
            outcome.set_exception(NoAnswer(str(getattr(error, "reason", error))))
        except ValueError:
            # Its own message could quote a header, and so the token.
            outcome.set_exception(NoAnswer("the URL or the token is malformed"))

    threading.Thread(target=exchange, daemon=True).start()
    try:
        return outcome.result(seconds)
    except TooSlow:
        raise NoAnswer(f"timed out after {seconds:g} s") from None


def _exchange(
    method: str, url: str, headers: Mapping[str, str], body: Any, seconds: float
) -> Answer:
    if not url.startswith(("http://", "https://")):
        raise ValueError
    sent = {"Content-Type": "application/json", "User-Agent": f"remnic-ci/{VERSION}", **headers}
    data = None if body is None else json.dumps(body).encode()
    opener = urllib.request.build_opener(_NoRedirects)
    try:
        response = opener.open(
            urllib.request.Request(url, data, sent, method=method), timeout=seconds
        )
    except urllib.error.HTTPError as error:
        response = error
    with response:
        content = response.read(_MOST_BYTES)
    try:
        parsed = json.loads(content)
    except (ValueError, RecursionError):
        parsed = None
    return Answer(response.status, {k.lower(): v for k, v in response.headers.items()}, parsed)
