"""`adr renumber`: give this branch's colliding records free numbers."""

import re

from remnic_ci.adr.edits import renumbered
from remnic_ci.adr.matching import FreeNumbers, collisions, with_number
from remnic_ci.adr.model import Record
from remnic_ci.adr.names import split
from remnic_ci.core.errors import RemnicError, Unreadable
from remnic_ci.operations.citations import (
    Rewrite,
    id_rewrite,
    respelled,
    save_all,
    updated_citations,
)
from remnic_ci.project.files import load, unreadable
from remnic_ci.project.opening import Invocation, Project, writing
from remnic_ci.repo.base import find_base
from remnic_ci.repo.writing import inside
from remnic_ci.review.comparing import change_since


def renumber_records(invocation: Invocation, base: str) -> list[dict[str, str]]:
    with writing(invocation, "adr") as project:
        change = change_since(project, find_base(project.repository, base))
        records, landed = change.head.records, change.landed_records
        free, old = FreeNumbers(records, landed, list(change.records)), set(change.records.values())
        clashes = [
            (r, keeper) for r, keeper in collisions(records, change.records, landed) if r not in old
        ]
        by_path = {record.path: record for record in records}
        writes, rewrites, moves = {}, [], []
        for record, keeper in (clash for clash in clashes if clash[0].number is not None):
            file, number = load(project, record.path), free.take(record.scope, record.prefix)
            if record.broken or file is None:
                raise unreadable(record.path, record.broken or Unreadable("it is gone"))
            path, edits = renumbered(record, number)
            writes[record.path] = file.edited(edits)
            # If the branch made both holders, a bare citation could mean either.
            both_ours = keeper not in old and keeper not in landed
            rewrites.append(_rewrite(record, keeper, number, by_path, by_name_only=both_ours))
            moves.append(
                (record, {"from": record.id, "id": with_number(record, number), "path": path})
            )
        save_all(project, updated_citations(project, change, rewrites, writes))
        for record, move in moves:
            _move(project, record.path, move["path"])
        return [move for _, move in moves]


def _rewrite(
    record: Record, keeper: Record, number: int, records: dict[str, Record], *, by_name_only: bool
) -> Rewrite:
    stem, new_stem, other_stem = (
        split(p)[1] for p in (record.path, renumbered(record, number)[0], keeper.path)
    )
    by_id = id_rewrite(record.prefix, record.number or 0, number)
    by_name = re.compile(rf"(?<![\w-]){re.escape(stem)}(?![\w-])")
    bare = re.compile(rf"((?<![\w./#-]))(0*{record.number})(?![\w/-]|\.\w)")
    label = re.compile(rf"(\[)(0*{record.number})(?=[.:\] ])")

    def rewrite(path: str, line: int, text: str) -> str:
        citing, linked = records.get(path), stem != other_stem and bool(by_name.search(text))
        elsewhere = citing is not None and citing.scope != record.scope
        if not linked and (
            by_name_only or elsewhere or (other_stem != stem and other_stem in text)
        ):
            return text
        text = by_id(path, line, by_name.sub(lambda _: new_stem, text))
        states_a_link = (
            citing
            and citing.links
            and (
                any(link.line == line for link in citing.links)
                or re.fullmatch(r"\s*- *['\"]?\d+['\"]?\s*", text)
            )
        )
        numbers = bare if states_a_link and not linked else label if linked else None
        return numbers.sub(lambda found: respelled(found, number), text) if numbers else text

    return rewrite


def _move(project: Project, source: str, target: str) -> None:
    old, new = (inside(project.repository.root, path) for path in (source, target))
    # A record in a folder of its own moves with its pictures.
    old, new = (old, new) if old.parent == new.parent else (old.parent, new.parent)
    if old != new and new.exists():
        raise RemnicError(f"{target} already exists. Move {source} by hand.")
    old.rename(new)
