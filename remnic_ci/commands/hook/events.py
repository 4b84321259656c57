"""What the hook says at each event; nothing is "no opinion". Every verdict is that of `check`."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

from remnic_ci.commands.common.budget import DEFAULT_MAX_BYTES, clipped
from remnic_ci.commands.hook.session import Session
from remnic_ci.commands.hook.writes import Write
from remnic_ci.core.errors import RemnicError
from remnic_ci.core.text.escaping import printable
from remnic_ci.core.text.file import TextFile
from remnic_ci.project.opening import Invocation, Project
from remnic_ci.repo.base import Base
from remnic_ci.repo.disk import read_file
from remnic_ci.repo.repository import Repository
from remnic_ci.repo.snapshot import Proposed
from remnic_ci.report.model import ReportedFinding, fix_of, loosens_the_check
from remnic_ci.rules.catalogue import RULES

Findings = list[ReportedFinding]

_OF_NUMBERS = ("adr-removed", "adr-duplicate-id", "state-rewritten", "state-duplicate-id")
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
    """It also notes where the session starts."""
    from remnic_ci.commands.brief import brief, brief_text

    texts = []
    room = DEFAULT_MAX_BYTES // len(folders)
    for there, repository in _repositories(invocation, folders):
        noted = Session(repository, session)
        if not (continues and noted.start):
            noted.begin()
        # The module map would mean reading every source file.
        texts.append(brief_text(brief(there, with_modules=False), room).strip())
    return "\n\n".join([_BRIEFING, *texts]) if any(texts) else ""


def denial(invocation: Invocation, writes: Sequence[Write], session: str) -> str:
    files = _as_they_would_be(writes)
    lost = []
    for there, repository in _repositories(invocation, files):
        heads = repository.checked_out()
        now = _working_tree(there, repository, heads)
        written = {path: files[file] for path, file in _within(repository, files)}
        proposed = Project(there, repository, Proposed(now.snapshot, written))
        if found := _losses(_errors(_own(proposed, heads, session, logs_only=True))):
            # What is already lost is for the stop, or the write that mends half of it would fail.
            known = {(f["rule"], _subject(f)) for f in _own(now, heads, session, logs_only=True)}
            lost += [_line(f) for f in found if (f["rule"], _subject(f)) not in known]
    return _text(_DENIAL, lost, _INSTEAD)


def news(invocation: Invocation, writes: Sequence[Write], session: str) -> str:
    files = [write.moved_to or write.file for write in writes]
    found = []
    for there, repository in _repositories(invocation, files):
        heads, paths = repository.checked_out(), dict(_within(repository, files))
        own = _own(_working_tree(there, repository, heads), heads, session)
        found += [finding for finding in own if finding["path"] in paths]
    return _text(_NEWS, [f"{_line(finding)} {fix_of(finding)}" for finding in found])


def objection(invocation: Invocation, folders: Sequence[Path], session: str) -> str:
    errors = []
    for there, repository in _repositories(invocation, folders):
        bases = Session(repository, session).foundations()
        errors += _errors(_own(_working_tree(there, repository, bases), bases, session))
    return _text(_OBJECTION, [f"{_line(finding)} {fix_of(finding)}" for finding in errors])


def _working_tree(invocation: Invocation, repository: Repository, bases: list[str]) -> Project:
    return Project(invocation, repository, repository.working_tree(bases[0] if bases else None))


def _own(project: Project, bases: list[str], session: str, *, logs_only: bool = False) -> Findings:
    """What is new since any of the bases, unless it came with a commit that is not the agent's."""
    repository = project.repository
    start = Session(repository, session).start
    others = {*bases, start}
    # REBASE_HEAD may outlast its rebase.
    if repository.git_dir and any(repository.git_dir.glob("rebase-*")):
        others.add(repository.find("REBASE_HEAD"))
    find = partial(_findings, logs_only=logs_only, is_a_merge=len(bases) > 1)
    own: dict[str, ReportedFinding] = {}
    for base in bases or [""]:
        found = {finding["fingerprint"]: finding for finding in find(project, base)}
        for other in others - {base}:
            if found and other and (fork := repository.merge_base(base, other) or base) != other:
                for theirs in find(Project(project.invocation, repository, other), fork):
                    found.pop(theirs["fingerprint"], None)
        own |= found
    return _without_repairs(project, list(own.values()), start)


def _findings(project: Project, commit: str, logs_only: bool, is_a_merge: bool = False) -> Findings:
    """The errors and warnings that are new since a commit, and that no waiver covers."""
    from remnic_ci.review.severities import Policy, findings_of
    from remnic_ci.review.sides.comparing import change_to_check

    change = change_to_check(project, Base(commit, commit) if commit else None)
    policy = Policy(base_name=commit[:12] or "auto")
    if logs_only:
        found = findings_of(change, policy, "logs")
    elif change.edits_only_source:
        found = findings_of(change, policy, "code")
    else:
        found = findings_of(change, policy)
    if is_a_merge:
        # Both sides may have given out one number, and then one of them must yield it.
        pairs = [(old.id, new.id) for old, new in change.decisions.items() if old.id != new.id]
        yielded = set(chain(*pairs))
        found = [f for f in found if f["rule"] not in _OF_NUMBERS or f["decision"] not in yielded]
    return [f for f in found if f["new"] and f["waiver"] is None and f["severity"] != "notice"]


def _errors(found: Findings) -> Findings:
    return [finding for finding in found if finding["severity"] == "error"]


def _losses(found: Findings) -> Findings:
    """Only a comparison with the base shows that something was taken away or rewritten."""
    compared = (f for f in found if RULES[f["rule"]].compares and not loosens_the_check(f))
    return [finding for finding in compared if finding["rule"] != "decision-stale-ref"]


def _subject(finding: ReportedFinding) -> tuple[str, str | None]:
    return finding["path"], finding["decision"]


def _without_repairs(project: Project, found: Findings, start: str | None) -> Findings:
    """Damage may have been committed, and then putting the text back looks like a rewrite."""
    repository = project.repository
    if not _losses(found):
        return found
    head = repository.resolve("HEAD")
    committed = Project(project.invocation, repository, head)
    mended = set()
    for earlier in {start, repository.default_branch()}:
        if earlier and (fork := repository.merge_base(earlier, head)) and fork != head:
            mended |= _damaged(committed, fork) - _damaged(project, fork)
    repairs = [finding for finding in _losses(found) if _subject(finding) in mended]
    return [finding for finding in found if finding not in repairs]


def _damaged(project: Project, commit: str) -> set[tuple[str, str | None]]:
    return set(map(_subject, _losses(_findings(project, commit, logs_only=True))))


def _as_they_would_be(writes: Iterable[Write]) -> dict[Path, bytes | None]:
    files: dict[Path, bytes | None] = {}
    for file, result, moved_to in writes:
        # A write whose result is unknown must not hide the others of its patch.
        with suppress(RemnicError):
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


def _line(finding: ReportedFinding) -> str:
    return "- {path}:{line}: {severity}: {message} [{rule}]".format_map(finding)


def _text(opening: str, lines: list[str], ending: str = "") -> str:
    if not lines:
        return ""
    return clipped("\n".join([opening, *map(printable, lines)]), DEFAULT_MAX_BYTES, ending)
