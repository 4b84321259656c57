"""`why`: the decisions that govern some files or folders."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Annotated, TypedDict

from remnic_ci.core.errors import RemnicError
from remnic_ci.core.parameters import About
from remnic_ci.core.paths import ancestors, is_glob, join, leaves_repository, name_of
from remnic_ci.decisions.constraints import rules_of
from remnic_ci.decisions.model import Decision
from remnic_ci.operations.decisions import both_logs
from remnic_ci.project.opening import Invocation, Project, reading
from remnic_ci.review import file_links
from remnic_ci.review.enforcement.scope import rules_binding
from remnic_ci.review.file_links import FileLink, ReferredFiles, Via
from remnic_ci.review.references import FileIndex, path_refs
from remnic_ci.review.side import Side
from remnic_ci.review.unknown_references import Places
from remnic_ci.text.phrases import quote, shorten
from remnic_ci.text.search import search
from remnic_ci.text.search.model import Document

_MOST_NAMESAKES = 3
# `CffExporter`, `cff_exporter` and `CFFExporter` have the same two.
_WORD_OF_A_NAME = re.compile(r"[A-Z]{3,}(?![a-z])|[A-Za-z][a-z]{2,}")
_ANY_FILE = frozenset({"app", "index", "init", "lib", "main", "mod", "new", "src", "util", "utils"})


class Reason(TypedDict):
    id: str
    title: str
    path: str
    via: Via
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
    with reading(invocation) as project:
        return reasons_for(project, both_logs(project), paths)


def reasons_for(project: Project, side: Side, paths: Sequence[str]) -> list[Reason]:
    """The strongest link first."""
    places = _places(project, side, paths)
    files = _files_in(side, places)
    rules = _binding_rules(side, places)
    links = list(_references(side, places, files))
    links += [FileLink(decision, "rule", sorted(rules[decision].places)) for decision in rules]
    if side.graph.decisions:
        texts = file_links.texts_of(side.snapshot, file_links.may_cite(side, files))
        links += file_links.citation_links(side, texts)
        links += file_links.mention_links(side, places | files)
    if not links:
        _remark_on_namesakes(project, side, places)
    return [_reason(link, rules.get(link.decision)) for link in file_links.strongest(links)]


class _Binding:
    """Which of a decision's rules bind which of the places."""

    def __init__(self) -> None:
        self.rules: set[str] = set()
        self.places: set[str] = set()


def _places(project: Project, side: Side, paths: Sequence[str]) -> set[str]:
    places: set[str] = set()
    known = Places(side)
    for written in paths:
        path = _in_repository(project, written)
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


def _files_in(side: Side, places: set[str]) -> set[str]:
    files = {place for place in places if place in side.snapshot}
    for folder, names in side.snapshot.folders.items():
        if folder in places or not places.isdisjoint(ancestors(folder)):
            files.update(join(folder, name) for name in names)
    return files


def _references(side: Side, places: set[str], files: Collection[str]) -> Iterator[FileLink]:
    """The most exact first: a reference to the file itself says more than one to `src`."""
    declaring = [decision for decision in side.graph.decisions if decision.active and decision.refs]
    if not declaring:
        return
    referred = ReferredFiles(places.union(files), list(filter(None, [side.card])))
    links = []
    exactness: dict[Decision, int] = {}
    for decision in declaring:
        covered: set[str] = set()
        for ref in path_refs(decision):
            # A reference into a folder concerns it, even while it names no file.
            found = referred.by(ref) or places.intersection(ancestors(ref.path))
            if found:
                covered |= found
                exactness[decision] = max(exactness.get(decision, 0), ref.path.count("/"))
        if covered:
            links.append(FileLink(decision, "reference", sorted(covered & places or covered)))
    yield from sorted(links, key=lambda link: -exactness[link.decision])


def _binding_rules(side: Side, places: set[str]) -> dict[Decision, _Binding]:
    bindings: dict[Decision, _Binding] = defaultdict(_Binding)
    for place in sorted(places):
        for decision, rules in rules_binding(side, place).items():
            bindings[decision].rules.update(rules)
            bindings[decision].places.add(place)
    return bindings


def _remark_on_namesakes(project: Project, side: Side, places: set[str]) -> None:
    """A weak lead, for logs that nothing cites: CffExporter.java, and "Export to CFF"."""
    words = []
    for place in sorted(places):
        stem, _, _ = name_of(place).lstrip(".").partition(".")
        words += [word for word in _WORD_OF_A_NAME.findall(stem) if word.lower() not in _ANY_FILE]
    active = [decision for decision in side.graph.decisions if decision.active]
    titles = [Document(shorten(decision.title), "") for decision in active]
    for hit in search(titles, " ".join(words), _MOST_NAMESAKES):
        decision = active[hit.position]
        project.invocation.remark(
            f"Perhaps related, by name alone: {decision.id}, {shorten(decision.title)}"
        )


def _reason(link: FileLink, binding: _Binding | None) -> Reason:
    decision = link.decision
    rules = []
    if binding:
        rules = [rule for rule in rules_of(decision) if rule in binding.rules]
    return Reason(
        id=decision.id,
        title=decision.title,
        path=decision.path,
        via=link.via,
        rules=rules,
        line=decision.line,
        status=decision.status,
        states_status=decision.states_status,
        files=link.files,
    )
