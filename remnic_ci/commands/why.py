"""`why`: the decisions that govern some files or folders."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, TypedDict
from unicodedata import normalize

from remnic_ci.commands.common.command import Command, lines
from remnic_ci.commands.common.decisions import both_logs, heading_of
from remnic_ci.core.errors import RemnicError
from remnic_ci.core.parameters import About
from remnic_ci.core.paths import ancestors, is_glob, join, leaves_repository
from remnic_ci.core.text.phrases import listed, quote
from remnic_ci.project.opening import Invocation, Project, reading
from remnic_ci.review.governing.file_links import FileLink, Via
from remnic_ci.review.governing.place_links import PlaceLinks
from remnic_ci.review.governing.unknown_references import Places
from remnic_ci.review.sides.references import FileIndex
from remnic_ci.review.sides.side import Side

# As in tax.py:12, tax.py:12:5, tax.py#L12-L20 and tax.py::test_rate.
_PLACE_IN_THE_FILE = re.compile(r"(?::\d|::|#)[^/]{0,300}$")
_MOST_OTHERS = 10


class Reason(TypedDict):
    id: str
    title: str
    path: str
    via: Via
    reason: str
    # Those of its rules that bind what was asked about.
    rules: list[str]
    line: int
    status: str
    states_status: bool
    # The files and folders that have this link.
    files: list[str]


def why(
    invocation: Invocation,
    paths: Annotated[
        Sequence[str],
        About(
            "Files or folders in the repository, as in src/pay/tax.py. They need not exist yet.",
            positional=True,
            metavar="PATH...",
        ),
    ],
) -> list[Reason]:
    """List the decisions and rules that govern files or folders.

    The paths need not exist yet.
    """
    with reading(invocation) as project:
        return reasons_for(project, both_logs(project), paths)


def reasons_for(project: Project, side: Side, paths: Sequence[str]) -> list[Reason]:
    """The strongest link first."""
    found = PlaceLinks(side, _places(project, side, paths))
    if others := [link.decision.id for link in found.others]:
        project.invocation.remark(f"Also cited, or naming it: {listed(others, _MOST_OTHERS)}.")
    return [_reason(link, found.rules_of(link.decision)) for link in found.links]


def _places(project: Project, side: Side, paths: Sequence[str]) -> set[str]:
    places: set[str] = set()
    known = Places(side)
    for written in paths:
        path = _as_the_repository_spells_it(side, _in_repository(project, written))
        if side.has(path):
            places.add(path)
        elif is_glob(path) and (matches := FileIndex(side.snapshot.paths()).matching(path)):
            places |= matches
        else:
            places.add(path)
            remark = f"{quote(path)} does not exist yet."
            nearest = known.nearest(path)
            if nearest and nearest not in ancestors(path):
                remark += f" The nearest path that does is {quote(nearest)}."
            project.invocation.remark(remark)
    return places


def _in_repository(project: Project, written: str) -> str:
    path = None
    if written.strip() and "\0" not in written:
        path = project.relative(Path(written.replace("\\", "/")))
    if path is None or leaves_repository(join("", path)):
        raise RemnicError(
            f"{quote(written)} is no path inside the repository. "
            f"Give a file or folder under {project.repository.root}, as in src/app.py."
        )
    return path


def _as_the_repository_spells_it(side: Side, path: str) -> str:
    """A path may be pasted with its line, or from a system that composes accents differently."""
    for candidate in (path, _PLACE_IN_THE_FILE.sub("", path)):
        for spelling in (candidate, normalize("NFC", candidate), normalize("NFD", candidate)):
            if side.has(spelling):
                return spelling
    return path


def _reason(link: FileLink, rules: list[str]) -> Reason:
    decision = link.decision
    return Reason(
        id=decision.id,
        title=decision.title,
        path=decision.path,
        via=link.via,
        reason=link.reason,
        rules=rules,
        line=decision.line,
        status=decision.status,
        states_status=decision.states_status,
        files=link.files,
    )


def why_text(reasons: list[Reason]) -> str:
    if not reasons:
        return "No decision is linked to this. `search` finds decisions by their subject."
    rows = []
    for reason in reasons:
        rows += heading_of(reason)
        rows.append(f"  {reason['via']}: {reason['reason']}")
        rows += [f"  enforce: {rule}" for rule in reason["rules"]]
    return lines(rows)


WHY = Command(why, why_text)
