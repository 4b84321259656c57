"""Changing a record's status or number, and no other byte."""

import datetime
import json
import re
from collections.abc import Iterator
from urllib.parse import quote

from remnic_ci.adr.model import Record, StatusSource, heading_number
from remnic_ci.adr.names import parse_id, split
from remnic_ci.core.errors import Refused
from remnic_ci.core.paths import join, parent, relative_to
from remnic_ci.decisions.statuses import read_status
from remnic_ci.text.authoring import inert_line
from remnic_ci.text.file import Edit

# Frontmatter keys in which a site generator repeats the record's number.
NUMBER_KEYS = ("id", "title", "navorder", "sidebarposition", "weight", "slug", "number", "adr")


def scalar(text: str, *, quoted: bool = False) -> str:
    """A string as YAML and TOML both read it; bare only where YAML would not misread it."""
    bare = re.fullmatch(r"[^\W\d_][\w ./()'+-]*[\w.)]", text)
    typed = text.lower() in ("true", "false", "yes", "no", "on", "off", "null")
    return text if bare and not typed and not quoted else json.dumps(text, ensure_ascii=False)


def link_to(target: Record, source_path: str) -> str:
    """A reference to a record, in the markup and habits of the file that makes it."""
    href = quote(relative_to(target.path, parent(source_path)), safe="/")
    heading = target.document.header.title
    number = heading_number(heading.text)[0] if heading else None
    # adr-tools labels a link with the whole heading, log4brains with the file's stem.
    label = (
        re.sub(r"[\[\]|<>`*]", "", heading.text)
        if heading and number and number["bare"]
        else target.id
    )
    if source_path.endswith(".adoc"):
        return f"xref:{href}[{label}]"
    return f"`{label} <{href}>`_" if source_path.endswith(".rst") else f"[{label}]({href})"


def status_edits(
    record: Record, status: str, heir: Record | None = None, reason: str = ""
) -> list[Edit]:
    """Set every place that states the status, or add one."""
    sources = [
        source
        for source in record.statuses
        if source is record.statuses[0] or source.reading.status
    ]
    edits = [_restated(record, source, status, heir, inert_line(reason)) for source in sources]
    frontmatter = record.document.frontmatter
    if frontmatter and (not sources or sources[0].field.kind == "frontmatter"):
        toml = frontmatter.syntax == "toml"
        added = {} if sources else {"status": _frontmatter_status(record, status, heir)}
        added |= (
            {"reason": inert_line(reason)} if reason and "reason" not in frontmatter.values else {}
        )
        lines = "".join(
            f"{k}{' =' if toml else ':'} {scalar(v, quoted=toml)}\n" for k, v in added.items()
        )
        # In TOML a key after a [table] would belong to that table.
        at = frontmatter.span.start + 1 if toml else frontmatter.span.end
        return [*edits, Edit(at, at, lines)]
    return edits or [
        _new_status(record, _statement(record, status.capitalize(), heir, inert_line(reason)))
    ]


def renumbered(record: Record, number: int) -> tuple[str, list[Edit]]:
    """The record's new path, and the edits to its id and heading."""
    folder, stem, ending = split(record.path)
    if record.name and record.name.digits:
        start, end = record.name.digits
        stem = f"{stem[:start]}{number:0{end - start}}{stem[end:]}"
    return join(folder, stem + ending), list(_number_edits(record, number))


def _number_edits(record: Record, number: int) -> Iterator[Edit]:
    text, frontmatter, outline, header = record.document
    for key, value in frontmatter.values.items() if frontmatter else ():
        own = parse_id(value.text) or (key == "title" and heading_number(value.text)[0])
        digits = re.compile(r"\d+").search(text, *value.span)
        if own and digits and int(digits[0]) == record.number and key in NUMBER_KEYS:
            yield Edit(*digits.span(), f"{number:0{len(digits[0])}}")
    found = heading_number(header.title.text)[0] if header.title else None
    if header.title and found:
        group = "prefixed" if found["prefixed"] else "bare"
        at = text.index(found[0].strip(), outline.offset(header.title.line)) + found[
            0
        ].strip().index(found[group])
        yield Edit(at, at + len(found[group]), f"{number:0{len(found[group])}}")


def _restated(
    record: Record, source: StatusSource, status: str, heir: Record | None, reason: str
) -> Edit:
    field, reading, _ = source
    written = record.document.text[slice(*field.span)]
    if field.kind == "frontmatter":
        return _restated_in_frontmatter(record, source, _frontmatter_status(record, status, heir))
    if not reading.status:
        gap = "" if field.text or field.kind != "section" else "\n\n"
        return Edit(
            *field.span, _statement(record, status.capitalize(), heir, reason, field.kind) + gap
        )
    old, start = written[reading.start : reading.end], field.span.start
    statement = _statement(record, _cased_like(old, status), heir, reason, field.kind)
    rest = record.document.header.text[start + reading.end : field.span.end]
    if (
        dated := re.match(r"(\W{0,4})\d{4}-\d\d-\d\d(\W*)", written)
        if field.kind == "section"
        else None
    ):
        gap = "\n" if dated[1].strip() else "\n\n"
        line = f"{gap}{dated[1]}{datetime.date.today()}{dated[2].rstrip('*_')}{statement}"
        return Edit(field.span.end, field.span.end, line)
    if re.search(r"\w", rest):
        # What follows the word, such as a date, is true only of the old status.
        marker = re.match(r"(?:[-*+>#]+ (?:\[[xX]\] )?)?", written)
        at = start + (marker.end() if marker else 0)
        return Edit(at, at, f"{statement}. Was: ")
    # An emoji pictured the old status.
    pictured = not re.search(r"[\w*_`\[>~#-]", written[: reading.start])
    return Edit(start + (0 if pictured else reading.start), start + reading.end, statement)


def _restated_in_frontmatter(record: Record, source: StatusSource, status: str) -> Edit:
    field, frontmatter = source.field, record.document.frontmatter
    written = record.document.text[slice(*field.span)]
    reading = read_status(written)
    if source.reading.status and reading.status and written[:1] not in "|>&*!":
        start, end = field.span.start + reading.start, field.span.start + reading.end
        return Edit(start, end, _cased_like(written[reading.start : reading.end], status))
    if written[:1] in ("&", "*") or "\n" in written:
        raise Refused(
            f"{record.path}:{field.line}: this status is too intricate to edit. Change it by hand."
        )
    quoted = bool(frontmatter and frontmatter.syntax == "toml")
    return Edit(*field.span, (" " if not written else "") + scalar(status, quoted=quoted))


def _frontmatter_status(record: Record, status: str, heir: Record | None) -> str:
    """Our own format names the old record in the new one; MADR names the new in the old."""
    frontmatter = record.document.frontmatter
    ours = frontmatter and "id" in frontmatter.values
    return (
        f"{status} by {heir.id}"
        if heir and not ours and re.fullmatch(r"[\w.-]+", heir.id)
        else status
    )


def _statement(record: Record, word: str, heir: Record | None, reason: str, kind: str = "") -> str:
    text = f"{word} by {link_to(heir, record.path)}" if heir else word
    text += f" ({reason})" if reason else ""
    return text.replace("|", "\\|") if kind in ("row", "column") else text


def _new_status(record: Record, statement: str) -> Edit:
    text, _, outline, header = record.document
    at = outline.offset(header.title.body) if header.title else 0
    label = ":status:" if record.path.endswith((".adoc", ".rst")) else "Status:"
    before = "\n" * (2 - text[:at].endswith("\n")) if at else ""
    return Edit(
        at, at, f"{before}{label} {statement}\n" + ("\n" if not text[at:].startswith("\n") else "")
    )


def _cased_like(old: str, status: str) -> str:
    word, _, rest = status.partition(" ")
    cased = (
        word.upper()
        if old.isupper() and len(old) > 3
        else word
        if old[:1].islower()
        else word.capitalize()
    )
    return f"{cased} {rest}".rstrip()
