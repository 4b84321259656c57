"""Finding the indexes of the logs, and taking them apart."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from urllib.parse import unquote

from remnic_ci.core.errors import Unreadable
from remnic_ci.core.paths import is_within, join, name_of, parent
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.file import Span
from remnic_ci.core.text.outline import TABLE_RULE, cell_texts, cells, indent_of
from remnic_ci.decisions.adr.names import (
    EXTENSIONS,
    is_index_name,
    is_single_file_log,
    parse_name,
    split,
)
from remnic_ci.decisions.adr.read.antora import pages_folder
from remnic_ci.decisions.adr.read.index.links import IndexLink, links_of, without_examples
from remnic_ci.decisions.adr.read.index.model import (
    IndexRow,
    LogIndex,
    RecordLink,
    ShownStatus,
    StatusGroup,
)
from remnic_ci.decisions.adr.read.model import Record
from remnic_ci.decisions.adr.read.syntax.dialects import outline_of
from remnic_ci.decisions.adr.read.syntax.roles import Role, role_of
from remnic_ci.decisions.links import starts_with_link_phrase
from remnic_ci.decisions.resolving import stem_of
from remnic_ci.decisions.statuses import is_only_a_status, read_status
from remnic_ci.repo.snapshot import Snapshot

# "- ", "3. ", "| ", "### " or AsciiDoc's "** "
ROW_MARKER = lazy_pattern(r"[ \t]*(?:[-*+.]{1,3} |\d{1,9}[.)] |\||(?P<heading>#{2,6} |={2,6} ))")
# What stands between the brackets, dashes and colons of a list item.
_REMARK = lazy_pattern(r"(?:(?!\s[-–—]\s)[^()\[\]|:,;·（），：])+")
_FEWEST_ROWS = 2
_LONGEST_GROUP_TITLE = 4


def find_indexes(
    snapshot: Snapshot,
    records: Sequence[Record],
    own_words: Mapping[str, str],
    earlier: Collection[Record] | None = None,
) -> Iterator[LogIndex]:
    """An index stays one if it lists most of the `earlier` records, however many are new."""
    by_folder = defaultdict(list)
    for record in records:
        if record.has_own_file:
            for folder in {record.log, record.scope}:
                by_folder[folder].append(record)
    record_paths = {record.path for record in records}
    for folder, below in by_folder.items():
        for name in sorted(snapshot.folders.get(folder, ())):
            path = join(folder, name)
            if path in record_paths or not _may_be_an_index(name):
                continue
            try:
                reader = IndexReader(path, snapshot.text(path), own_words)
            except Unreadable:
                continue
            index = reader.read(below, snapshot.__contains__, earlier)
            if index.records:
                yield index


class IndexReader:
    def __init__(self, path: str, text: str, own_words: Mapping[str, str]) -> None:
        self._path = path
        self._text = text
        self._own_words = own_words
        self._outline = outline_of(path, text, skip=0)
        self._visible = without_examples(self._outline)
        self._groups = self._status_groups()
        self._table_heads = self._heads_of_tables()

    def read(
        self,
        records: Sequence[Record],
        exists: Callable[[str], bool],
        earlier: Collection[Record] | None = None,
    ) -> LogIndex:
        mentions = list(self._mentions(records, exists))
        rows: list[IndexRow] = []
        for mention in mentions:
            in_last_row = rows and mention.link.span.start < rows[-1].span.end
            if not in_last_row and (row := self._row(mention)):
                rows.append(row)
        covered = _covered(parent(self._path), rows, records, earlier)
        return LogIndex(
            self._path, self._text, self._outline, mentions, rows, self._groups, covered
        )

    def _mentions(
        self, records: Sequence[Record], exists: Callable[[str], bool]
    ) -> Iterator[RecordLink]:
        folder = parent(self._path)
        by_path = {record.path: record for record in records}
        by_stem = {record.stem.lower(): record for record in records}
        for link in links_of(self._visible):
            target = unquote(self._at(link.target)).partition("?")[0]
            path = join(folder, target)
            pages = pages_folder(self._path)
            if pages and exists(join(pages, target)):
                path = join(pages, target)
            is_a_file = path.lower().endswith(EXTENSIONS)
            is_relative = ":" not in target and not target.startswith("/")
            record = by_path.get(path)
            if record is None and not (is_a_file and is_relative):
                # A site's address for it, or its folder.
                record = by_stem.get(stem_of(target))
            line = bisect_right(self._outline.starts, link.span.start)
            if record:
                yield RecordLink(link, line, record.path, record)
            elif is_relative and is_within(path, folder) and _is_dead(path, exists):
                yield RecordLink(link, line, path, None)

    def _row(self, mention: RecordLink) -> IndexRow | None:
        lines = self._outline.lines
        link = mention.link
        first = mention.line - 1
        # A formatter may have wrapped the item.
        while first and lines[first][:1].isspace() and not self._starts_a_row(first, link):
            first -= 1
        table_head = self._table_heads.get(first)
        if table_head is None and not self._starts_a_row(first, link):
            return None
        start = self._outline.starts[first]
        if starts_with_link_phrase(self._visible[start : link.span.start]):
            return None  # "Superseded by 7", nested below another row.
        own_end, end = self._ends_of_row(first, link)
        span = Span(start, self._outline.starts[own_end - 1] + len(lines[own_end - 1]))
        if table_head is None:
            status = self._status_in_item(span, mention)
        else:
            status = self._status_in_cells(first, table_head)
        group = next((g for g in self._groups if g.heading.line < first < g.end), None)
        return IndexRow(mention, span, range(first, end), status, group, table_head)

    def _starts_a_row(self, line: int, link: IndexLink) -> bool:
        text = self._outline.lines[line]
        if ROW_MARKER.match(text):
            return True
        # A link that has its line to itself, as in a toctree.
        return text.strip(" \t\\") == self._at(link.span)

    def _ends_of_row(self, first: int, link: IndexLink) -> tuple[int, int]:
        """The line after its own text, and the line after all that belongs to it."""
        lines = self._outline.lines
        own_end = bisect_right(self._outline.starts, link.span.end)
        marker = ROW_MARKER.match(lines[first])
        if marker and marker["heading"]:
            return own_end, self._end_of_text(own_end, self._next_heading(first))
        end = own_end
        while (
            end < len(lines)
            and lines[end].strip()
            and indent_of(lines[end]) > indent_of(lines[first])
        ):
            if own_end == end and not ROW_MARKER.match(lines[end]):
                own_end += 1
            end += 1
        return own_end, end

    def _status_in_item(self, span: Span, mention: RecordLink) -> ShownStatus | None:
        link = mention.link
        places = [Span(link.span.end, span.end), Span(span.start, link.span.start)]
        if (bracket := self._at(link.label).rfind("(")) > 0:
            places.append(Span(link.label.start + bracket, link.label.end))
        for place in places:
            for remark in _REMARK.finditer(self._visible, *place):
                is_the_title = mention.record and remark[0].strip() == mention.record.title
                if not is_the_title and is_only_a_status(remark[0], self._own_words):
                    return self._shown(Span(*remark.span()))
        return None

    def _status_in_cells(self, line: int, head: int) -> ShownStatus | None:
        start = self._outline.starts[line]
        titles = cell_texts(self._outline.lines[head])
        row = [
            Span(start + left, start + right) for left, right in cells(self._outline.lines[line])
        ]
        for title, cell in zip(titles, row, strict=False):
            if role_of(title) is Role.STATUS:
                return self._shown(cell)
        for cell in reversed(row):
            if is_only_a_status(self._at(cell), self._own_words) and "](" not in self._at(cell):
                return self._shown(cell)
        return None

    def _shown(self, span: Span) -> ShownStatus | None:
        padded = self._at(span)
        text = padded.strip().removeprefix("- ").removeprefix("* ")
        start = span.start + padded.index(text)
        reading = read_status(text, self._own_words)
        if reading.status is None:
            return None
        return ShownStatus(Span(start, start + len(text)), reading)

    def _status_groups(self) -> list[StatusGroup]:
        groups = []
        for position, heading in enumerate(self._outline.headings):
            status = read_status(heading.text, self._own_words).status
            is_short = len(re.findall(r"\w+", heading.text)) <= _LONGEST_GROUP_TITLE
            if status and is_short and "](" not in heading.text:
                end = self._end_of_text(heading.body, self._outline.section_end(position))
                groups.append(StatusGroup(heading, status, end))
        # A lone "Current decisions" is just the list's title.
        if len({group.status for group in groups}) < 2:
            return []
        return groups

    def _heads_of_tables(self) -> dict[int, int]:
        """For each line of a table's body."""
        heads = {}
        head = None
        for number, line in enumerate(self._outline.lines):
            if "|" not in line:
                head = None
            elif head is not None:
                heads[number] = head
            elif number and TABLE_RULE.match(line):
                head = number - 1
        return heads

    def _next_heading(self, line: int) -> int:
        headings = self._outline.headings
        position = bisect_right(headings, line, key=lambda heading: heading.line)
        if position < len(headings):
            return headings[position].line
        return len(self._outline.lines)

    def _end_of_text(self, start: int, end: int) -> int:
        while end > start and not self._outline.lines[end - 1].strip():
            end -= 1
        return end

    def _at(self, span: Span) -> str:
        return self._visible[span.start : span.end]


def _may_be_an_index(name: str) -> bool:
    if not name.lower().endswith(EXTENSIONS):
        return False
    stem, _, _ = name.rpartition(".")
    return is_index_name(stem) or is_single_file_log(name)


def _is_dead(path: str, exists: Callable[[str], bool]) -> bool:
    if path.lower().endswith(EXTENSIONS):
        return not exists(path) and parse_name(split(path).stem) is not None
    # Without an ending, only a number and a slug show that a record is meant.
    name = parse_name(name_of(path))
    if name is None or name.slug_start is None or "." in name_of(path):
        return False
    endings = (*EXTENSIONS, "/README.md", "/index.md", "")
    return not any(exists(path + ending) for ending in endings)


def _covered(
    folder: str, rows: list[IndexRow], records: Sequence[Record], earlier: Collection[Record] | None
) -> list[Record]:
    """The records of each folder of which it lists most."""
    scopes = {}
    for row in rows:
        scopes[row.mention.path] = folder
        if row.mention.record:
            scopes[row.mention.path] = row.mention.record.scope
    if len(scopes) < _FEWEST_ROWS:
        return []
    listed = Counter(scopes.values())
    sizes = Counter(record.scope for record in records if earlier is None or record in earlier)
    return [record for record in records if listed[record.scope] > sizes[record.scope] / 2]
