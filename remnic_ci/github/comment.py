"""One comment for each pull request and key, edited in place."""

import re
from typing import NamedTuple
from urllib.parse import quote

from remnic_ci.core.http import field_of
from remnic_ci.github.api import ATTEMPTS, Api, Forbidden, Outage
from remnic_ci.report.markdown import within
from remnic_ci.report.model import Report, open_findings

MOST_BYTES = 60_000
_MOST_ITEMS = 20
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


class _Comment(NamedTuple):
    id: str
    body: str


def comment_body(report: Report, options: CommentOptions, files_url: str) -> str:
    # The delta would bring in the merge commit, which changes when the pull request has not.
    room = MOST_BYTES - len(f"{options.marker}\n")
    text = within(report, room, most=_MOST_ITEMS, files_url=files_url, with_delta=False)
    return f"{options.marker}\n{text}"


def has_news(report: Report) -> bool:
    if any(finding["severity"] != "notice" for finding in open_findings(report)):
        return True
    new_waivers = set(report["new_waivers"])
    if any(finding["fingerprint"] in new_waivers for finding in report["findings"]):
        return True
    return bool(report["changes"] or report["changed_decisions"] or report["governing"])


def keep_comment(api: Api, repository: str, number: str, body: str, *, create: bool) -> None:
    """`body` starts with the marker. An existing comment is updated even without `create`."""
    issues = f"/repos/{repository}/issues"
    marker, _, _ = body.partition("\n")
    for attempt in range(1, ATTEMPTS + 1):
        # Looking again after an outage is what keeps a retried POST from posting twice.
        ours = _our_comments(api, f"{issues}/{number}/comments", marker)
        if ours:
            if ours[0].body.replace("\r\n", "\n").strip() != body.strip():
                api.call("PATCH", f"{issues}/comments/{ours[0].id}", {"body": body})
            return
        if not create:
            return
        try:
            api.call("POST", f"{issues}/{number}/comments", {"body": body})
            return
        except Outage:
            if attempt == ATTEMPTS:
                raise
            api.back_off(attempt)


def _our_comments(api: Api, path: str, marker: str) -> list[_Comment]:
    """Those with the marker and the token's author, oldest first. Anyone can type a marker."""
    marked = [item for item in api.pages(path) if field_of(item, "body").startswith(marker)]
    if not marked:
        return []
    try:
        login = field_of(api.call("GET", "/user"), "login")
        ours = [item for item in marked if login and field_of(item, "user.login") == login]
    except Forbidden:
        # An app's token, the default one included, is not a user.
        ours = [item for item in marked if field_of(item, "user.type") == "Bot"]
    return [_Comment(field_of(item, "id"), field_of(item, "body")) for item in ours]
