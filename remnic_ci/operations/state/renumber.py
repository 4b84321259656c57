"""`state renumber`: give this branch's colliding entries free numbers, even in a conflict."""

from dataclasses import replace
from typing import NamedTuple

from remnic_ci.operations.citations import (
    Rewrite,
    cited_anew,
    id_rewrite,
    save_all,
    updated_citations,
)
from remnic_ci.operations.state.backups import back_up
from remnic_ci.operations.state.entries import OpenState
from remnic_ci.operations.state.merge import merged_file
from remnic_ci.project.opening import Invocation, writing
from remnic_ci.repo.base import find_base
from remnic_ci.review.change import Change
from remnic_ci.review.comparing import change_since
from remnic_ci.review.side import Side
from remnic_ci.state.edits import renumbering
from remnic_ci.state.entries import id_at
from remnic_ci.state.matching import pair_up
from remnic_ci.state.model import StateFile
from remnic_ci.state.numbering import collisions, free_ids
from remnic_ci.state.parser import parse_state
from remnic_ci.text.file import TextFile
from remnic_ci.text.three_way import Versions

# With the keys `from`, `id` and `path`.
Move = dict[str, str]
# The numbers under which git's index holds the versions of a file in conflict.
_INDEX_STAGES = Versions(base=1, ours=2, theirs=3)


class _Renumbered(NamedTuple):
    file: TextFile
    moves: list[Move]
    rewrites: list[Rewrite]


def renumber(invocation: Invocation, base: str) -> list[Move]:
    with writing(invocation, "state") as project:
        opened = OpenState(project)
        repository = project.repository
        change = change_since(project, find_base(repository, base))
        staged = _INDEX_STAGES.each(lambda stage: repository.file_at(f":{stage}:{opened.path}"))
        if opened.state.conflict_line and staged.ours and staged.theirs:
            return _settle_conflict(opened, change, staged.each(TextFile.decode))
        opened.require_sound()
        done = _renumbered(opened.file, opened.state, _state_of(change.base), _state_of(change.tip))
        if done.moves:
            files = updated_citations(project, change, done.rewrites, {opened.path: done.file})
            save_all(project, files)
        return done.moves


def _settle_conflict(opened: OpenState, change: Change, files: Versions[TextFile]) -> list[Move]:
    """Renumber the branch's side of the conflict, and merge again."""
    project, path = opened.project, opened.path
    tip = _state_of(change.tip)
    states = files.each(lambda file: parse_state(path, file.text))
    # In a rebase, git calls the branch's side "theirs".
    branch_is_theirs = _count_not_landed(states.theirs, tip) > _count_not_landed(states.ours, tip)
    if branch_is_theirs:
        done = _renumbered(files.theirs, states.theirs, states.base, states.ours, tip)
        files = replace(files, theirs=_citing_anew(done, states.base))
    else:
        done = _renumbered(files.ours, states.ours, states.base, states.theirs, tip)
        files = replace(files, ours=_citing_anew(done, states.base))
    merged = merged_file(project.repository.git, files, prefer_theirs=branch_is_theirs)

    back_up(project, path, opened.file)
    updated = updated_citations(project, change, done.rewrites, {})
    updated[path] = opened.file.rewritten(merged.text)
    save_all(project, updated)
    project.invocation.remark(
        "The file was merged afresh from both sides; any edit made during the conflict is only "
        f"in the backup. Run `git add {path}`."
    )
    return done.moves


def _state_of(side: Side | None) -> StateFile | None:
    if side is None:
        return None
    return side.state


def _count_not_landed(state: StateFile, tip: StateFile | None) -> int:
    if tip is None:
        return len(state.entries)
    landed = {entry.text.rstrip() for entry in tip.entries}
    return sum(entry.text.rstrip() not in landed for entry in state.entries)


def _citing_anew(done: _Renumbered, base: StateFile) -> TextFile:
    return done.file.rewritten(cited_anew(base.text, done.file.text, base.path, done.rewrites))


def _renumbered(
    file: TextFile,
    state: StateFile,
    base: StateFile | None,
    tip: StateFile | None,
    *others: StateFile | None,
) -> _Renumbered:
    """The numbers that `others` use are avoided too."""
    added = set(state.entries)
    if base:
        added -= set(pair_up(base.entries, state.entries).values())
    free = free_ids(state, base, tip, *others)
    edits, moves, rewrites = [], [], []
    for entry, keeper in collisions(state.entries, base, tip):
        if entry not in added:
            continue
        new_id = next(free)
        edits.append(renumbering(entry, new_id))
        moves.append({"from": entry.id, "id": new_id, "path": state.path})
        parsed = id_at(new_id, 0, len(new_id))
        # If the branch made both holders, a citation could mean either.
        if parsed and keeper not in added:
            _, old_number, _ = entry.slot
            _, new_number, _ = parsed.slot
            rewrites.append(id_rewrite(entry.prefix, old_number, new_number))
    return _Renumbered(file.edited(edits), moves, rewrites)
