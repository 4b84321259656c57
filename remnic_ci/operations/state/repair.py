"""The `state` commands that repair: restore, renumber and the merge driver."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from remnic_ci.core.errors import Refused, Unreadable
from remnic_ci.operations.citations import (
    Rewrite,
    cited_anew,
    id_rewrite,
    save_all,
    updated_citations,
)
from remnic_ci.operations.state.entries import OpenState
from remnic_ci.project.files import load, save, unreadable
from remnic_ci.project.opening import Invocation, Project, reading, writing
from remnic_ci.repo.base import find_base
from remnic_ci.repo.bookkeeping import keep_version, local_folder
from remnic_ci.repo.repository import Repository
from remnic_ci.repo.worktree import is_rebasing
from remnic_ci.repo.writing import write_output
from remnic_ci.review.change import Change
from remnic_ci.review.comparing import change_since
from remnic_ci.state.edits import renumbering
from remnic_ci.state.entries import id_at
from remnic_ci.state.matching import pair_up
from remnic_ci.state.merge import aligned
from remnic_ci.state.model import StateFile
from remnic_ci.state.numbering import collisions, free_ids
from remnic_ci.state.parser import parse_state
from remnic_ci.state.restore import Restoration
from remnic_ci.text.file import TextFile


def restore(invocation: Invocation, base: str) -> dict[str, Any]:
    with writing(invocation, "state") as project:
        change = change_since(project, find_base(project.repository, base))
        before, head = change.base, change.head
        if before is None or before.state is None:
            raise Refused(f"The merge base with `{base}` has no readable STATE.md to restore from.")
        path = head.state_path if head.state_path in head.snapshot else before.state_path
        file = load(project, path)
        if file is None or not file.text.strip():
            save(project, path, TextFile.decode(before.snapshot.read(before.state_path)))
            return {"path": path, "actions": ["Restored the whole file."], "backup": None}
        _require_repairable(path, file)
        tip = change.tip.state if change.tip else None
        repaired = Restoration(
            before.state, file, tip, lambda name: head.has(name) or before.has(name)
        )
        backup = _back_up(project, path, file) if repaired.done else None
        if repaired.done:
            save(project, path, repaired.file)
        return {"path": path, "actions": list(dict.fromkeys(repaired.done)), "backup": backup}


def renumber(invocation: Invocation, base: str) -> list[dict[str, str]]:
    with writing(invocation, "state") as project:
        opened = OpenState(project)
        change = change_since(project, find_base(project.repository, base))
        stages = [project.repository.file_at(f":{stage}:{opened.path}") for stage in (1, 2, 3)]
        if opened.state.conflict_line and all(stages[1:]):
            return _settle_conflict(opened, change, [TextFile.decode(stage) for stage in stages])
        opened.require_sound()
        older, tip = (side.state if side else None for side in (change.base, change.tip))
        file, moves, rewrites = _renumbered(opened.file, opened.state, older, tip)
        if moves:
            save_all(project, updated_citations(project, change, rewrites, {opened.path: file}))
        return moves


def merge(invocation: Invocation, base: Path, ours: Path, theirs: Path) -> None:
    """The merge driver. On a conflict, OURS gets conflict markers as git itself would leave."""
    with reading(invocation, "state") as project:
        repository = project.repository
        paths = [repository.cwd / path for path in (base, ours, theirs)]
        contents = [path.read_bytes() for path in paths]
        try:
            files = [TextFile.decode(content) for content in contents]
            merged = _merged(repository, files, prefer_theirs=is_rebasing(repository))
        except Unreadable as error:
            raise unreadable("STATE.md", error) from None
        except Refused:
            write_output(
                paths[1], files[1].rewritten(_with_markers(repository, files)).encode("STATE.md")
            )
            raise
        write_output(paths[1], merged.encode("STATE.md"))


def _settle_conflict(
    opened: OpenState, change: Change, stages: list[TextFile]
) -> list[dict[str, str]]:
    """Renumber the branch's side of the conflict, and merge again."""
    project, tip = opened.project, change.tip.state if change.tip else None
    states = [parse_state(opened.path, stage.text) for stage in stages]
    landed = {entry.text.rstrip() for entry in tip.entries} if tip else set()
    mine = max(
        (1, 2), key=lambda side: sum(e.text.rstrip() not in landed for e in states[side].entries)
    )
    file, moves, rewrites = _renumbered(
        stages[mine], states[mine], states[0], states[3 - mine], tip
    )
    stages[mine] = file.rewritten(cited_anew(stages[0].text, file.text, opened.path, rewrites))
    merged = _merged(project.repository, stages, prefer_theirs=mine == 2)
    _back_up(project, opened.path, opened.file)
    files = updated_citations(project, change, rewrites, {})
    save_all(project, files | {opened.path: opened.file.rewritten(merged.text)})
    project.invocation.remark(
        "The file was merged afresh from both sides; any edit made during the conflict is only "
        f"in the backup. Run `git add {opened.path}`."
    )
    return moves


def _renumbered(
    file: TextFile,
    state: StateFile,
    base: StateFile | None,
    tip: StateFile | None,
    *others: StateFile | None,
) -> tuple[TextFile, list[dict[str, str]], list[Rewrite]]:
    old = set(pair_up(base.entries, state.entries).values()) if base else set()
    ours = set(state.entries) - old
    edits, moves, rewrites = [], [], []
    free = free_ids(state, base, tip, *others)
    for entry, keeper in collisions(state.entries, base, tip):
        if entry in ours:
            new_id = next(free)
            edits.append(renumbering(entry, new_id))
            moves.append({"from": entry.id, "id": new_id, "path": state.path})
            # If the branch made both holders, a citation could mean either.
            if keeper not in ours and (number := id_at(new_id, 0, len(new_id))):
                rewrites.append(id_rewrite(entry.prefix, entry.slot[1], number.slot[1]))
    return file.edited(edits), moves, rewrites


def _merged(repository: Repository, files: Sequence[TextFile], *, prefer_theirs: bool) -> TextFile:
    base, ours, theirs = (parse_state("STATE.md", file.text) for file in files)
    texts = aligned(base, ours, theirs, prefer_theirs=prefer_theirs)
    text, clean = _merge_lines(repository, texts)
    if not clean:
        raise Refused("Both sides changed the same text outside the entries. Resolve it by hand.")
    return files[1].rewritten(text)


def _with_markers(repository: Repository, files: Sequence[TextFile]) -> str:
    text, clean = _merge_lines(repository, [file.text for file in files])
    # What merges line by line is still unclear, and must not look settled.
    return _merge_lines(repository, ["", files[1].text, files[2].text])[0] if clean else text


def _merge_lines(repository: Repository, texts: Sequence[str]) -> tuple[str, bool]:
    with tempfile.TemporaryDirectory() as folder:
        base, ours, theirs = (Path(folder, name) for name in ("base", "ours", "theirs"))
        for path, text in zip((base, ours, theirs), texts, strict=True):
            path.write_bytes(text.encode("utf-8", "surrogatepass"))
        labels = ("-L", "ours", "-L", "base", "-L", "theirs")
        clean = (
            repository.git.attempt("merge-file", *labels, str(ours), str(base), str(theirs))
            is not None
        )
        return ours.read_bytes().decode("utf-8", "surrogatepass"), clean


def _require_repairable(path: str, file: TextFile) -> None:
    try:
        state = parse_state(path, file.text)
    except Unreadable as error:
        raise unreadable(path, error) from None
    if line := state.conflict_line or state.unclosed_line:
        what = "conflict" if state.conflict_line else "unclosed comment or code block"
        raise Refused(f"{path}:{line}: settle this {what} first.")


def _back_up(project: Project, path: str, file: TextFile) -> str:
    backup = keep_version(local_folder(project.repository, "state-backups"), file.encode(path))
    project.invocation.remark(f"The file as it was is kept at {backup}.")
    return str(backup)
