"""An entry as a row of a table: `| AD-001 | Keep one ledger. | active |`"""

from remnic_ci.core.text.file import Span
from remnic_ci.core.text.outline import TABLE_RULE, cell_texts, cells
from remnic_ci.decisions.state.ids import Id, id_at
from remnic_ci.decisions.state.model import (
    CELL_LABEL,
    DATE,
    DECISION,
    STATUS,
    TITLE,
    Entry,
    Field,
    Table,
)
from remnic_ci.decisions.state.read.document import StateText
from remnic_ci.decisions.state.read.forms.bullets import BULLET
from remnic_ci.decisions.state.read.forms.entry import build_entry
from remnic_ci.decisions.state.read.forms.extent import extent_of
from remnic_ci.decisions.state.read.labels import field_name
from remnic_ci.decisions.state.read.remarks import after_id

# What a row is taken to hold when no header says.
_USUAL_COLUMNS = ("id", DECISION)
_HEADER_LINES = 2


class RowReader:
    """It is shown the lines in order, and remembers the headers that it passes."""

    def __init__(self, document: StateText) -> None:
        self._document = document
        self._last_header: Table | None = None
        self.table_of_decisions: Table | None = None

    def entry_at(self, line: int) -> Entry | None:
        document = self._document
        text = document.outline.prose(line)
        if "|" not in text or _is_list_item(text):
            return None
        if header := header_at(document, line):
            self._last_header = header
            if "id" in header.columns or DECISION in header.columns:
                self.table_of_decisions = header
            return None
        start = document.outline.starts[line]
        spans = [Span(start + cell.start, start + cell.end) for cell in cells(text)]
        for table in self._likely_tables(len(spans)):
            if table is None and not text.lstrip().startswith("|"):
                continue
            if entry := _row_entry(document, line, spans, table):
                self.table_of_decisions = table or self.table_of_decisions
                return entry
        return None

    def _likely_tables(self, width: int) -> list[Table | None]:
        """A row may have been appended below some other table, or below none."""
        above, decisions = self._last_header, self.table_of_decisions
        if above and decisions and len(above.columns) != width == len(decisions.columns):
            return [decisions, above, None]
        return [above, decisions, None]


def header_at(document: StateText, line: int) -> Table | None:
    text = document.outline.prose(line)
    if "|" not in text or line + 1 == len(document.outline.lines):
        return None
    if not TABLE_RULE.match(document.outline.prose(line + 1)):
        return None
    columns = tuple(map(field_name, cell_texts(text)))
    end = line + _HEADER_LINES
    written = f"{document.as_written(line)}\n{document.as_written(line + 1)}\n"
    return Table(columns, written, document.outline.offset(end))


def row_id(document: StateText, line: int) -> Id | None:
    if not document.outline.prose(line).lstrip().startswith("|"):
        return None
    return id_at(document.content, *document.line_span(line))


def _is_list_item(text: str) -> bool:
    return bool(BULLET.match(text)) and not text.lstrip().startswith("**")


def _row_entry(
    document: StateText, line: int, spans: list[Span], table: Table | None
) -> Entry | None:
    columns: tuple[str, ...] = _USUAL_COLUMNS
    if table:
        columns = table.columns
    spans = _fitted(document.content, spans, columns)
    id_column = _column("id", columns, otherwise=0)
    if len(spans) <= max(id_column, 1):
        return None
    id_cell = spans[id_column]
    identifier = id_at(document.content, *id_cell)
    if identifier is None:
        return None
    remark = after_id(document.content, Span(identifier.end, id_cell.end), line + 1)
    fields = remark.fields + document.fields.read(Span(remark.end, id_cell.end), line + 1, TITLE)
    for column, (name, cell) in enumerate(zip(columns, spans, strict=False)):
        if column != id_column:
            fields += _cell_fields(document, name, cell, line + 1)
    extent = extent_of(document, line, line + 1)
    return build_entry(document, identifier, "table", extent, fields, table)


def _cell_fields(document: StateText, name: str, cell: Span, line: int) -> list[Field]:
    text = document.content[cell.start : cell.end]
    has_no_label = ":" not in text and name not in (STATUS, DATE)
    if has_no_label or text.isalnum():
        return [Field(name, CELL_LABEL, text, cell, line)]
    fields = document.fields.read(cell, line, name)
    if not fields:
        return [Field(name, CELL_LABEL, "", cell, line)]
    return [field._replace(label=field.label or CELL_LABEL) for field in fields]


def _fitted(text: str, spans: list[Span], columns: tuple[str, ...]) -> list[Span]:
    """Rejoin the cells that an unescaped `|` split: inside code first, else in Decision."""
    surplus = len(spans) - len(columns)
    if surplus <= 0 or not columns:
        return spans
    fitted: list[Span] = []
    in_code = False
    for span in spans:
        if surplus > 0 and in_code:
            fitted[-1] = Span(fitted[-1].start, span.end)
            surplus -= 1
        else:
            fitted.append(span)
        if text.count("`", span.start, span.end) % 2 == 1:
            in_code = not in_code
    first = _column(DECISION, columns, otherwise=len(columns) - 1)
    last = first + surplus
    fitted[first : last + 1] = [Span(fitted[first].start, fitted[last].end)]
    return fitted


def _column(name: str, columns: tuple[str, ...], otherwise: int) -> int:
    if name in columns:
        return columns.index(name)
    return otherwise
