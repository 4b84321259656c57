"""`adr renumber`: give this branch's colliding records free numbers."""

from typing import Annotated

from remnic_ci.commands.adr.renumbering import (
    RecordCitations,
    move_record,
    relink,
    with_new_numbers,
)
from remnic_ci.commands.common.citations import save_all, updated_citations
from remnic_ci.core.parameters import About
from remnic_ci.core.text.phrases import plural
from remnic_ci.decisions.adr.compare.numbering import FreeNumbers, collisions, with_number
from remnic_ci.decisions.adr.read.model import Record
from remnic_ci.decisions.adr.write.edits import renumbered_path
from remnic_ci.project.opening import Invocation, writing
from remnic_ci.repo.base import find_base
from remnic_ci.review.sides.comparing import change_since

OldOnesToo = Annotated[
    bool, About("Also renumber the duplicates that the base already had.", name="all")
]


def renumber_records(
    invocation: Invocation, base: str, *, everything: OldOnesToo = False
) -> list[dict[str, str]]:
    with writing(invocation, "adr") as project:
        change = change_since(project, find_base(project.repository, base))
        records, landed = change.head.records, change.landed_records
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
