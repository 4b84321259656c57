"""`adr-broken-link`: a link to a record leads to one, and to the one that it names."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from urllib.parse import unquote

from remnic_ci.core.paths import is_within, join, parent
from remnic_ci.core.text.phrases import quote
from remnic_ci.decisions.adr.checks.subject import CHECKS, Logs
from remnic_ci.decisions.adr.names import EXTENSIONS, parse_name, split
from remnic_ci.decisions.adr.read.antora import pages_folder
from remnic_ci.decisions.adr.read.index.links import links_of, without_examples
from remnic_ci.decisions.adr.read.model import Record
from remnic_ci.decisions.adr.read.syntax.roles import role_of
from remnic_ci.decisions.adr.read.syntax.titles import title_number
from remnic_ci.rules.adr import ADR_BROKEN_LINK
from remnic_ci.rules.finding import Finding


@CHECKS.about_state
def broken_links(logs: Logs) -> Iterator[Finding]:
    by_path = {record.path: record for record in logs.readable if record.has_own_file}
    # The records of a single-file log share one outline.
    texts: dict[str, str] = {}
    for record in logs.readable:
        outline, (start, end) = record.document.outline, record.document.span
        if record.path not in texts:
            texts[record.path] = without_examples(outline)
        text, pages = texts[record.path][start:end], pages_folder(record.path)
        for link in links_of(text):
            label, target = text[slice(*link.label)], text[slice(*link.target)].partition("?")[0]
            if ":" in target or (pages and join(pages, unquote(target)) in logs.snapshot):
                continue
            is_relative = not target.startswith("/")
            path = join(parent(record.path) if is_relative else "", unquote(target).lstrip("/"))
            line = bisect_right(outline.starts, start + link.target.start)
            if is_relative and path not in logs.snapshot and _names_a_record(path, record.log):
                message = f"The link to {quote(target)} leads nowhere."
                hint = "Point it at the record's present file name."
                yield record.finding(ADR_BROKEN_LINK, line, message, hint, split(path).stem)
            elif path in by_path:
                yield from misleading_link(record.path, line, label, by_path[path], record)


def misleading_link(
    path: str, line: int, label: str, target: Record, source: Record | None = None
) -> Iterator[Finding]:
    """`source` is the record that has the link, unless an index has it."""
    if _names_another(label.replace("`", ""), target):
        message = f"The link {quote(label)} leads to another record, {target.id}."
        hint = "Correct its text or its address."
        decision, owner = (source.id, source.key) if source else (None, path)
        detail = f"{label} {target.id}"
        yield Finding(ADR_BROKEN_LINK, path, line, message, hint, decision, owner, detail)


def _names_another(label: str, target: Record) -> bool:
    named = title_number(f"{label} ")
    if named is None or target.number is None:
        return False
    # "2. Decision", a section, names no record. "2. Use a queue" does.
    if not named.may_be_of(target.prefix) or role_of(label.removeprefix(named.lead)):
        return False
    headed = target.document.heading_number
    return named.number not in (target.number, target.file_number, headed and headed.number)


def _names_a_record(path: str, log: str) -> bool:
    in_a_log = is_within(path, log) or re.search(r"(?i)adr|decision", path)
    return bool(path.endswith(EXTENSIONS) and in_a_log and parse_name(split(path).stem))
