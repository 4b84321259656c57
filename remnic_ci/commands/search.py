"""`search`: the decisions of both logs that best answer some words."""

import re
from typing import Annotated, TypedDict

from remnic_ci.commands.common.command import Command, lines
from remnic_ci.commands.common.decisions import Everything, both_logs, heading_of
from remnic_ci.core.parameters import About
from remnic_ci.core.text import search as ranking
from remnic_ci.core.text.phrases import shorten
from remnic_ci.core.text.search import Searchable
from remnic_ci.decisions.model import Decision
from remnic_ci.project.opening import Invocation, reading
from remnic_ci.review.sides.decision_text import text_of

_LONGEST_EXCERPT = 300
_TITLE_WORDS = 14
# People ask for ADR-0007 as ADR-7.
_PADDING = re.compile(r"(?<!\d)0+(?=\d)")
_FRONTMATTER = re.compile(r"(?s)---\n(?P<keys>.*?\n)---\n")
# A title that is too long to count whole as a title stays, so that all of it is searched.
_SHOWN_KEYS = re.compile(rf"(?m)^(?:id|title|status):(?: +\S+){{1,{_TITLE_WORDS}}}$")


class SearchResult(TypedDict):
    id: str
    title: str
    path: str
    status: str
    excerpt: str
    line: int
    states_status: bool


def search(
    invocation: Invocation,
    query: Annotated[
        str,
        About(
            "A few words or a question, as in: cache expiry. Any of the words may match.",
            positional=True,
            joins_words=True,
            metavar="WORDS...",
        ),
    ],
    *,
    everything: Everything = False,
    limit: Annotated[int, About("The most decisions to list.", minimum=1, metavar="N")] = 10,
) -> list[SearchResult]:
    """Find decisions by their words, in both logs."""
    with reading(invocation) as project:
        side = both_logs(project)
        decisions = [decision for decision in side.every_decision if everything or decision.active]
        documents = [Searchable(_title(decision), _text(decision)) for decision in decisions]
        hits = ranking.search(documents, query, limit)
        return [_found(decisions[hit.position], hit.excerpt) for hit in hits]


def _title(decision: Decision) -> str:
    """An entry's title may be a whole paragraph, of which only the start works as a title."""
    ids = dict.fromkeys([decision.id, _PADDING.sub("", decision.id)])
    return " ".join([*ids, *decision.title.split()[:_TITLE_WORDS]])


def _text(decision: Decision) -> str:
    """Without the frontmatter's lines that a result shows anyway, and that make a poor excerpt."""
    text = text_of(decision)
    if front := _FRONTMATTER.match(text):
        return _SHOWN_KEYS.sub("", front["keys"]) + text[front.end() :]
    return text


def _found(decision: Decision, excerpt: str) -> SearchResult:
    return SearchResult(
        id=decision.id,
        title=decision.title,
        path=decision.path,
        status=decision.status,
        excerpt=shorten(excerpt, _LONGEST_EXCERPT),
        line=decision.line,
        states_status=decision.states_status,
    )


def search_text(found: list[SearchResult]) -> str:
    if not found:
        return "No decision has these words. Try others; `--all` includes retired decisions."
    rows = []
    for hit in found:
        rows += [*heading_of(hit), f"  {hit['excerpt']}"]
    return lines(rows)


SEARCH = Command(search, search_text, succeeded=bool)
