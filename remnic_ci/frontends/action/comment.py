"""One comment for each pull request and key, edited in place.

The launcher uses this file, and `failure.py`, before any library is installed.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple
from urllib.parse import quote

from remnic_ci.core.http import field_of
from remnic_ci.frontends.action.api import ATTEMPTS, Api, ApiTrouble, Forbidden, Outage
from remnic_ci.frontends.action.runner import Runner
from remnic_ci.report.annotations import command

_LONGEST_KEY = 200


class CommentOptions(NamedTuple):
    when: str = "auto"
    key: str = ""

    @property
    def artifact_name(self) -> str:
        return re.sub(r"[^\w.-]+", "-", f"remnic-report-{self.key}").rstrip("-")

    @property
    def marker(self) -> str:
        """How a later run, of any release, knows the comment."""
        key = quote(self.key[:_LONGEST_KEY], safe="", errors="replace") or "default"
        return f"<!-- remnic-ci:{key} -->"


class PullRequest(NamedTuple):
    number: str
    # Its newest commit when the check began.
    head: str


class _Comment(NamedTuple):
    id: str
    author: str
    body: str


def pull_request_of(runner: Runner) -> PullRequest | None:
    number = runner.event_field("pull_request.number")
    if not number:
        return None
    return PullRequest(number, runner.event_field("pull_request.head.sha"))


def api_of(runner: Runner) -> Api:
    if not runner.token:
        raise ApiTrouble("GITHUB_TOKEN is not set")
    return Api(runner.api_url, runner.token)


@contextmanager
def trouble_as_warning() -> Iterator[None]:
    try:
        yield
    except Forbidden as refusal:
        remedy = "Give the job `pull-requests: write`; a fork's needs the `workflow_run` recipe."
        print(command("warning", f"The comment was not posted: {refusal}. {remedy}"))
    except ApiTrouble as trouble:
        print(command("warning", f"The comment was not posted: {trouble}. The verdict stands."))


def keep_comment(
    runner: Runner, pull: PullRequest, options: CommentOptions, text: str, *, is_news: bool
) -> None:
    """An existing comment is updated even if the text is no news."""
    if options.when == "never":
        return
    with trouble_as_warning():
        thread = _Thread(api_of(runner), runner.repository, pull, options.marker)
        thread.say(f"{options.marker}\n{text}", may_create=is_news or options.when == "always")


class _Thread:
    """A pull request's comments, in which other runs may be writing too."""

    def __init__(self, api: Api, repository: str, pull: PullRequest, marker: str) -> None:
        self._api = api
        self._path = f"/repos/{repository}"
        self._pull = pull
        self._marker = marker

    def say(self, body: str, *, may_create: bool) -> None:
        ours = self._ours()
        if not ours and not may_create:
            return
        if self._has_moved_on():
            print(command("notice", "The pull request has a newer commit, so its run comments."))
        elif ours:
            self._update(ours[0], body)
            self._delete_copies(ours)
        else:
            self._post(body)
            with suppress(ApiTrouble):  # The comment is there, and the next run tidies too.
                self._settle_a_race(body)

    def _post(self, body: str) -> None:
        for attempt in range(1, ATTEMPTS + 1):
            try:
                path = f"{self._path}/issues/{self._pull.number}/comments"
                self._api.call("POST", path, {"body": body})
                return
            except Outage:
                if attempt == ATTEMPTS:
                    raise
            self._api.back_off(attempt)
            if self._ours():  # It went through, and only the answer was lost.
                return

    def _settle_a_race(self, body: str) -> None:
        """Another run may have posted too. Both keep the oldest; the newest commit's fills it."""
        ours = self._ours()
        if len(ours) > 1:
            if not self._has_moved_on():
                self._update(ours[0], body)
            self._delete_copies(ours)

    def _update(self, comment: _Comment, body: str) -> None:
        if comment.body.replace("\r\n", "\n").strip() != body.strip():
            self._api.call("PATCH", f"{self._path}/issues/comments/{comment.id}", {"body": body})

    def _delete_copies(self, ours: list[_Comment]) -> None:
        kept, *copies = ours
        for copy in copies:
            if copy.author == kept.author:
                with suppress(Forbidden):  # Another run has deleted it.
                    self._api.call("DELETE", f"{self._path}/issues/comments/{copy.id}")

    def _has_moved_on(self) -> bool:
        try:
            pull = self._api.call("GET", f"{self._path}/pulls/{self._pull.number}")
        except Forbidden:
            return False  # Better a late verdict than none.
        newest = field_of(pull, "head.sha")
        return bool(newest and self._pull.head and newest != self._pull.head)

    def _ours(self) -> list[_Comment]:
        """Those with the marker and the token's author, oldest first. Anyone can type a marker."""
        everything = self._api.pages(f"{self._path}/issues/{self._pull.number}/comments")
        marked = [item for item in everything if field_of(item, "body").startswith(self._marker)]
        if not marked:
            return []
        try:
            login = field_of(self._api.call("GET", "/user"), "login")
            ours = [item for item in marked if login and field_of(item, "user.login") == login]
        except Forbidden:
            # An app's token, the default one included, is not a user.
            ours = [item for item in marked if field_of(item, "user.type") == "Bot"]
        return [
            _Comment(field_of(item, "id"), field_of(item, "user.login"), field_of(item, "body"))
            for item in ours
        ]
