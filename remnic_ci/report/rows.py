"""A report's changes as the rows of one table, those that matter most first."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from remnic_ci.core.paths import parent
from remnic_ci.core.text.phrases import listed, noun_for, quote
from remnic_ci.report.model import ModuleChange, Report, ReportedCard, ReportedChange, SystemChange
from remnic_ci.report.news import Rank, card_rank, module_ranks, system_rank

# In place of a line.
WHOLE_FILE = -1
LONGEST_PLACE = 40
_ACTIONS = ("removed", "added", "changed")
_MOST_PLACES = 3
_MOST_NEIGHBOURS = 4
_NAMES_IN_A_ROW = 6
_NAMES_IN_A_LONG_ROW = 20
_LONGEST_NAME = 200


class Row(NamedTuple):
    rank: Rank
    action: str
    # What it is about, in the singular: "table", "dependency".
    noun: str
    what: str
    where: str
    # If it is given, `where` is the plain path of a file to link to.
    line: int = 0

    @property
    def is_grave(self) -> bool:
        return self.rank is Rank.NEVER_FOLDED

    @property
    def sentence(self) -> str:
        place = f"{self.where}:{self.line}" if self.line > 0 else self.where
        return f"{self.action} {self.what}" + (place and f" in {place}")


def architecture_rows(report: Report) -> list[Row]:
    # A cycle's row names the import that closes it.
    closing = [each["modules"][:2] for each in report["module_changes"] if each["kind"] == "cycle"]
    modules = [each for each in report["module_changes"] if each["modules"] not in closing]
    rows = [
        *_system_rows(report["system_changes"]),
        *change_rows(report["changes"], report["card"]),
        *map(_module_row, modules, module_ranks(modules)),
    ]
    return sorted(rows, key=lambda row: row.rank)


def change_rows(changes: Sequence[ReportedChange], card: ReportedCard | None = None) -> list[Row]:
    """One row for the same change in many packages, or for many subjects in the same packages."""
    labels = _labels(changes, card)
    whole = {c["manifest"] for c in changes if c["kind"] == "package" and c["action"] != "changed"}
    folder = shared_folder([parent(manifest) for manifest in whole if manifest])
    packages_of: dict[tuple[Rank, str, str, str, str], list[str]] = defaultdict(list)
    for change in changes:
        subject = labels.get(change["target_manifest"] or "") or _code(subject_of(change))
        detail = " → ".join(filter(None, (change["before"], change["after"])))
        kind, rank = change["kind"], card_rank(change, change["manifest"] in whole)
        in_folder = kind == "package" and folder and change["manifest"] in whole
        if kind == "package":
            # The last of its quoted parts is its folder.
            subject = "`".join(detail.rsplit(f"`{folder}", 1)) if in_folder else detail
            detail = ""
        elif detail == "runtime":
            detail = ""  # The usual scope goes without saying.
        packages = packages_of[rank, change["action"], kind, detail, subject]
        if in_folder:
            packages.append(_code(folder))
        elif change["package"] and kind != "package":
            packages.append(labels.get(change["manifest"] or "") or _code(change["package"]))

    subjects_of: dict[tuple[Rank, str, str, str, str], list[str]] = defaultdict(list)
    for (rank, action, kind, detail, subject), packages in packages_of.items():
        subjects_of[rank, action, kind, detail, listed(packages, _MOST_PLACES)].append(subject)
    return [
        row
        for (rank, action, kind, detail, where), subjects in subjects_of.items()
        for row in _listing(Row(rank, action, kind.replace("-", " "), "", where), subjects, detail)
    ]


def subject_of(change: ReportedChange) -> str:
    """For an edge, only its target."""
    if change["kind"] == "edge":
        return change["subject"].removeprefix(f"{change['package']} -> ")
    return change["subject"]


def shared_folder(paths: Sequence[str]) -> str:
    """What several paths start with, up to a slash."""
    start = posixpath.commonprefix(list(paths))
    return start[: start.rfind("/") + 1] if len(set(paths)) > 1 else ""


def _labels(changes: Sequence[ReportedChange], card: ReportedCard | None) -> dict[str, str]:
    """By manifest: the place of each package whose name is missing, shared or a long address."""
    packages = card["packages"] if card else []
    names = {each["manifest"]: each["name"] for each in packages if not each["auxiliary"]}
    names |= {c["manifest"]: c["package"] for c in changes if c["manifest"]}
    holders = Counter(names.values())
    in_folder = Counter(map(parent, names))
    labels = {}
    for manifest, name in names.items():
        folder = parent(manifest)
        if name and (name == "." or holders[name] > 1 or manifest.endswith("go.mod")):
            is_alone = folder and in_folder[folder] == 1
            labels[manifest] = _code(f"{folder}/" if is_alone else manifest)
    return labels


def _listing(row: Row, subjects: Sequence[str], detail: str = "") -> Iterator[Row]:
    """A few of them in one row, and the others in rows that may be folded."""
    is_whole = row.is_grave or len(subjects) <= _NAMES_IN_A_ROW + 2  # Two are not worth a fold.
    size, start = _NAMES_IN_A_LONG_ROW if is_whole else _NAMES_IN_A_ROW, 0
    while start < len(subjects):
        noun = noun_for(len(subjects) - start, row.noun) + " to" * (row.noun == "edge")
        named = ", ".join(subjects[start : start + size])
        if not start and not row.is_grave:
            named = listed(subjects, size)
        yield row._replace(what=f"{noun} {named}" + f" ({detail})" * bool(detail))
        start, size = start + size, _NAMES_IN_A_LONG_ROW
        if not row.is_grave:
            row = row._replace(rank=max(row.rank, Rank.DETAIL))


def _system_rows(changes: Sequence[SystemChange]) -> Iterator[Row]:
    alike: dict[tuple[Rank, str, str, str], list[SystemChange]] = defaultdict(list)
    for change in sorted(changes, key=lambda change: _ACTIONS.index(change["action"])):
        extension = posixpath.splitext(change["path"])[1] if change["kind"] == "api" else ""
        alike[system_rank(change), change["action"], _noun(change), extension].append(change)
    for (rank, action, noun, _), group in alike.items():
        paths = list(dict.fromkeys(change["path"] for change in group))
        row = Row(rank, action, noun, "", _places(paths))
        # What was removed may have taken its file with it.
        if len(paths) == 1 and (action != "removed" or noun == "table"):
            row = row._replace(where=paths[0], line=WHOLE_FILE)
        if noun == "rule":
            yield row._replace(what="architecture rules")
        else:
            yield from _listing(row, list(dict.fromkeys(map(_described, group))))


def _noun(change: SystemChange) -> str:
    kind, path = change["kind"], change["path"]
    if kind == "schema":
        return "migration" if change["detail"] == "migration" else "table"
    if change["subject"] == path:
        return "rule" if kind == "guard" else "file"
    if kind == "deployment" and path.endswith(".tf"):
        return "resource"
    if kind == "deployment":
        return "workload" if path.endswith((".yaml", ".yml")) else "base image"
    return {"api": "operation", "upgrade": "major version"}.get(kind, kind)


def _described(change: SystemChange) -> str:
    subject, detail = _code(change["subject"]), change["detail"]
    if change["kind"] == "upgrade":
        return f"{subject} {detail}"
    if _noun(change) == "base image":
        return detail
    return subject if detail in ("", "migration") else f"{subject} ({detail})"


def _places(paths: Sequence[str]) -> str:
    """Long names would leave no room for what changed."""
    folder = shared_folder(paths)
    names = _without(folder, paths, _MOST_PLACES)
    if folder and len(names) > LONGEST_PLACE:
        return f"{len(paths)} files in {_code(folder)}"
    return f"{_code(folder)}: {names}" if folder else names


def _module_row(change: ModuleChange, rank: Rank) -> Row:
    action, kind = change["action"], change["kind"]
    folder = shared_folder([*change["modules"], *change["imports"], *change["imported_by"]])
    modules = " → ".join(_without(folder, [module], 1) for module in change["modules"])
    if kind == "module":
        what = f"module {modules}"
        for verb, others in (
            ("imports", change["imports"]),
            ("imported by", change["imported_by"]),
        ):
            if others:
                what += f"; {verb} {_without(folder, others, _MOST_NEIGHBOURS)}"
        return Row(rank, action, kind, what, _code(folder) if folder else "")
    what = f"cycle {modules}"
    if kind == "import":
        what = f"{'first' if action == 'added' else 'last'} import {modules}"
        what += ", which reverses their direction" * (action == "added" and rank is not Rank.MINOR)
    return Row(rank, action, kind, what, change["path"], change["line"])


def _without(folder: str, paths: Sequence[str], most: int) -> str:
    return listed([_code(path.removeprefix(folder)) for path in paths], most)


def _code(name: str) -> str:
    return quote(name, _LONGEST_NAME)
