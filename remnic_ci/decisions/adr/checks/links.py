"""`adr-broken-link`: a link to a record leads to one, and to the one that it names."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from remnic_ci.core.paths import is_within, join, parent
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.phrases import quote
from remnic_ci.decisions.adr.checks.subject import CHECKS, Logs
from remnic_ci.decisions.adr.names import EXTENSIONS, parse_name, split
from remnic_ci.decisions.adr.read.antora import pages_folder
from remnic_ci.decisions.adr.read.model import Record
from remnic_ci.decisions.adr.read.syntax.roles import role_of
from remnic_ci.decisions.adr.read.syntax.titles import title_number
from remnic_ci.rules.adr import ADR_BROKEN_LINK
from remnic_ci.rules.finding import Finding

_LINK = lazy_pattern(
    r"""`[^`]*`                                 # Code holds no link.
    | (?:
        (?:\[(?P<label>[^\[\]`]{1,300}))?\]\(\ ?<?  # [label](target)
        | ^\ {0,3}\[[^\]^]{1,200}\]:\ *<?       # [label]: target
        | \b(?:link|xref):                      # xref:target[label]
    )(?P<target>[^\s()<>\[\#?]+)
    """,
    re.VERBOSE,
)


@CHECKS.about_state
def broken_links(logs: Logs) -> Iterator[Finding]:
    by_path = {record.path: record for record in logs.readable if record.has_own_file}
    for record in logs.readable:
        for label, target, line in _relative_links(record):
            path = join(parent(record.path), unquote(target))
            pages = pages_folder(record.path)
            if pages and join(pages, unquote(target)) in logs.snapshot:
                continue
            if path not in logs.snapshot and _names_a_record(path, record.log):
                message = f"The link to {quote(target)} leads nowhere."
                hint = "Point it at the record's present file name."
                yield record.finding(ADR_BROKEN_LINK, line, message, hint, split(path).stem)
            elif path in by_path and _names_another(label, by_path[path]):
                message = f"The link {quote(label)} leads to another record, {by_path[path].id}."
                hint = "Correct its text or its address."
                detail = f"{label} {by_path[path].id}"
                yield record.finding(ADR_BROKEN_LINK, line, message, hint, detail)


def _names_another(label: str, target: Record) -> bool:
    named = title_number(f"{label} ")
    if named is None or target.number is None:
        return False
    # "RFC 7519" and "2. Decision", a section, name no record. "2. Use a queue" does.
    prefix = re.sub("[^a-z]", "", named.lead.lower())
    if prefix not in ("", "adr", target.prefix.lower()) or role_of(label.removeprefix(named.lead)):
        return False
    headed = target.document.heading_number
    return named.number not in (target.number, target.file_number, headed and headed.number)


def _relative_links(record: Record) -> Iterator[tuple[str, str, int]]:
    outline = record.document.outline
    for number in record.document.header.lines:
        line = outline.lines[number]
        if "]" not in line or number in outline.code:
            continue
        for link in _LINK.finditer(line):
            target = link["target"]
            if target and ":" not in target and not target.startswith("/"):
                yield link["label"] or "", target, number + 1


def _names_a_record(path: str, log: str) -> bool:
    in_a_log = is_within(path, log) or re.search(r"(?i)adr|decision", path)
    return bool(path.endswith(EXTENSIONS) and in_a_log and parse_name(split(path).stem))
