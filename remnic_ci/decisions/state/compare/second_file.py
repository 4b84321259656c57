"""A repository may have a STATE.md in both of the usual places."""

from dataclasses import replace

from remnic_ci.decisions.state.model import Entry, StateFile


def told_apart(second: StateFile, first: StateFile) -> StateFile:
    """The second file, with names that the first does not use."""
    taken = {entry.key for entry in (*first.entries, *first.outside)}

    def renamed(entry: Entry) -> Entry:
        if entry.key not in taken:
            return entry
        return replace(entry, key=f"{second.path} {entry.key}")

    return replace(
        second,
        entries=tuple(map(renamed, second.entries)),
        outside=tuple(map(renamed, second.outside)),
        owner=second.path,
    )
