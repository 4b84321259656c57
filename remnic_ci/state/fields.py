"""The labelled fields of an entry or a Handoff."""

import re
from collections.abc import Iterator
from functools import lru_cache

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.statuses import fold
from remnic_ci.state.model import NOTES, Field
from remnic_ci.text.file import Span

_SPELLINGS = {
    "id": "id, #, no, n, num, number, numero, ad, ref",
    "title": "title, titulo",
    "decision": "decision, decisions, decisao, decisoes, what, choice, summary, decision made",
    "reason": "reason, reasons, rationale, reasoning, why, motivo, razao, justificativa, por que",
    "trade-off": "trade off, trade offs, tradeoff, tradeoffs, contrapartida, compromisso",
    "scope": "scope, escopo, alcance, ambito",
    "date": "date, data, fecha, decided, when",
    "status": "status, estado, situacao",
    "supersedes": "supersedes, replaces, substitui",
    "superseded by": "superseded by, replaced by, substituida por, substituido por",
    "forbid": "forbid, forbids, forbidden",
}
_NAMES = {word: name for name, words in _SPELLINGS.items() for word in words.split(", ")}
_KNOWN_INLINE = frozenset(_SPELLINGS) - {"id", "title"}
_BOLD = (
    r"(?P<mark>\*\*|__)(?P<bold>[^*:\n]{1,60}?)(?::(?P=mark)|(?P=mark)(?: ?\([^()\n]{0,40}\))? ?:)"
)
_LABEL = lazy_pattern(
    rf"(?P<lead>^(?P<indent>[ \t]{{0,40}})(?P<marker>(?:[-*+]|\d{{1,3}}[.)])[ \t]{{1,4}})?)?"
    rf"(?:{_BOLD}|(?<![\w*\\-])(?P<plain>[^\W\d_][\w/ -]{{1,20}}):(?!\S))[ \t]*",
    re.MULTILINE,
)
_NEW_BLOCK = lazy_pattern(r"\n[ \t]*\n(?= ?\S)|\n(?=[-*+] |#{1,6} )")
# A new sentence at the margin is not a wrapped status, and so stays protected.
_PARAGRAPH_END = lazy_pattern(r"\n[ \t]*\n|\n(?=[-*+] |#{1,6} |[A-Z][a-z])")


@lru_cache(maxsize=512)
def field_name(label: str) -> str:
    """One name for every spelling of a label. An unknown label keeps its own words."""
    name = " ".join(re.findall(r"[^\W_]+|#", fold(re.sub(r"\([^()]*\)", "", label))))
    # A label must not pass for the prose that has none.
    return _NAMES.get(name, "note" if name == NOTES else name)


def read_fields(
    text: str, prose: str, span: Span, line: int, opening: str, *, run_on: bool = False
) -> Iterator[Field]:
    """The fields in a span. `prose` is the text with its code blocks blanked out.

    Words before the first label are named `opening`. With `run_on`, as in a bullet entry,
    a plain "Reason:" may start a field in the middle of a line.
    """
    labels = list(_labels(prose, span, run_on=run_on))
    ends = [*(found.start() for _, found in labels), span.end]
    pieces = [(opening, "", span.start, ends[0])]
    for (name, found), end in zip(labels, ends[1:], strict=True):
        limit = _PARAGRAPH_END if name in ("status", "date") else found["marker"] and _NEW_BLOCK
        cut = limit.search(prose, found.end() + 1, end) if limit else None
        if cut and not text[found.end() : cut.start()].strip() and not found["marker"]:
            cut = None
        pieces.append((name, found[0], found.end(), cut.start() if cut else end))
        pieces += [(NOTES, "", cut.start(), end)] if cut else []
    counted = span.start
    for name, label, start, end in pieces:
        value = text[start:end]
        start += len(value) - len(value.lstrip()) if value.strip() else 0
        line += text.count("\n", counted, start)
        counted, value = start, value.strip()
        value = value.rstrip(" ·|;,") if name in ("status", "date") else value
        if label or value:
            yield Field(name, label, value, Span(start, start + len(value)), line)


def defused(value: str) -> str:
    """A value in which nothing reads as a label."""
    return _LABEL.sub(
        lambda found: (
            found[0].replace(":", "\\:") if _name_of(found) in _KNOWN_INLINE else found[0]
        ),
        value,
    )


def _labels(prose: str, span: Span, *, run_on: bool) -> Iterator[tuple[str, re.Match[str]]]:
    first_indent = None
    for found in _LABEL.finditer(prose, *span):
        name = _name_of(found)
        known = name in _KNOWN_INLINE
        if found["lead"] is not None:
            indent = len(found["indent"].expandtabs(4))
            nested = first_indent is not None and indent > first_indent + 1 and found["marker"]
            if not nested and (known or (found["bold"] and (found["marker"] or indent == 0))):
                first_indent = indent if first_indent is None else first_indent
                yield name, found
        elif (known and found["bold"]) or (
            known and run_on and prose[max(0, found.start() - 2)] in ".;—–·|-"
        ):
            yield name, found


def _name_of(found: re.Match[str]) -> str:
    return field_name(found["bold"] or found["plain"])
