"""The rules that judge one record by itself."""

import re
from collections.abc import Callable, Collection, Iterator
from urllib.parse import unquote

from remnic_ci.adr.headings import role_of
from remnic_ci.adr.model import Record, heading_number
from remnic_ci.adr.names import EXTENSIONS, parse_id, parse_name, split
from remnic_ci.adr.parser import BrokenFrontmatter
from remnic_ci.core.errors import Unreadable
from remnic_ci.core.paths import is_within, join, parent
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.dates import is_impossible
from remnic_ci.decisions.statuses import STATUSES, nearest_status
from remnic_ci.rules.adr import (
    ADR_BROKEN_LINK,
    ADR_FIELD,
    ADR_FRONTMATTER,
    ADR_ID_MISMATCH,
    ADR_STATUS,
    ADR_STATUS_CONFLICT,
    ADR_STATUS_UNKNOWN,
)
from remnic_ci.rules.finding import Finding, unreadable_file
from remnic_ci.text.phrases import quote

_SCALARS = ("id", "title", "date", "context", "decision", "consequences")
_LISTS = ("entityrefs", "supersedes", "supersededby", "forbid")
_STRICT_KEYS = frozenset({*_SCALARS, *_LISTS, "status", "reason"})
_REQUIRED = ("id", "title", "context", "decision")
_LINK_TARGET = lazy_pattern(
    r"`[^`]*`|(?:\]\( ?<?|^ {0,3}\[[^\]^]{1,200}\]: *<?|\b(?:link|xref):)([^\s()<>\[#?]+)"
)


def broken_record(record: Record, error: Unreadable) -> Finding:
    if not isinstance(error, BrokenFrontmatter):
        return unreadable_file(record.path, error, record.id)
    hint = "Correct it. A value that holds `: ` or starts with a symbol needs quotes."
    if "fence" in error.reason:
        hint = "Put a line of `---` (`+++` for TOML) both above and below the keys."
    elif "repeated" in error.reason:
        hint = "Keep the one that is right."
    message = f"The frontmatter of {record.id} is broken: {error.reason}."
    return record.finding(ADR_FRONTMATTER, error.line, message, hint)


def check_fields(record: Record, *, strict: bool) -> Iterator[Finding]:
    for field, line, problem, hint in (
        *_types_and_dates(record),
        *_presence(record, strict=strict),
    ):
        yield record.finding(ADR_FIELD, line, f"{record.id} {problem}.", hint, field)


def check_status(
    record: Record, shared_words: Collection[str], *, strict: bool
) -> Iterator[Finding]:
    """`shared_words` are the unknown statuses that several records of the log use."""
    if not record.statuses:
        return
    (field, reading, fault), *others = record.statuses
    choices = STATUSES[:4] if strict else STATUSES
    guess = nearest_status(reading.word) if not reading.status else reading.status
    hint = f"Did you mean `{guess}`? " if guess in choices or (guess and not strict) else ""
    hint += f"Use one of: {', '.join(choices)}."
    shown = quote(field.text, 40)
    if fault:
        yield record.finding(ADR_STATUS, field.line, f"The status of {record.id} {fault}.", hint)
    elif strict and (field.text not in choices or field.kind != "frontmatter"):
        message = f"`adr.strict` wants an exact status in frontmatter, and {record.id} has {shown}."
        yield record.finding(ADR_STATUS, field.line, message, hint)
    elif not reading.status:
        typo = field.kind == "frontmatter" and reading.word not in shared_words
        hint += " If it is your team's own word, add it to `adr.statuses`."
        message = f"{record.id} has the unknown status {shown}"
        message += "." if typo else ", which counts as proposed."
        yield record.finding(ADR_STATUS if typo else ADR_STATUS_UNKNOWN, field.line, message, hint)
    elif other := next((o for o in others if o.reading.status not in (None, reading.status)), None):
        message = f"{record.id} is {other.reading.status} here, "
        message += f"but {reading.status} at line {field.line}."
        hint = "Make them agree, or keep only one."
        yield record.finding(ADR_STATUS_CONFLICT, other.field.line, message, hint, "sources")


def check_number(record: Record) -> Iterator[Finding]:
    if record.name is None or record.name.number is None:
        return
    _, frontmatter, _, header = record.document
    claims = []
    if frontmatter and "id" in frontmatter.values and (own := parse_id(record.id)):
        claims.append(("id", own.number, frontmatter.values["id"].line))
    if header.title and (found := heading_number(header.title.text)[0]):
        lead = re.sub(r"[^a-z]", "", found[0].lower())
        if lead in ("", "adr", re.sub(r"[^a-z]", "", record.prefix.lower())):
            claims.append(
                ("heading", int(found["prefixed"] or found["bare"]), header.title.line + 1)
            )
    for place, number, line in claims:
        if number != record.name.number:
            message = f"The {place} says {number}, but the file name says {record.name.number}."
            yield record.finding(ADR_ID_MISMATCH, line, message, "Make them agree.", place)


def check_links(record: Record, exists: Callable[[str], bool]) -> Iterator[Finding]:
    outline = record.document.outline
    for number, line in enumerate(outline.lines):
        if ("]" not in line) or number in outline.code:
            continue
        for target in filter(None, _LINK_TARGET.findall(line)):
            path = join(parent(record.path), unquote(target))
            relative = ":" not in target and not target.startswith("/")
            if (
                relative
                and path.endswith(EXTENSIONS)
                and not exists(path)
                and _names_a_record(path, record)
            ):
                message = f"The link to {quote(target)} leads nowhere."
                hint = "Point it at the record's present file name."
                yield record.finding(ADR_BROKEN_LINK, number + 1, message, hint, split(path)[1])


def _names_a_record(path: str, record: Record) -> bool:
    in_a_log = is_within(path, record.log) or re.search(r"(?i)adr|decision", path)
    return bool(in_a_log and parse_name(split(path)[1]))


def _types_and_dates(record: Record) -> Iterator[tuple[str, int, str, str]]:
    _, frontmatter, _, header = record.document
    dates = [(field.text, field.line) for field in header.fields if field.name == "date"]
    for key, value in frontmatter.values.items() if frontmatter else ():
        if key in _SCALARS and value.kind != "scalar" and (value.items or value.kind == "other"):
            hint = "Write one value, without braces or brackets, or put it in quotes."
            yield key, value.line, f"has braces, brackets or a list in its {quote(value.key)}", hint
        elif key in _LISTS and value.kind == "other":
            hint = "Write one string, or a list of strings."
            yield key, value.line, f"has something other than strings in {quote(value.key)}", hint
        elif key == "date":
            dates.append((value.text, value.line))
    for text, line in dates:
        if is_impossible(text):
            yield (
                "date",
                line,
                f"has the impossible date {quote(text, 30)}",
                "Write it as YYYY-MM-DD.",
            )


def _presence(record: Record, *, strict: bool) -> Iterator[tuple[str, int, str, str]]:
    _, frontmatter, outline, _ = record.document
    values = frontmatter.values if frontmatter else {}
    present = {key for key, value in values.items() if value.items or value.kind == "other"}
    if strict or {"context", "decision"} & present:
        sections = {role_of(heading.text) for heading in outline.headings}
        for key in (key for key in _REQUIRED if key not in present | sections):
            place = "key" if key in ("id", "title") else "key or section"
            yield key, 1, f"has no `{key}`", f"Add a `{key}` {place}."
    elif frontmatter and "title" not in present and not _has_title(record):
        yield "title", 1, "has no title", "Add a `title` key, or a heading at the top."
    for key in sorted(values.keys() - _STRICT_KEYS) if strict else ():
        hint = "Remove it, or turn `adr.strict` off."
        yield key, values[key].line, f"has the unknown key {quote(values[key].key)}", hint


def _has_title(record: Record) -> bool:
    _, _, outline, header = record.document
    return bool(header.title) or any(h.level == 1 and not role_of(h.text) for h in outline.headings)
