"""What `why` and `search` say."""

from remnic_ci.commands.answers.decisions import status_of
from remnic_ci.commands.answers.layout import lines
from remnic_ci.commands.search import SearchResult
from remnic_ci.commands.why import Reason
from remnic_ci.core.text.phrases import listed, shorten

_MOST_FILES = 3
_LONGEST_TITLE = 200
_LINKS = {
    "reference": "its references cover",
    "rule": "its rules bind",
    "citation": "cited in",
    "mention": "its text names",
}


def why_text(reasons: list[Reason]) -> str:
    if not reasons:
        return "No decision is linked to this. `search` finds decisions by their subject."
    rows = []
    for reason in reasons:
        files = listed([file or "." for file in reason["files"]], _MOST_FILES)
        rows += _heading(reason)
        rows.append(f"  {reason['via']}: {_LINKS[reason['via']]} {files}")
        rows += [f"  enforce: {rule}" for rule in reason["rules"]]
    return lines(rows)


def search_text(found: list[SearchResult]) -> str:
    if not found:
        return "No decision has these words. Try others; `--all` includes retired decisions."
    rows = []
    for hit in found:
        rows += [*_heading(hit), f"  {hit['excerpt']}"]
    return lines(rows)


def _heading(decision: Reason | SearchResult) -> list[str]:
    place = decision["path"]
    if decision["line"] > 1:
        place += f":{decision['line']}"
    title = shorten(decision["title"], _LONGEST_TITLE)
    return [f"{decision['id']}  {status_of(decision)}  {title}", f"  {place}"]
