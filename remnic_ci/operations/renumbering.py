"""Giving this branch's colliding decisions free numbers, with the references that it added."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from remnic_ci.adr.edits import renumbered
from remnic_ci.adr.matching import FreeNumbers, collisions, with_number
from remnic_ci.adr.model import Record
from remnic_ci.adr.names import split
from remnic_ci.core.errors import Refused, RemnicError, Unreadable
from remnic_ci.core.text import TextFile
from remnic_ci.core.writing import inside
from remnic_ci.operations.base import find_base
from remnic_ci.operations.comparing import change_since
from remnic_ci.operations.files import load, save, unreadable
from remnic_ci.operations.project import Invocation, Project, writing
from remnic_ci.review.change import Change

# Given a file's path and one of its lines, the line with its references updated.
Rewrite = Callable[[str, str], str]


def renumber_records(invocation: Invocation, base: str) -> list[dict[str, str]]:
    with writing(invocation, "adr") as project:
        change = change_since(project, find_base(project.repository, base))
        records, landed = change.head.records, change.landed_records
        free, old = FreeNumbers(records, landed, list(change.records)), set(change.records.values())
        clashes = list(collisions(records, change.records, landed))
        moves = [
            (r, k, free.take(r.scope, r.prefix))
            for r, k in clashes
            if r not in old and r.number is not None
        ]
        writes, paths = {}, {}
        for record, _, number in moves:
            file = load(project, record.path)
            if record.broken or file is None:
                raise unreadable(record.path, record.broken or Unreadable("it is gone"))
            paths[record.path], edits = renumbered(record, number)
            writes[record.path] = file.edited(edits)
        scopes = {record.path: record.scope for record in records}
        rewrites = [_record_rewrite(*move, scopes) for move in moves]
        for path, file in updated_references(project, change, rewrites, writes).items():
            save(project, path, file)
        for source, target in paths.items():
            _move(project, source, target)
        return [{"from": r.id, "id": with_number(r, n), "path": paths[r.path]} for r, _, n in moves]


def updated_references(
    project: Project, change: Change, rewrites: Sequence[Rewrite], edited: dict[str, TextFile]
) -> dict[str, TextFile]:
    """The files that need writing: `edited`, and those whose added lines cite a moved number."""
    files = dict(edited)
    changed = {new: old for old, new in change.files if new and new in project.snapshot}
    for path in {**changed, **edited} if rewrites else ():
        try:
            file = files.get(path) or load(project, path)
        except Refused:
            continue  # Binary or huge, so it cites nothing.
        if file:
            text = with_references_updated(
                file.text, path, rewrites, _not_ours(change, changed.get(path), path)
            )
            files |= {path: file.rewritten(text)} if text != file.text else {}
    return files


def with_references_updated(
    text: str, path: str, rewrites: Sequence[Rewrite], not_ours: set[str]
) -> str:
    lines = text.split("\n")
    for rewrite in rewrites:
        lines = [line if line in not_ours else rewrite(path, line) for line in lines]
    return "\n".join(lines)


def id_rewrite(prefix: str, number: int, new_number: int) -> Rewrite:
    cited = re.compile(rf"(?i)(?<![\w-])({re.escape(prefix)}[-_ ]?)(0*{number})(?![^\W_]|\.\d)")
    return lambda _, line: cited.sub(lambda found: _respelled(found, new_number), line)


def _not_ours(change: Change, old_path: str | None, path: str) -> set[str]:
    """Lines that the base has, in which a number means the base's decision."""
    lines: set[str] = set()
    for side in filter(None, (change.base, change.tip)):
        for name in (name for name in {old_path, path} if name and name in side.snapshot):
            with suppress(Unreadable):
                lines.update(side.snapshot.text(name).split("\n"))
    return lines


def _record_rewrite(record: Record, keeper: Record, number: int, scopes: dict[str, str]) -> Rewrite:
    stem, new_stem, other_stem = (
        split(p)[1] for p in (record.path, renumbered(record, number)[0], keeper.path)
    )
    by_id = id_rewrite(record.prefix, record.number or 0, number)
    by_number = re.compile(
        rf"(?i)(\[|^super[sc]ede[\w-]*:[\w\s,\[\"']*?(?<![\w-]))"
        rf"(0*{record.number})(?=\. |[\]\"',]|\s*$)"
    )

    def rewrite(path: str, line: str) -> str:
        linked, own_log = stem in line, scopes.get(path) == record.scope
        if (other_stem in line and not linked) or (path in scopes and not own_log and not linked):
            return line
        line = by_id(
            path, re.sub(rf"(?<![\w-]){re.escape(stem)}(?![\w-])", lambda _: new_stem, line)
        )
        keyed = own_log and line.lower().startswith("super")
        return (
            by_number.sub(lambda found: _respelled(found, number), line)
            if linked or keyed
            else line
        )

    return rewrite


def _respelled(found: re.Match[str], number: int) -> str:
    return f"{found[1]}{number:0{len(found[2])}}"


def _move(project: Project, source: str, target: str) -> None:
    old, new = (inside(project.repository.root, path) for path in (source, target))
    # A record in a folder of its own moves with its pictures.
    old, new = (old, new) if old.parent == new.parent else (old.parent, new.parent)
    if old != new and new.exists():
        raise RemnicError(f"{target} already exists. Move {source} by hand.")
    old.rename(new)
