"""GitHub's REST API, with its paging and rate limits."""

import re
import time
from collections.abc import Callable, Iterator
from typing import Any
from urllib.parse import urlsplit

from remnic_ci.core.http import Answer, NoAnswer, request
from remnic_ci.github.runner import field_of
from remnic_ci.text.phrases import shorten

ATTEMPTS = 4
_MOST_WAIT_SECONDS = 65
_MOST_PAGES = 100
_REQUEST_SECONDS = 20


class ApiTrouble(Exception):
    """It never changes the verdict."""


class Forbidden(ApiTrouble):
    """The token may not do this."""


class Outage(ApiTrouble):
    """The request may or may not have taken effect."""


class Api:
    def __init__(self, url: str, token: str, sleep: Callable[[float], None] = time.sleep) -> None:
        self._url, self._sleep, self._waited = url, sleep, 0.0
        self._headers = {
            "Accept": "application/vnd.github+json",
            "Authorization": f"Bearer {token}",
        }

    def call(self, method: str, path: str, body: Any = None) -> Any:
        """Only a POST is not repeated after an outage: it might have gone through."""
        return self._answer(method, self._url + path, body).data

    def pages(self, path: str) -> Iterator[Any]:
        url = f"{self._url}{path}{'&' if '?' in path else '?'}per_page=100"
        for _ in range(_MOST_PAGES):
            answer = self._answer("GET", url, None)
            if not isinstance(answer.data, list):
                raise ApiTrouble("GitHub's answer is not a list")
            yield from answer.data
            following = re.search(r'<([^<>]+)>;\s*rel="next"', answer.headers.get("link", ""))
            if following is None:
                return
            url = following[1]
            # The token goes with every request, so it must stay on the API's own origin.
            if urlsplit(url)[:2] != urlsplit(self._url)[:2]:
                raise ApiTrouble("the next page is on another server")
        raise ApiTrouble("there are too many pages")

    def wait(self, seconds: float) -> None:
        self._waited += seconds
        if self._waited > _MOST_WAIT_SECONDS:
            raise ApiTrouble(f"GitHub's rate limit asks for a wait of {seconds:.0f} s")
        self._sleep(seconds)

    def _answer(self, method: str, url: str, body: Any) -> Answer:
        trouble = ApiTrouble("GitHub's rate limit did not lift")
        for attempt in range(1, ATTEMPTS + 1):
            try:
                answer = request(method, url, self._headers, body, _REQUEST_SECONDS)
            except NoAnswer as failure:
                answer = Answer(599, {}, {"message": str(failure)})
            if answer.status < 300:
                return answer
            said = f"GitHub answered {answer.status} ({shorten(field_of(answer.data, 'message'))})"
            pause = _rate_limit_pause(answer)
            if pause is None and answer.status < 500:
                raise (Forbidden if answer.status in (401, 403, 404) else ApiTrouble)(said)
            if pause is None:
                trouble = Outage(said)
                if method == "POST":
                    break
            if attempt < ATTEMPTS:
                self.wait(attempt / 2 if pause is None else pause)
        raise trouble


def _rate_limit_pause(answer: Answer) -> float | None:
    after, reset = (
        answer.headers.get("retry-after", ""),
        answer.headers.get("x-ratelimit-reset", ""),
    )
    if answer.status not in (403, 429):
        return None
    if after.isdecimal():
        return float(after)
    if answer.headers.get("x-ratelimit-remaining") == "0" and reset.isdecimal():
        return max(1, float(reset) - time.time())
    # GitHub asks for at least a minute when it names no time.
    return 60 if answer.status == 429 or "rate limit" in field_of(answer.data, "message") else None
