"""Which record an id means, and which folder a new one joins."""

from copy import copy
from pathlib import Path
from typing import Annotated

from remnic_ci.core.errors import NotFound, RemnicError
from remnic_ci.core.parameters import About
from remnic_ci.core.paths import ancestors, is_within, join
from remnic_ci.core.text.phrases import quote
from remnic_ci.decisions.adr.names import is_single_file_log
from remnic_ci.decisions.adr.read.discovery import named_folders
from remnic_ci.decisions.adr.read.model import Record
from remnic_ci.decisions.references import Reference
from remnic_ci.project.config.settings import ADR_DIRS
from remnic_ci.project.opening import Project
from remnic_ci.repo.snapshot import Listing
from remnic_ci.review.sides.side import Side

_NEW_LOG = "docs/adr"
RecordId = Annotated[str, About("The record's id, number or path.", positional=True)]
Log = Annotated[str | None, About("The log's folder, where there are several.", metavar="DIR")]


def find_record(project: Project, side: Side, wanted: str, folder: str | None) -> Record:
    path = _relative(project, wanted)
    found = [record for record in side.records if record.key in (path, wanted)]
    if not found:
        named = side.graph.resolver.candidates(Reference(wanted), None)
        found = [decision for decision in named if isinstance(decision, Record)]
    if folder is not None:
        within = _folder(project, folder)
        found = [record for record in found if is_within(record.path, within)]
        found = [record for record in found if record.scope == within] or found
    if not found:
        raise NotFound(f"There is no record {quote(wanted)}. See `remnic-ci adr list --all`.")
    if len(found) > 1:
        paths = ", ".join(record.key for record in found)
        raise RemnicError(
            f"{quote(wanted)} names several records: {paths}. Give its path, or --dir."
        )
    return found[0]


def folder_for_new_record(project: Project, side: Side, folder: str | None) -> str:
    """The log that is nearest to where the command runs, else the one nearest to the root."""
    if folder is not None:
        return _folder(project, folder)
    here = project.relative(Path()) or ""
    distances = {log: _distance(here, log) for log in _logs(project, side)}
    least = min(distances.values())
    nearest = sorted(log for log, distance in distances.items() if distance == least)
    if len(nearest) > 1:
        raise RemnicError(f"There are several logs: {', '.join(nearest)}. Choose one with --dir.")
    return nearest[0]


def side_including(project: Project, folder: str | None) -> Side:
    """The working tree's logs. A folder that is none of them is read as one, with a remark."""
    side = Side(project.snapshot, project.config)
    if folder is None:
        return side
    wanted = _folder(project, folder)
    if any(record.path == wanted for record in side.records):
        return side  # A single-file log.
    # Would a record in that folder be discovered? Ask a snapshot that has one.
    probe = copy(project.snapshot)
    probe.folders = {**probe.folders, wanted: {"0001-x.md": ""}}
    probe.listing = Listing(probe.folders, probe.submodules)
    if join(wanted, "0001-x.md") in Side(probe, project.config).record_files:
        return side
    project.invocation.remark(f"{wanted} is not checked until `adr.dirs` names it.")
    return Side(project.snapshot, project.config.replacing(ADR_DIRS, [wanted]))


def _logs(project: Project, side: Side) -> set[str]:
    has_files = any(record.has_own_file for record in side.records)
    if project.config[ADR_DIRS] and (has_files or not side.records):
        return set(project.config[ADR_DIRS])
    folders = {record.log for record in side.records if record.has_own_file}
    folders |= named_folders(project.snapshot)
    single_files = {record.path for record in side.records if not record.has_own_file}
    still_empty = {log for path, log in side.record_files.items() if not is_single_file_log(path)}
    return folders or single_files or still_empty or {_NEW_LOG}


def _distance(here: str, log: str) -> tuple[int, int]:
    """A log is nearer the more of its path it shares with `here`, then the shallower it is."""
    shared = next(folder for folder in (here, *ancestors(here)) if is_within(log, folder))
    return -len(shared), log.count("/")


def _relative(project: Project, written: str) -> str | None:
    if "\0" in written:
        return None
    return project.relative(Path(written))


def _folder(project: Project, written: str) -> str:
    folder = _relative(project, written)
    if folder is None or ".git" in folder.lower().split("/"):
        raise RemnicError(
            f"{quote(written)} is outside the repository's files. Name a folder in it."
        )
    return folder
