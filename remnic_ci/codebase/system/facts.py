"""Comparing what the changed files declare on each side."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import NamedTuple

from remnic_ci.core.errors import Unreadable
from remnic_ci.repo.snapshot import FileChange, Snapshot
from remnic_ci.report.model import SystemChange


class Fact(NamedTuple):
    """An operation, a workload, an image. One with no subject gets no row."""

    # What it is known by on both sides.
    key: Hashable
    subject: str
    detail: str = ""
    # It has changed if this has, and is known on both sides.
    value: Hashable = None


class Reader(NamedTuple):
    kind: str
    # A pattern for a file's name.
    files: str
    # Raises Unreadable.
    read: Callable[[Snapshot, str], Iterable[Fact]]
    # What the text of one side must hold, where the name alone does not tell.
    mark: str = ""


def row(kind: str, action: str, subject: str, path: str, detail: str = "") -> SystemChange:
    return SystemChange(kind=kind, action=action, subject=subject, path=path, detail=detail)


def as_table(value: object) -> dict[str, object]:
    if not isinstance(value, dict):
        raise Unreadable("a table of keys was expected")
    return value


def compare(
    reader: Reader, base: Snapshot, head: Snapshot, files: Iterable[FileChange]
) -> Iterator[SystemChange]:
    """What only moved between the files is no change, and what cannot be read is never gone."""
    come: list[tuple[Fact, str]] = []
    gone: list[tuple[Fact, str]] = []
    all_read = True
    for file in files:
        path = file.new or file.old or ""
        old, new = _facts(reader, base, file.old), _facts(reader, head, file.new)
        if old is None or new is None:
            all_read &= new is not None
            action = "changed" if file.old else "added"
            yield row(reader.kind, action, path, path, "could not be compared")
            continue
        for key, fact in new.items():
            if key not in old:
                come.append((fact, path))
            elif old[key].value != fact.value and None not in (old[key].value, fact.value):
                detail = " → ".join(filter(None, (old[key].detail, fact.detail)))
                yield row(reader.kind, "changed", fact.subject, path, detail)
        gone += [(fact, path) for key, fact in old.items() if key not in new]

    moved = {(f.key, f.value) for f, _ in come} & {(f.key, f.value) for f, _ in gone}
    for action, facts in (("added", come), ("removed", gone if all_read else [])):
        for fact, path in facts:
            if fact.subject and (fact.key, fact.value) not in moved:
                yield row(reader.kind, action, fact.subject, path, fact.detail)


def _facts(reader: Reader, snapshot: Snapshot, path: str | None) -> dict[Hashable, Fact] | None:
    if path is None:
        return {}
    try:
        return {fact.key: fact for fact in reader.read(snapshot, path)}
    except (Unreadable, RecursionError):
        return None
