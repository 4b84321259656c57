"""Adding rules to a record that exists, in its own style."""

import re
from collections.abc import Iterator, Sequence

from remnic_ci.core.text.file import Edit
from remnic_ci.core.text.outline import with_escaped_bars
from remnic_ci.decisions.adr.read.model import Record
from remnic_ci.decisions.adr.read.syntax.dialects import markup_of
from remnic_ci.decisions.adr.read.syntax.document import RecordDocument
from remnic_ci.decisions.adr.read.syntax.fields import IN_A_TABLE, FieldPlace, HeaderField
from remnic_ci.decisions.adr.read.syntax.frontmatter import Frontmatter
from remnic_ci.decisions.adr.read.syntax.roles import Role
from remnic_ci.decisions.adr.write.edits import new_keys, new_line
from remnic_ci.decisions.adr.write.markup import code_span, scalar


def ways_to_add_rules(record: Record, rules: Sequence[str]) -> Iterator[Edit]:
    """The most fitting first. The caller takes the first that reads back as meant."""
    document, markup = record.document, markup_of(record.path)
    stated = document.header.with_role(Role.ENFORCE)
    if document.frontmatter and record.has_own_file and not stated:
        yield from _in_frontmatter(document, document.frontmatter, rules)
        return
    value = "; ".join(code_span(rule, markup) for rule in rules)
    in_a_cell = with_escaped_bars(value)
    for field in reversed(stated):
        added = in_a_cell if field.place in IN_A_TABLE else value
        yield Edit.at(field.span.end, f"; {added}" if field.text else f" {added}")
    for field in reversed(document.header.fields):
        if field.role in (Role.STATUS, Role.DATE):
            yield from _below(document, field, in_a_cell if field.place in IN_A_TABLE else value)
    yield new_line(record, "enforce", value)


def _below(document: RecordDocument, field: HeaderField, value: str) -> Iterator[Edit]:
    """A line or a row like that of a field."""
    text = document.file_text
    end = text.find("\n", field.span.end)
    end = len(text) if end < 0 else end
    if field.place is FieldPlace.ROW:
        yield Edit.at(end, f"\n| Enforce | {value} |")
    start = text.rfind("\n", 0, field.span.start) + 1
    label = re.fullmatch(r"([\W_]*)[^\W_][\w ]*?([\W_]+)", text[start : field.span.start])
    if field.place is FieldPlace.LINE and label:
        marks = re.sub(r"[^\x00-\x7f]+ ?", "", label[1])  # An emoji pictured that field.
        is_item = marks.lstrip().startswith(("- ", "* ", "+ ", ":"))
        gap = "\n" if is_item or text.endswith("  ", 0, end) else "\n\n"
        yield Edit.at(end, f"{gap}{marks}Enforce{label[2]}{value}")


def _in_frontmatter(
    document: RecordDocument, frontmatter: Frontmatter, rules: Sequence[str]
) -> Iterator[Edit]:
    quoted = [scalar(rule, quoted=True) for rule in rules]
    listed = ", ".join(quoted)
    old = document.values.get("enforce")
    if old is None:
        items = "".join(f"  - {rule}\n" for rule in quoted)
        lines = f"enforce = [{listed}]\n" if document.is_toml else f"enforce:\n{items}"
        yield new_keys(frontmatter, lines)
        return
    written = document.written(old.span).rstrip()
    start, end = old.span.start, old.span.start + len(written)
    if old.shape == "list" and written.startswith("["):
        inside = written.removesuffix("]").rstrip()
        comma = "" if inside.endswith("[") else " " if inside.endswith(",") else ", "
        if written.endswith("]"):
            yield Edit.at(start + len(inside), comma + listed)
        yield Edit.at(start + 1, f"{listed}, ")
    elif old.shape == "list":
        indent = document.file_text[document.file_text.rfind("\n", 0, start) + 1 : start]
        line_end = document.file_text.index("\n", end)
        yield Edit.at(line_end, "".join(f"\n{indent}- {rule}" for rule in quoted))
    elif old.shape == "scalar":
        every = [*(scalar(item, quoted=True) for item in old.items), *quoted]
        yield Edit(start, end, f"{'' if written else ' '}[{', '.join(every)}]", drops=written)
