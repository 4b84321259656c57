"""GitHub's REST API, with its paging and rate limits."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from http import HTTPStatus
from urllib.parse import urlencode, urljoin, urlsplit

from remnic_ci.core.http import Answer, NoAnswer, field_of, request
from remnic_ci.core.text.phrases import shorten

ATTEMPTS = 4
_MOST_WAIT_SECONDS = 65
_MOST_PAGES = 100
_MOST_REDIRECTS = 5
# A renamed repository answers with these. The request is repeated as it was, at the new address.
_REDIRECTS = (301, 302, 307, 308)
_REQUEST_SECONDS = 20
# GitHub asks for at least a minute when it names no time.
_UNNAMED_PAUSE_SECONDS = 60
# A request that got no answer is handled as a server's error with this status.
_NO_ANSWER = 599
# GitHub also answers "not found" for what a token may not see.
_REFUSALS = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)
_NEXT_PAGE = r'<(?P<url>[^<>]+)>;\s*rel="next"'


class ApiTrouble(Exception):
    """It never changes the verdict."""


class Forbidden(ApiTrouble):
    """The token may not do this."""


class Outage(ApiTrouble):
    """The request may or may not have taken effect."""


class Api:
    def __init__(self, url: str, token: str, sleep: Callable[[float], None] = time.sleep) -> None:
        self._url = url
        self._sleep = sleep
        self._waited = 0.0
        self._headers = {
            "Accept": "application/vnd.github+json",
            "Authorization": f"Bearer {token}",
        }

    def call(self, method: str, path: str, body: object = None) -> object:
        """Only a POST is not repeated after an outage: it might have gone through."""
        return self._answer(method, self._url + path, body).data

    def pages(self, path: str, **query: str) -> Iterator[object]:
        """Every item of a list, however many pages it has."""
        url = f"{self._url}{path}?{urlencode({**query, 'per_page': 100})}"
        for _ in range(_MOST_PAGES):
            answer = self._answer("GET", url, None)
            if not isinstance(answer.data, list):
                raise ApiTrouble("GitHub's answer is not a list")
            yield from answer.data
            next_page = re.search(_NEXT_PAGE, answer.headers.get("link", ""))
            if next_page is None:
                return
            url = self._on_our_server(next_page["url"], "the next page")
        raise ApiTrouble("there are too many pages")

    def back_off(self, attempt: int) -> None:
        """Wait after an outage, a little longer each time."""
        self._wait(attempt / 2)

    def _wait(self, seconds: float) -> None:
        self._waited += seconds
        if self._waited > _MOST_WAIT_SECONDS:
            raise ApiTrouble(f"GitHub's rate limit asks for a wait of {seconds:.0f} s")
        self._sleep(seconds)

    def _answer(self, method: str, url: str, body: object) -> Answer:
        attempt = 1
        while True:
            answer = self._send(method, url, body)
            if answer.status < HTTPStatus.MULTIPLE_CHOICES:
                return answer
            pause = _rate_limit_pause(answer)
            if pause is not None:
                if attempt == ATTEMPTS:
                    raise ApiTrouble("GitHub's rate limit did not lift")
                self._wait(pause)
            else:
                trouble = _trouble_in(answer)
                if not isinstance(trouble, Outage) or method == "POST" or attempt == ATTEMPTS:
                    raise trouble
                self.back_off(attempt)
            attempt += 1

    def _send(self, method: str, url: str, body: object) -> Answer:
        for _ in range(_MOST_REDIRECTS + 1):
            try:
                answer = request(method, url, self._headers, body, _REQUEST_SECONDS)
            except NoAnswer as failure:
                return Answer(_NO_ANSWER, {}, {"message": str(failure)})
            if answer.status not in _REDIRECTS or "location" not in answer.headers:
                return answer
            url = self._on_our_server(answer.headers["location"], "the address that GitHub names")
        raise ApiTrouble("GitHub redirects without end")

    def _on_our_server(self, address: str, what: str) -> str:
        """The token goes with every request, so none may leave the API's own origin."""
        with suppress(ValueError):
            url = urljoin(self._url, address)
            if _origin(url) == _origin(self._url):
                return url
        raise ApiTrouble(f"{what} is on another server")


def _origin(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}".lower()


def _trouble_in(answer: Answer) -> ApiTrouble:
    message = f"GitHub answered {answer.status} ({shorten(field_of(answer.data, 'message'))})"
    if answer.status in _REFUSALS:
        return Forbidden(message)
    if answer.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return Outage(message)
    return ApiTrouble(message)


def _rate_limit_pause(answer: Answer) -> float | None:
    """How long GitHub asks us to wait; None if the answer is not about a rate limit."""
    if answer.status not in (HTTPStatus.FORBIDDEN, HTTPStatus.TOO_MANY_REQUESTS):
        return None
    retry_after = answer.headers.get("retry-after", "")
    if retry_after.isdecimal():
        return float(retry_after)
    reset_time = answer.headers.get("x-ratelimit-reset", "")
    if answer.headers.get("x-ratelimit-remaining") == "0" and reset_time.isdecimal():
        return max(1, float(reset_time) - time.time())
    mentions_limit = "rate limit" in field_of(answer.data, "message")
    if answer.status == HTTPStatus.TOO_MANY_REQUESTS or mentions_limit:
        return _UNNAMED_PAUSE_SECONDS
    return None
