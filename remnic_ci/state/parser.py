"""From the text of STATE.md to its model."""

import hashlib
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.state.model import Entry, Section, StateFile
from remnic_ci.state.reader import Reader
from remnic_ci.text.file import Span
from remnic_ci.text.outline import (
    markdown_outline,
)

_CONFLICT = lazy_pattern(r"(?m)^(?:<{7}|>{7})(?: .*)?$")


def parse_state(path: str, text: str) -> StateFile:
    outline = markdown_outline(text)
    markers = (found.start() for found in _CONFLICT.finditer(text))
    lines = (bisect_left(outline.starts, offset) for offset in markers)
    conflict = next((line + 1 for line in lines if line not in outline.code), None)
    reader = Reader(path, text, conflicted=conflict is not None, outline=outline)
    entries = [e for s in reader.sections if s.kind == "decisions" for e in reader.read(s)]
    table = reader.table
    prefixes = {entry.prefix for entry in entries} or {"AD", "DEC"}
    first = reader.sections[0].start if reader.sections else len(text)
    elsewhere = [Section("other", "", 1, 0, Span(0, first))]
    elsewhere += [
        s._replace(body=Span(s.start, s.body.end)) for s in reader.sections if s.kind != "decisions"
    ]
    strays = [e for section in elsewhere for e in reader.read(section) if e.prefix in prefixes]
    unclosed = reader.outline.unclosed
    return StateFile(
        path,
        text,
        reader.visible,
        tuple(reader.sections),
        tuple(_with_unique_keys(entries)),
        tuple(strays),
        table,
        conflict,
        None if unclosed is None else unclosed + 1,
    )


def _with_unique_keys(entries: list[Entry]) -> Iterator[Entry]:
    """Holders of one number are told apart by their words, which survive a move."""
    holders = Counter(entry.slot for entry in entries)
    seen: Counter[str] = Counter()
    for entry in entries:
        if holders[entry.slot] == 1:
            yield entry
            continue
        gist = " ".join(entry.gist).encode("utf-8", "surrogatepass")
        key = f"{entry.id} {hashlib.sha256(gist).hexdigest()[:8]}"
        seen[key] += 1
        yield replace(entry, key=f"{key} {seen[key]}")
