"""One comment for each pull request and key, edited in place."""

import re
from typing import Any, NamedTuple
from urllib.parse import quote

from remnic_ci.github.api import ATTEMPTS, Api, Forbidden, Outage
from remnic_ci.github.runner import field_of
from remnic_ci.report.markdown import within
from remnic_ci.report.model import Report, open_findings

MOST_BYTES = 60_000
_MOST_ITEMS = 20


class CommentOptions(NamedTuple):
    when: str = "auto"
    key: str = ""

    @property
    def artifact_name(self) -> str:
        return re.sub(r"[^\w.-]+", "-", f"remnic-report-{self.key}").rstrip("-")

    @property
    def marker(self) -> str:
        """How a later run, of any release, knows the comment."""
        return f"<!-- remnic-ci:{quote(self.key[:200], safe='', errors='replace') or 'default'} -->"


def comment_body(report: Report, options: CommentOptions, files_url: str) -> str:
    # The delta would bring in the merge commit, which changes when the pull request has not.
    room = MOST_BYTES - len(options.marker) - 1
    text = within(report, room, most=_MOST_ITEMS, files_url=files_url, with_delta=False)
    return f"{options.marker}\n{text}"


def has_news(report: Report) -> bool:
    found = any(finding["severity"] != "notice" for finding in open_findings(report))
    waived = set(report["new_waivers"]) & {finding["fingerprint"] for finding in report["findings"]}
    return bool(
        found or waived or report["changes"] or report["changed_decisions"] or report["governing"]
    )


def keep_comment(api: Api, repository: str, number: str, body: str, *, create: bool) -> None:
    """`body` starts with the marker. An existing comment is updated even without `create`."""
    issues, marker = f"/repos/{repository}/issues", body.partition("\n")[0]
    for attempt in range(1, ATTEMPTS + 1):
        # Looking again after an outage is what keeps a retried POST from posting twice.
        ours = _find(api, f"{issues}/{number}/comments", marker)
        try:
            if ours is None and create:
                api.call("POST", f"{issues}/{number}/comments", {"body": body})
            elif ours and field_of(ours, "body").replace("\r\n", "\n").strip() != body.strip():
                api.call("PATCH", f"{issues}/comments/{field_of(ours, 'id')}", {"body": body})
            return
        except Outage:
            if ours or attempt == ATTEMPTS:
                raise
            api.wait(attempt / 2)


def _find(api: Api, path: str, marker: str) -> Any:
    marked = [
        comment for comment in api.pages(path) if field_of(comment, "body").startswith(marker)
    ]
    if not marked:
        return None
    try:
        field, wanted = "user.login", field_of(api.call("GET", "/user"), "login")
    except Forbidden:
        # An app's token, the default one included, is not a user.
        field, wanted = "user.type", "Bot"
    return next(
        (comment for comment in marked if wanted and field_of(comment, field) == wanted), None
    )
