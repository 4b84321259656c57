"""`adr-frontmatter` and `adr-field`: a record can be read, and has what it needs."""

from collections.abc import Iterator

from remnic_ci.core.text.phrases import quote
from remnic_ci.decisions.adr.checks.subject import CHECKS, Logs
from remnic_ci.decisions.adr.read.model import Record
from remnic_ci.decisions.adr.read.parser import BrokenFrontmatter
from remnic_ci.decisions.adr.read.syntax.roles import Role, role_of
from remnic_ci.decisions.dates import is_impossible
from remnic_ci.decisions.model import Located
from remnic_ci.rules.adr import ADR_FIELD, ADR_FRONTMATTER
from remnic_ci.rules.finding import Finding, unreadable_file

_SCALARS = ("id", "title", "date", "context", "decision", "consequences")
_LISTS = ("entityrefs", "supersedes", "supersededby", "forbid", "forbids", "enforce")
_STRICT_KEYS = frozenset({*_SCALARS, *_LISTS, "status", "reason"})
_LONGEST_SHOWN_DATE = 30


@CHECKS.about_state
def broken_records(logs: Logs) -> Iterator[Finding]:
    for record in logs.records:
        error = record.broken
        if isinstance(error, BrokenFrontmatter):
            message = f"The frontmatter of {record.id} is broken: {error.reason}."
            finding = record.finding(ADR_FRONTMATTER, error.line, message, _remedy(error))
            yield finding.resting_on(error.reason)
        elif error:
            yield unreadable_file(record.path, error, record.id)


@CHECKS.about_state
def wrong_shapes(logs: Logs) -> Iterator[Finding]:
    for record in logs.readable:
        for key, value in record.document.values.items():
            if key in _SCALARS and value.shape != "scalar" and value.is_filled:
                message = f"{record.id} has braces, brackets or a list in its {quote(value.key)}."
                hint = "Write one value, without braces or brackets, or put it in quotes."
                yield record.finding(ADR_FIELD, value.line, message, hint, key)
            elif key in _LISTS and value.shape == "other":
                message = f"{record.id} has something other than strings in {quote(value.key)}."
                hint = "Write one string, or a list of strings."
                yield record.finding(ADR_FIELD, value.line, message, hint, key)


@CHECKS.about_state
def impossible_dates(logs: Logs) -> Iterator[Finding]:
    for record in logs.readable:
        for text, line in _dates(record):
            if is_impossible(text):
                message = f"{record.id} has the impossible date {quote(text, _LONGEST_SHOWN_DATE)}."
                finding = record.finding(
                    ADR_FIELD, line, message, "Write it as YYYY-MM-DD.", "date"
                )
                yield finding.resting_on(text.split()[0].strip("*_`"))


@CHECKS.about_state
def missing_fields(logs: Logs) -> Iterator[Finding]:
    for record in logs.readable:
        filled = {key for key, value in record.document.values.items() if value.is_filled}
        has_prose_in_keys = "context" in filled or "decision" in filled
        if (logs.strict and record.has_own_file) or has_prose_in_keys:
            yield from _missing_from_our_format(record, filled)
        elif record.document.frontmatter and "title" not in filled and not _has_title(record):
            hint = "Add a `title` key, or a heading at the top."
            yield record.finding(ADR_FIELD, 1, f"{record.id} has no title.", hint, "title")


@CHECKS.about_state
def unknown_keys(logs: Logs) -> Iterator[Finding]:
    if not logs.strict:
        return
    for record in logs.readable:
        values = record.document.values
        for key in sorted(values.keys() - _STRICT_KEYS):
            message = f"{record.id} has the unknown key {quote(values[key].key)}."
            hint = "Remove it, or turn `adr.strict` off."
            yield record.finding(ADR_FIELD, values[key].line, message, hint, key)


def _remedy(error: BrokenFrontmatter) -> str:
    if "fence" in error.reason:
        return "Put a line of `---` (`+++` for TOML) both above and below the keys."
    if "repeated" in error.reason:
        return "Keep the one that is right."
    return "Correct it. A value that holds `: ` or starts with a symbol needs quotes."


def _dates(record: Record) -> Iterator[Located]:
    for field in record.document.header.with_role(Role.DATE):
        yield Located(field.text, field.line)
    if value := record.document.values.get("date"):
        yield Located(value.text, value.line)


def _missing_from_our_format(record: Record, filled: set[str]) -> Iterator[Finding]:
    for key in ("id", "title"):
        if key not in filled:
            message = f"{record.id} has no `{key}`."
            yield record.finding(ADR_FIELD, 1, message, f"Add a `{key}` key.", key)
    sections = {role_of(heading.text) for heading in record.document.header.headings}
    for role in (Role.CONTEXT, Role.DECISION):
        key = role.value
        if key not in filled and role not in sections:
            message = f"{record.id} has no `{key}`."
            yield record.finding(ADR_FIELD, 1, message, f"Add a `{key}` key or section.", key)


def _has_title(record: Record) -> bool:
    if record.document.header.title:
        return True
    headings = record.document.header.headings
    return any(heading.level == 1 and not role_of(heading.text) for heading in headings)
