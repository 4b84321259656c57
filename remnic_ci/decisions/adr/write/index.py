"""The edits that make an index true."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterator
from itertools import pairwise

from remnic_ci.core.text.file import Edit, Span
from remnic_ci.core.text.tokens import words
from remnic_ci.decisions.adr.names import parse_name, slug_of, split
from remnic_ci.decisions.adr.read.index.links import IndexLink
from remnic_ci.decisions.adr.read.index.model import IndexRow, LogIndex, RecordLink, StatusGroup
from remnic_ci.decisions.adr.read.model import Record
from remnic_ci.decisions.adr.write.index_rows import RowWriter, status_like, target_like
from remnic_ci.decisions.statuses import read_status

# Beside a link such as "ADR-7" may stand a title that its file name abridges.
_MOST_WORDS_OF_A_TITLE = 3


class Mender:
    def __init__(self, index: LogIndex) -> None:
        self._index = index
        self._edits: list[Edit] = []
        self._removed: set[IndexRow] = set()
        # The text of each row that needs a place, if it is not to be written anew.
        self._unplaced: dict[Record, str | None] = {}
        # What was done, each completing "It …".
        self.done: list[str] = []

    def edits(self, only: Collection[Record] | None = None) -> list[Edit]:
        """With `only`, whatever is wrong about other records stays as it is."""
        index = self._index
        missing = [record for record in index.missing if only is None or record in only]
        if only is None:
            missing = self._mend_dead_links(missing)
        for row in index.rows:
            record = row.mention.record
            if record and index.outdated_status(row) and (only is None or record in only):
                self._mend_status(row, record)
        for record in missing:
            self._unplaced[record] = None
            self.done.append(f"added {record.id}")
        return [*self._edits, *self._insertions()]

    def _mend_dead_links(self, missing: list[Record]) -> list[Record]:
        """Returns the records that are still missing afterwards."""
        index = self._index
        rows = {row.mention: row for row in index.rows}
        heirs = _by_name_parts([*missing, *index.records])
        listed = {row.mention.record for row in index.rows}
        repointed: dict[Span, Record] = {}
        for mention in index.dead:
            record = _renamed(mention, heirs)
            row = rows.get(mention)
            if record and not (row and record in listed):
                repointed[mention.link.target] = record
                self._respell_number(mention, row, record)
                self.done.append(f"pointed a dead link at {record.id}")
            elif row and self._has_notes(row):
                self._edits += _unlinking(mention.link)
                self.done.append(f"unlinked {split(mention.path).stem}, and kept its notes")
            elif row:
                self._remove(row)
                self.done.append(f"removed the row of {split(mention.path).stem}, which is gone")
        removed_lines = {line for row in self._removed for line in row.lines}
        for target, record in repointed.items():
            if index.text.count("\n", 0, target.start) not in removed_lines:
                address = target_like(index, index.written(target), record)
                self._edits.append(Edit(target.start, target.end, address))
        found_again = set(repointed.values())
        return [record for record in missing if record not in found_again]

    def _has_notes(self, row: IndexRow) -> bool:
        """Whether there is more in or under a row than its record's name, status and date."""
        index, link = self._index, row.mention.link
        end = index.outline.offset(row.lines.stop)
        row_indent = len(re.split(r"\S", index.written(row.span))[0])
        # A paragraph of its own may follow, after a blank line.
        if re.compile(rf"\s*\n[ \t]{{{row_indent + 1},}}\S").match(index.text, end - 1):
            return True
        if words(index.text[link.span.end : end].partition("\n")[2]):
            return True
        said = set(words(index.written(row.span)))
        said -= set(words(f"{index.written(link.span)} {split(row.mention.path).stem}"))
        has_its_title = re.search(r"[a-z]{4}", index.written(link.label))
        notes = [word for word in said if word.isalpha() and not read_status(word).status]
        return len(notes) > (0 if has_its_title else _MOST_WORDS_OF_A_TITLE)

    def _respell_number(self, mention: RecordLink, row: IndexRow | None, record: Record) -> None:
        old = parse_name(split(mention.path).stem)
        if old is None or None in (old.number, record.number) or old.number == record.number:
            return
        link = mention.link
        places = [link.label]
        if row:
            places.append(Span(row.span.start, link.span.start))
        digits = re.compile(rf"(?<![\d.])0*{old.number}(?!\d|-\d)")
        for place in places:
            if found := digits.search(self._index.text, *place):
                self._edits.append(Edit(*found.span(), str(record.number).zfill(len(found[0]))))

    def _mend_status(self, row: IndexRow, record: Record) -> None:
        self.done.append(f"marked {record.id} as {record.status}")
        if row.status:
            span = row.status.span
            self._edits.append(
                Edit(span.start, span.end, status_like(self._index, row.status, record))
            )
        else:
            self._unplaced[record] = self._index.written(self._remove(row)).rstrip("\n")

    def _remove(self, row: IndexRow) -> Span:
        offset = self._index.outline.offset
        span = Span(offset(row.lines.start), offset(row.lines.stop))
        self._removed.add(row)
        self._edits.append(Edit(*span, "", drops=self._index.written(row.span)))
        return span

    def _insertions(self) -> Iterator[Edit]:
        alive = [row for row in self._index.rows if row.mention.record] or self._index.rows
        staying = [row for row in alive if row not in self._removed]
        newest_first = _is_newest_first(alive)
        by_order = sorted(staying, key=_order_of_row)
        opened: set[str] = set()
        for record in sorted(self._unplaced, key=_order, reverse=newest_first):
            neighbours = self._neighbours(record, by_order)
            if neighbours:
                yield self._beside(record, neighbours, newest_first=newest_first)
            else:
                yield self._in_empty_group(record, alive[-1], opened)

    def _neighbours(self, record: Record, rows: list[IndexRow]) -> list[IndexRow]:
        """The rows among which it belongs: of its status's group, and of its folder."""
        if self._index.groups:
            groups = self._index.groups_for(record)
            rows = [row for row in rows if row.group in groups]
        of_its_folder = []
        for row in rows:
            if row.mention.record and row.mention.record.scope == record.scope:
                of_its_folder.append(row)
        return of_its_folder or rows

    def _beside(self, record: Record, rows: list[IndexRow], *, newest_first: bool) -> Edit:
        position = bisect_left(rows, _order(record), key=_order_of_row)
        anchor = rows[max(position - 1, 0)]
        model = self._model_for(record, anchor)
        text = self._unplaced[record] or RowWriter(self._index, model, record).text()
        gap = self._gap(anchor)
        is_older_than_all = position == 0
        if is_older_than_all == newest_first:
            return self._below(anchor.lines.stop, gap + text)
        offset = self._index.outline.offset(anchor.lines.start)
        return Edit(offset, offset, f"{text}\n{gap}")

    def _model_for(self, record: Record, anchor: IndexRow) -> IndexRow:
        """In a list, one with the same status, whose emoji fits too."""
        if anchor.table_head is None:
            for row in (anchor, *reversed(self._index.rows)):
                same_status = row.mention.record and row.mention.record.status == record.status
                if same_status and row.table_head is None and row.group == anchor.group:
                    return row
        return anchor

    def _in_empty_group(self, record: Record, model: IndexRow, opened: set[str]) -> Edit:
        """`opened` has the statuses whose group has been given a first row already."""
        index = self._index
        text = self._unplaced[record] or RowWriter(index, model, record).text()
        groups = index.groups_for(record)
        if not index.groups:
            return self._below(model.lines.stop, text)
        group = next(iter(groups), index.groups[-1])
        has_old_rows = any(row.group in groups for row in self._removed)
        if record.status not in opened and not has_old_rows:
            text = self._start_of_list(record, model, groups) + text
        opened.add(record.status)
        return self._below(group.end, text)

    def _start_of_list(self, record: Record, model: IndexRow, groups: list[StatusGroup]) -> str:
        lines = self._index.outline.lines
        start = "\n"
        if not groups:
            like = self._index.groups[-1].heading
            heading = "\n".join(lines[like.line : like.body])
            start += heading.replace(like.text, record.status.capitalize()) + "\n\n"
        if model.table_head is not None:
            start += "\n".join(lines[model.table_head : model.table_head + 2]) + "\n"
        return start

    def _gap(self, row: IndexRow) -> str:
        """A blank line, if the rows around this one are kept apart by one."""
        if row.table_head is not None:
            return ""
        distances = [b.lines.start - a.lines.stop for a, b in pairwise(self._index.rows)]
        if distances and min(distances) == 1:
            return "\n"
        return ""

    def _below(self, line: int, text: str) -> Edit:
        offset = self._index.outline.offset(line)
        if self._index.text.endswith("\n", 0, offset):
            return Edit(offset, offset, f"{text}\n")
        return Edit(offset, offset, f"\n{text}")


def _unlinking(link: IndexLink) -> list[Edit]:
    """Only its label stays."""
    return [Edit(link.span.start, link.label.start, ""), Edit(link.label.end, link.span.end, "")]


def _by_name_parts(records: list[Record]) -> dict[str, Record]:
    """By slug and by id. Of several holders, the first counts."""
    found: dict[str, Record] = {}
    for record in records:
        found.setdefault(slug_of(record.stem), record)
        if record.name:
            found.setdefault(record.name.id, record)
    found.pop("", None)
    return found


def _renamed(dead: RecordLink, records: dict[str, Record]) -> Record | None:
    stem = split(dead.path).stem
    name = parse_name(stem)
    if slug_of(stem) in records or name is None:
        return records.get(slug_of(stem))
    return records.get(name.id)


def _order(record: Record) -> tuple[int, str]:
    return record.number or 0, record.stem


def _order_of_row(row: IndexRow) -> tuple[int, str]:
    if row.mention.record:
        return _order(row.mention.record)
    return 0, ""


def _is_newest_first(rows: list[IndexRow]) -> bool:
    falls = [_order_of_row(upper) > _order_of_row(lower) for upper, lower in pairwise(rows)]
    return sum(falls) > len(falls) / 2
