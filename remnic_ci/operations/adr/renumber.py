"""`adr renumber`: give this branch's colliding records free numbers."""

import re
from collections.abc import Mapping

from remnic_ci.adr.edits import number_edits, renumbered_path
from remnic_ci.adr.model import Record
from remnic_ci.adr.names import split
from remnic_ci.adr.numbering import FreeNumbers, collisions, with_number
from remnic_ci.core.errors import Unreadable
from remnic_ci.core.paths import parent
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.operations.citations import (
    Rewrite,
    id_rewrite,
    respelled,
    save_all,
    updated_citations,
)
from remnic_ci.project.files import load, move, unreadable
from remnic_ci.project.opening import Invocation, Project, writing
from remnic_ci.repo.base import find_base
from remnic_ci.review.comparing import change_since
from remnic_ci.text.file import TextFile

# "  - 7", below a key such as `supersedes:`
_NUMBER_AS_LIST_ITEM = lazy_pattern(r"""\s*- *['"]?\d+['"]?\s*""")


def renumber_records(invocation: Invocation, base: str) -> list[dict[str, str]]:
    with writing(invocation, "adr") as project:
        change = change_since(project, find_base(project.repository, base))
        records, landed = change.head.records, change.landed_records
        free = FreeNumbers(records, landed, list(change.records))
        from_base = set(change.records.values())
        by_path = {record.path: record for record in records}

        numbers: dict[Record, int] = {}
        rewrites: list[Rewrite] = []
        for record, keeper in collisions(records, change.records, landed):
            if record in from_base or record.number is None:
                continue
            numbers[record] = free.take(record.scope, record.prefix)
            # If the branch made both holders, a bare citation could mean either.
            ambiguous = keeper not in from_base and keeper not in landed
            rewrites.append(_Citations(record, keeper, numbers[record], by_path, ambiguous).rewrite)

        edited = {record.path: _edited(project, record, numbers[record]) for record in numbers}
        save_all(project, updated_citations(project, change, rewrites, edited))
        moves = []
        for record, number in numbers.items():
            path = renumbered_path(record, number)
            _move_record(project, record.path, path)
            moves.append({"from": record.id, "id": with_number(record, number), "path": path})
        return moves


class _Citations:
    """The ways in which a line can cite a record whose number moves."""

    def __init__(
        self,
        record: Record,
        keeper: Record,
        number: int,
        records_by_path: Mapping[str, Record],
        ambiguous: bool,
    ) -> None:
        self._record = record
        self._keeper = keeper
        self._number = number
        self._records_by_path = records_by_path
        self._ambiguous = ambiguous
        self._new_stem = split(renumbered_path(record, number)).stem
        self._rewrite_id = id_rewrite(record.prefix, record.number or 0, number)
        self._file_name = re.compile(rf"(?<![\w-]){re.escape(record.stem)}(?![\w-])")
        # "Supersedes 7"
        self._bare_number = re.compile(rf"((?<![\w./#-]))(0*{record.number})(?![\w/-]|\.\w)")
        # "[7. Use a queue]"
        self._link_label = re.compile(rf"(\[)(0*{record.number})(?=[.:\] ])")

    def rewrite(self, path: str, line: int, text: str) -> str:
        citing = self._records_by_path.get(path)
        names_differ = self._record.stem != self._keeper.stem
        names_the_file = names_differ and self._file_name.search(text)
        if not names_the_file:
            in_another_log = citing is not None and citing.scope != self._record.scope
            names_the_keeper = names_differ and self._keeper.stem in text
            if self._ambiguous or in_another_log or names_the_keeper:
                return text
        text = self._file_name.sub(lambda _: self._new_stem, text)
        text = self._rewrite_id(path, line, text)
        if names_the_file:
            return self._link_label.sub(self._respelled, text)
        if citing and _states_a_link(citing, line, text):
            return self._bare_number.sub(self._respelled, text)
        return text

    def _respelled(self, found: re.Match[str]) -> str:
        return respelled(found, self._number)


def _states_a_link(record: Record, line: int, text: str) -> bool:
    if record.links and _NUMBER_AS_LIST_ITEM.fullmatch(text):
        return True
    return any(link.line == line for link in record.links)


def _edited(project: Project, record: Record, number: int) -> TextFile:
    file = load(project, record.path)
    if record.broken or file is None:
        raise unreadable(record.path, record.broken or Unreadable("it is gone"))
    return file.edited(number_edits(record, number))


def _move_record(project: Project, source: str, target: str) -> None:
    if parent(source) == parent(target):
        move(project, source, target)
    else:
        # A record in a folder of its own moves with its pictures.
        move(project, parent(source), parent(target))
