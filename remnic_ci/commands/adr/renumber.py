"""`adr renumber`: give this branch's colliding records free numbers."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Annotated

from remnic_ci.commands.adr.saving import file_of
from remnic_ci.commands.common.citations import id_rewrite, respelled, save_all, updated_citations
from remnic_ci.commands.common.command import Command
from remnic_ci.commands.common.decisions import BaseBranch, renumbered_lines
from remnic_ci.core.errors import Refused
from remnic_ci.core.parameters import About
from remnic_ci.core.paths import is_within, join, name_of, parent, relative_to
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.file import Edit, TextFile, line_starts
from remnic_ci.core.text.phrases import plural
from remnic_ci.decisions.adr.compare.numbering import FreeNumbers, collisions, with_number
from remnic_ci.decisions.adr.names import EXTENSIONS, split
from remnic_ci.decisions.adr.read.model import Record
from remnic_ci.decisions.adr.write.edits import number_edits, renumbered_path
from remnic_ci.project.files import load, move, require_both_sides
from remnic_ci.project.opening import Invocation, Project, writing
from remnic_ci.repo.base import find_base
from remnic_ci.review.sides.comparing import change_since

OldOnesToo = Annotated[
    bool, About("Also renumber the duplicates that the base already had.", name="all")
]
# "  - 7", below a key such as `supersedes:`
_NUMBER_AS_LIST_ITEM = lazy_pattern(r"""\s*- *['"]?\d+['"]?\s*""")


def renumber_records(
    invocation: Invocation, base: BaseBranch, *, everything: OldOnesToo = False
) -> list[dict[str, str]]:
    """Give this branch's colliding records free numbers."""
    with writing(invocation, "adr") as project:
        change = change_since(project, find_base(project.repository, base))
        records, landed = change.head.records, change.landed_records
        for path in {record.path for record in records if not record.has_own_file}:
            require_both_sides(project, path)
        free = FreeNumbers(records, landed, list(change.records))
        from_base = set(change.records.values())
        by_path = {record.path: record for record in records}

        numbers: dict[Record, int] = {}
        citations = []
        left_alone = 0
        for record, keeper in collisions(records, change.records, landed):
            if record.number is None:
                continue
            if record in from_base and not everything:
                left_alone += 1
                continue
            numbers[record] = free.take(record.scope, record.prefix)
            # If both holders are old, or both are the branch's, a bare citation could mean either.
            ambiguous = record in from_base or (keeper not in from_base and keeper not in landed)
            citations.append(
                RecordCitations(record, keeper, numbers[record], by_path, ambiguous=ambiguous)
            )
        if left_alone:
            remark = f"The base already had {plural(left_alone, 'duplicate')}: add --all for those."
            project.plan.remarks.append(remark)

        files = with_new_numbers(project, numbers)
        rewrites = [cited.rewrite for cited in citations]
        files = updated_citations(project, change, rewrites, files)
        relink(project, [cited for cited in citations if cited.record in from_base], files)
        save_all(project, files)
        moves = []
        for record, number in numbers.items():
            path = renumbered_path(record, number)
            move_record(project, record, path)
            moves.append({"from": record.id, "id": with_number(record, number), "path": path})
        return moves


class RecordCitations:
    """The ways in which a line can cite a record whose number moves."""

    def __init__(
        self,
        record: Record,
        keeper: Record,
        number: int,
        records_by_path: Mapping[str, Record],
        *,
        ambiguous: bool,
    ) -> None:
        self.record = record
        self._keeper = keeper
        self._number = number
        self._records_by_path = records_by_path
        self._ambiguous = ambiguous
        self._new_stem = split(renumbered_path(record, number)).stem
        self._old_place = _last_two_names(record.path)
        self._new_place = _last_two_names(renumbered_path(record, number))
        self._rewrite_id = id_rewrite(record.prefix, record.number or 0, number)
        self._file_name = re.compile(rf"(?<![\w-]){re.escape(record.stem)}(?![\w-])")
        # "Supersedes 7"
        self._bare_number = re.compile(rf"((?<![\w./#-]))(0*{record.number})(?![\w/-]|\.\w)")
        # "[7. Use a queue]"
        self._link_label = re.compile(rf"(\[)(0*{record.number})(?=[.:\] ])")

    def names_the_file(self, text: str) -> bool:
        return self.record.stem != self._keeper.stem and bool(self._file_name.search(text))

    def rewrite(self, path: str, line: int, text: str) -> str:
        citing = self._records_by_path.get(path)
        names_differ = self.record.stem != self._keeper.stem
        names_the_file = self.names_the_file(text)
        if not names_the_file:
            in_another_log = citing is not None and citing.scope != self.record.scope
            names_the_keeper = names_differ and self._keeper.stem in text
            if self._ambiguous or in_another_log or names_the_keeper:
                return text
        if self.record.own_folder:
            text = text.replace(self._old_place, self._new_place)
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


def _last_two_names(path: str) -> str:
    return join(name_of(parent(path)), name_of(path))


def with_new_numbers(project: Project, numbers: Mapping[Record, int]) -> dict[str, TextFile]:
    edits: dict[str, list[Edit]] = defaultdict(list)
    files = {}
    for record, number in numbers.items():
        files[record.path] = file_of(project, record)
        edits[record.path] += number_edits(record, number)
    return {path: file.edited(edits[path]) for path, file in files.items()}


def relink(project: Project, citations: list[RecordCitations], files: dict[str, TextFile]) -> None:
    """An old record may be linked from any document, and not only by this branch's lines."""
    if not citations:
        return
    for folder, names in project.snapshot.folders.items():
        for path in (join(folder, name) for name in names if name.lower().endswith(EXTENSIONS)):
            try:
                file = files.get(path) or load(project, path)
            except Refused:
                continue  # A binary or huge file links nothing.
            if file and (edits := list(_link_edits(path, file.text, citations))):
                files[path] = file.edited(edits)


def _link_edits(path: str, text: str, citations: list[RecordCitations]) -> Iterator[Edit]:
    citations = [cited for cited in citations if cited.names_the_file(text)]
    if not citations:
        return
    for number, (start, line) in enumerate(
        zip(line_starts(text), text.split("\n"), strict=True), 1
    ):
        new = line
        for cited in citations:
            if cited.names_the_file(new):
                new = cited.rewrite(path, number, new)
        if new != line:
            yield Edit(start, start + len(line), new)


def move_record(project: Project, record: Record, target: str) -> None:
    if record.is_folder_page:
        # It moves with its pictures.
        move(project, parent(record.path), parent(target))
        return
    move(project, record.path, target)
    if record.own_folder and name_of(record.own_folder) == record.stem:
        for folder, names in project.snapshot.folders.items():
            if is_within(folder, record.own_folder):
                new_folder = join(parent(target), relative_to(folder, record.own_folder))
                for name in set(names) - {name_of(record.path)}:
                    move(project, join(folder, name), join(new_folder, name))


RENUMBER = Command(renumber_records, renumbered_lines)
