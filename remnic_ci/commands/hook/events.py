"""What the hook says at each event; nothing is "no opinion". Every verdict is that of `check`."""

import hashlib
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from remnic_ci.commands.common.budget import DEFAULT_MAX_BYTES, clipped
from remnic_ci.commands.hook.writes import Write
from remnic_ci.core.text.escaping import printable
from remnic_ci.core.text.file import TextFile
from remnic_ci.project.opening import Invocation, Project
from remnic_ci.repo.base import Base, find_base
from remnic_ci.repo.bookkeeping import local_folder
from remnic_ci.repo.disk import read_file
from remnic_ci.repo.repository import Repository
from remnic_ci.repo.snapshot import Proposed
from remnic_ci.repo.writing import contents_of, write_output
from remnic_ci.report.model import ReportedFinding, fix_of, loosens_the_check
from remnic_ci.rules.catalogue import RULES

_SESSIONS_KEPT = 200
_BRIEFING = """\
remnic-ci guards this repository's decisions. `remnic-ci why PATH` lists those that govern a file, \
and `remnic-ci modules` maps the code."""
_DENIAL = "remnic-ci denied this write, since it would lose or rewrite what was decided:"
_INSTEAD = """
Keep each decision as it stands, and edit only the rest. To replace one, run \
`remnic-ci state supersede ID` for an entry or `remnic-ci adr supersede ID` for a record. \
`remnic-ci state add` appends an entry, and `remnic-ci state handoff` replaces the Handoff alone. \
Each has `--help`. In any other log, append the new decision below the old."""
_NEWS = "After this write, `remnic-ci check` reports:"
_OBJECTION = "`remnic-ci check` fails on this session's work. Fix this, or tell the user why not:"


def briefing(
    invocation: Invocation, folders: Sequence[Path], session: str, *, continues: bool
) -> str:
    """It also notes the commit at which the session starts."""
    from remnic_ci.commands.brief import brief, brief_text

    texts = []
    room = DEFAULT_MAX_BYTES // len(folders)
    for there, repository in _repositories(invocation, folders):
        head, marker = repository.find("HEAD"), _marker(repository, session)
        if head and not (continues and marker.exists()):
            write_output(marker, head.encode())
            for old in sorted(marker.parent.iterdir(), key=os.path.getmtime)[:-_SESSIONS_KEPT]:
                old.unlink(missing_ok=True)
        # The module map would mean reading every source file.
        texts.append(brief_text(brief(there, with_modules=False), room).strip())
    return "".join(f"{_BRIEFING}\n\n{text}\n" for text in texts if text)


def denial(invocation: Invocation, writes: Sequence[Write], session: str) -> str:
    files = _as_they_would_be(writes)
    lost = []
    for there, repository in _repositories(invocation, files):
        base = _base_at(repository, "HEAD")
        if base is None:
            continue
        now = repository.working_tree(base.merge_base)
        proposed = Proposed(now, {path: files[file] for path, file in _within(repository, files)})
        project = Project(there, repository, proposed)
        found = [f for f in _errors(_losses(project, base)) if f["path"] in proposed.files]
        if found:
            # What is already lost is for the stop, or the write that mends half of it would fail.
            known = {_identity(old) for old in _losses(Project(there, repository, now), base)}
            found = [finding for finding in found if _identity(finding) not in known]
        lost += _without_repairs(project, found, session)
    return _text(_DENIAL, [_line(finding) for finding in lost], _INSTEAD)


def news(invocation: Invocation, writes: Sequence[Write], session: str) -> str:
    files = [write.moved_to or write.file for write in writes]
    found = []
    for there, repository in _repositories(invocation, files):
        base = _base_at(repository, "HEAD")
        project = Project(there, repository, repository.working_tree(base and base.merge_base))
        paths = dict(_within(repository, files))
        here = [finding for finding in _findings(project, base) if finding["path"] in paths]
        found += _without_repairs(project, here, session)
    return _text(_NEWS, [f"{_line(finding)} {fix_of(finding)}" for finding in found])


def objection(invocation: Invocation, folders: Sequence[Path], session: str) -> str:
    errors = []
    for there, repository in _repositories(invocation, folders):
        base = _start_of(repository, session) or _base_at(repository, "HEAD")
        project = Project(there, repository, repository.working_tree(base and base.merge_base))
        errors += _without_repairs(project, _errors(_findings(project, base)), session)
    return _text(_OBJECTION, [f"{_line(finding)} {fix_of(finding)}" for finding in errors])


def _findings(
    project: Project, base: Base | None, logs_only: bool = False
) -> list[ReportedFinding]:
    """The new errors and warnings that no waiver covers."""
    from remnic_ci.review.sides.comparing import change_to_check
    from remnic_ci.review.verdict import Policy, findings_of

    policy = Policy()
    if base:
        policy = Policy(base_name=base.name)
    found = findings_of(change_to_check(project, base), policy, logs_only)
    return [f for f in found if f["new"] and f["waiver"] is None and f["severity"] != "notice"]


def _errors(found: list[ReportedFinding]) -> list[ReportedFinding]:
    return [finding for finding in found if finding["severity"] == "error"]


def _is_a_loss(finding: ReportedFinding) -> bool:
    """Only a comparison with the base shows that something was taken away or rewritten."""
    return RULES[finding["rule"]].compares and not loosens_the_check(finding)


def _losses(project: Project, base: Base) -> list[ReportedFinding]:
    return list(filter(_is_a_loss, _findings(project, base, logs_only=True)))


def _identity(finding: ReportedFinding) -> tuple[str, str, str | None]:
    return finding["rule"], finding["path"], finding["decision"]


def _without_repairs(
    project: Project, found: list[ReportedFinding], session: str
) -> list[ReportedFinding]:
    """Damage may have been committed, and then putting the text back looks like a rewrite."""
    repository = project.repository
    if not any(map(_is_a_loss, found)):
        return found
    committed = Project(project.invocation, repository, "HEAD")
    mended = set()
    for base in {_start_of(repository, session), find_base(repository, None)}:
        if base and base.merge_base != committed.snapshot.commit:
            mended |= _damaged(committed, base) - _damaged(project, base)
    return [f for f in found if not (_is_a_loss(f) and (f["path"], f["decision"]) in mended)]


def _damaged(project: Project, base: Base) -> set[tuple[str, str | None]]:
    return {(f["path"], f["decision"]) for f in _losses(project, base)}


def _as_they_would_be(writes: Iterable[Write]) -> dict[Path, bytes | None]:
    files: dict[Path, bytes | None] = {}
    for file, result, moved_to in writes:
        content = files.get(file)
        if file not in files and file.is_file():
            content = read_file(file.parent, file.name)
        text = result(TextFile.decode_any(content or b"").text)
        files[file] = None
        if text is not None:
            files[moved_to or file] = text.encode(errors="replace")
    return files


def _repositories(
    invocation: Invocation, places: Iterable[Path]
) -> Iterator[tuple[Invocation, Repository]]:
    """Those that hold the places: a client may start the hook in another worktree."""
    for root in dict.fromkeys(filter(None, map(_root_of, places))):
        there = replace(invocation, folder=root)
        with there.repository() as repository:
            yield there, repository


def _root_of(place: Path) -> Path | None:
    place = place.resolve()
    return next((folder for folder in (place, *place.parents) if (folder / ".git").exists()), None)


def _within(repository: Repository, files: Iterable[Path]) -> Iterator[tuple[str, Path]]:
    for file in files:
        if _root_of(file) == repository.root:
            yield file.relative_to(repository.root).as_posix(), file


def _marker(repository: Repository, session: str) -> Path:
    name = hashlib.sha256(session.encode(errors="replace")).hexdigest()
    return local_folder(repository, "sessions") / name


def _start_of(repository: Repository, session: str) -> Base | None:
    noted = contents_of(_marker(repository, session)) or b""
    return _base_at(repository, noted.decode(errors="replace"))


def _base_at(repository: Repository, revision: str) -> Base | None:
    """None if it is no commit, or shares no history with the working tree."""
    tip, head = repository.find(revision), repository.find("HEAD")
    if tip and head and (shared := repository.merge_base(tip, head)):
        return Base(shared, shared, name=shared[:12])
    return None


def _line(finding: ReportedFinding) -> str:
    return "- {path}:{line}: {severity}: {message} [{rule}]".format_map(finding)


def _text(opening: str, lines: list[str], ending: str = "") -> str:
    if not lines:
        return ""
    return clipped("\n".join([opening, *map(printable, lines)]), DEFAULT_MAX_BYTES, ending)
