"""`card`: show it, store it, compare it and go back to a kept version."""

from pathlib import Path
from typing import Any

from remnic_ci.card.stored import lasting_lines, text_diff, without_summary
from remnic_ci.config.settings import CARD_FILE, CARD_LLM_SUMMARY
from remnic_ci.core.errors import NotFound, Refused, Unreadable
from remnic_ci.operations.summary import summarised
from remnic_ci.project.files import load, unreadable
from remnic_ci.project.opening import Invocation, Project, reading, writing
from remnic_ci.repo.base import find_base
from remnic_ci.repo.bookkeeping import keep_version, local_folder, versions
from remnic_ci.repo.writing import inside, write_durably
from remnic_ci.report.model import ReportedCard
from remnic_ci.review.comparing import change_since
from remnic_ci.review.convert import card_changes, card_of
from remnic_ci.review.side import Side
from remnic_ci.text.file import TextFile


def show(invocation: Invocation, head: str | None = None) -> ReportedCard:
    with reading(invocation, "card", head) as project:
        card = _current(project)
        card["text"] = summarised(project, card["text"])
        return card


def get(invocation: Invocation) -> dict[str, str]:
    with reading(invocation, "card") as project:
        return {"path": project.config[CARD_FILE], "text": _stored(project).text}


def check_fresh(invocation: Invocation) -> dict[str, Any]:
    with reading(invocation, "card") as project:
        path = project.config[CARD_FILE]
        if lasting_lines(_stored(project).text) != lasting_lines(_current(project)["text"]):
            raise Refused(f"{path} is stale. Run `remnic-ci card refresh`.")
        return {"path": path, "changed": False, "version": None}


def refresh(invocation: Invocation) -> dict[str, Any]:
    with writing(invocation, "card") as project:
        stored, card = load(project, project.config[CARD_FILE]), _current(project)["text"]
        # A model words its summary differently each time, which is no reason to write.
        summary_stands = project.config[CARD_LLM_SUMMARY] and stored and stored.text != card
        if stored and summary_stands and without_summary(stored.text) == card:
            return _store(project, stored)
        text = summarised(project, card)
        return _store(project, stored.rewritten(text) if stored else TextFile(text))


def diff(
    invocation: Invocation, base: str | None = None, version: int | None = None
) -> dict[str, Any]:
    with reading(invocation, "card") as project:
        if version is not None:
            kept = without_summary(TextFile.decode(_version(project, version).read_bytes()).text)
            text = text_diff(kept, _current(project)["text"], f"version {version}")
            return {"changes": [], "diff": text}
        change = change_since(project, find_base(project.repository, base))
        old, new = ((side or change.head).card_text.text for side in (change.base, change.head))
        return {"changes": card_changes(change), "diff": text_diff(old, new)}


def history(invocation: Invocation) -> list[dict[str, int]]:
    with reading(invocation, "card") as project:
        kept = versions(local_folder(project.repository, "cards"))
        return [{"version": number, "bytes": path.stat().st_size} for number, path in kept.items()]


def revert(invocation: Invocation, version: int) -> dict[str, Any]:
    with writing(invocation, "card") as project:
        return _store(project, TextFile.decode(_version(project, version).read_bytes()))


def _current(project: Project) -> ReportedCard:
    card = card_of(Side(project.snapshot, project.config))
    assert card, "the caller has asked the gate"
    return card


def _stored(project: Project) -> TextFile:
    path = project.config[CARD_FILE]
    try:
        # The snapshot also has what a sparse checkout leaves out.
        stored = (
            TextFile.decode(project.snapshot.read(path))
            if path in project.snapshot
            else load(project, path)
        )
    except Unreadable as error:
        raise unreadable(path, error) from None
    if stored is None:
        raise NotFound(f"There is no stored card at {path}. Run `remnic-ci card refresh`.")
    return stored


def _version(project: Project, number: int) -> Path:
    kept = versions(local_folder(project.repository, "cards"))
    if number not in kept:
        raise NotFound(f"No version {number} of the card is kept. See `remnic-ci card history`.")
    return kept[number]


def _store(project: Project, card: TextFile) -> dict[str, Any]:
    """`version` in the result is the number under which the card that was there is kept."""
    path = project.config[CARD_FILE]
    target, content = inside(project.repository.root, path), card.encode(path)
    previous = target.read_bytes() if target.exists() else None
    if previous == content:
        return {"path": path, "changed": False, "version": None}
    kept = (
        None
        if previous is None
        else keep_version(local_folder(project.repository, "cards"), previous)
    )
    write_durably(target, content)
    return {"path": path, "changed": True, "version": int(kept.stem) if kept else None}
