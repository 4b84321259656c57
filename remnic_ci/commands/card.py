"""`card`: show it, store it, compare it and go back to a kept version."""

from pathlib import Path
from typing import Annotated, TypedDict

from remnic_ci.codebase.card.stored import is_fresh, text_diff, without_summary
from remnic_ci.commands.common.card_summary import summarised
from remnic_ci.commands.common.command import Command, lines
from remnic_ci.core.errors import NotFound, Refused, RemnicError, Unreadable
from remnic_ci.core.parameters import About
from remnic_ci.core.text.file import TextFile
from remnic_ci.project.config.settings import CARD_FILE, CARD_LLM_SUMMARY, CARD_MAX_BYTES
from remnic_ci.project.files import load, save_generated, unreadable
from remnic_ci.project.opening import Invocation, Project, reading, writing
from remnic_ci.repo.base import find_base
from remnic_ci.repo.bookkeeping import keep_version, local_folder, versions
from remnic_ci.repo.writing import inside
from remnic_ci.report.model import ReportedCard, ReportedChange
from remnic_ci.report.rows import change_rows
from remnic_ci.review.convert import card_changes, card_of
from remnic_ci.review.sides.comparing import change_since
from remnic_ci.review.sides.side import Side


class StoredCard(TypedDict):
    path: str
    text: str


class Storing(TypedDict):
    path: str
    changed: bool
    # The number under which the card that was there is kept.
    version: int | None


class CardDiff(TypedDict):
    changes: list[ReportedChange]
    diff: str


class KeptVersion(TypedDict):
    version: int
    bytes: int


def show(
    invocation: Invocation,
    head: Annotated[
        str | None, About("The commit to describe, in place of the working tree.", metavar="REV")
    ] = None,
) -> ReportedCard:
    """Build a card and print it."""
    with reading(invocation, "card", head) as project:
        card = _current(project)
        card["text"] = summarised(project, card["text"])
        return card


def get(invocation: Invocation) -> StoredCard:
    """Print the stored card."""
    with reading(invocation, "card") as project:
        return StoredCard(path=project.config[CARD_FILE], text=_stored(project).text)


def refresh(
    invocation: Invocation,
    *,
    check: Annotated[bool, About("Write nothing; fail if the card is absent or stale.")] = False,
) -> Storing:
    """Store a fresh card, keeping the old one as a version."""
    if check:
        return _require_fresh(invocation)
    with writing(invocation, "card") as project:
        stored = load(project, project.config[CARD_FILE])
        card = _current(project)["text"]
        if stored is None:
            return _store(project, TextFile(summarised(project, card)))
        # A model words its summary differently each time, which is no reason to write.
        only_adds_a_summary = stored.text != card and without_summary(stored.text) == card
        if project.config[CARD_LLM_SUMMARY] and only_adds_a_summary:
            return _store(project, stored)
        return _store(project, stored.rewritten(summarised(project, card)))


def diff(
    invocation: Invocation,
    base: Annotated[
        str | None, About("Compare with this, in place of the default branch.", metavar="REV")
    ] = None,
    version: Annotated[int | None, About("Compare with a kept version instead.")] = None,
) -> CardDiff:
    """Show how the card has changed."""
    if base and version is not None:
        raise RemnicError("Give --base or --version, not both.")
    with reading(invocation, "card") as project:
        if version is not None:
            kept = without_summary(_version(project, version).text)
            text = text_diff(kept, _current(project)["text"], f"version {version}")
            return CardDiff(changes=[], diff=text)
        change = change_since(project, find_base(project.repository, base))
        before = change.base or change.head
        text = text_diff(before.card_text.text, change.head.card_text.text)
        return CardDiff(changes=card_changes(change), diff=text)


def history(invocation: Invocation) -> list[KeptVersion]:
    """List the kept versions."""
    with reading(invocation, "card") as project:
        kept = versions(_versions_folder(project))
        return [KeptVersion(version=number, bytes=kept[number].stat().st_size) for number in kept]


def revert(
    invocation: Invocation,
    version: Annotated[int, About("The number of a kept version.", positional=True)],
) -> Storing:
    """Restore a kept version, keeping the current card first."""
    with writing(invocation, "card") as project:
        return _store(project, _version(project, version))


def _require_fresh(invocation: Invocation) -> Storing:
    with reading(invocation, "card") as project:
        path = project.config[CARD_FILE]
        card = Side(project.snapshot, project.config).card
        assert card, "the caller has asked the gate"
        if not is_fresh(_stored(project).text, card, project.config[CARD_MAX_BYTES]):
            raise Refused(f"{path} is stale. Run `remnic-ci card refresh`.")
        return Storing(path=path, changed=False, version=None)


def _current(project: Project) -> ReportedCard:
    card = card_of(Side(project.snapshot, project.config))
    assert card, "the caller has asked the gate"
    return card


def _stored(project: Project) -> TextFile:
    path = project.config[CARD_FILE]
    # The snapshot also has what a sparse checkout leaves out.
    if path in project.snapshot:
        try:
            return TextFile.decode(project.snapshot.read(path))
        except Unreadable as error:
            raise unreadable(path, error) from None
    ignored_by_git = load(project, path)
    if ignored_by_git is None:
        raise NotFound(f"There is no stored card at {path}. Run `remnic-ci card refresh`.")
    return ignored_by_git


def _versions_folder(project: Project) -> Path:
    return local_folder(project.repository, "cards")


def _version(project: Project, number: int) -> TextFile:
    kept = versions(_versions_folder(project))
    if number not in kept:
        raise NotFound(f"No version {number} of the card is kept. See `remnic-ci card history`.")
    return TextFile.decode(kept[number].read_bytes())


def _store(project: Project, card: TextFile) -> Storing:
    path = project.config[CARD_FILE]
    target = inside(project.repository.root, path)
    content = card.encode(path)
    version = None
    if target.exists():
        previous = target.read_bytes()
        if previous == content:
            return Storing(path=path, changed=False, version=None)
        version = int(keep_version(_versions_folder(project), previous).stem)
    save_generated(project, path, card)
    return Storing(path=path, changed=True, version=version)


def storing_line(storing: Storing) -> str:
    path, version = storing["path"], storing["version"]
    if not storing["changed"]:
        return f"{path} is up to date."
    if version:
        return f"Wrote {path}; the card that was there is version {version}."
    return f"Wrote {path}."


def diff_text(found: CardDiff) -> str:
    structure = lines(row.sentence for row in change_rows(found["changes"]))
    return "\n\n".join(filter(None, [structure, found["diff"]]))


def history_lines(versions: list[KeptVersion]) -> str:
    return lines(f"{kept['version']}  {kept['bytes']} bytes" for kept in versions)


SHOW = Command(show, lambda card: card["text"])
GET = Command(get, lambda card: card["text"])
REFRESH = Command(refresh, storing_line)
DIFF = Command(diff, diff_text)
HISTORY = Command(history, history_lines)
REVERT = Command(revert, storing_line)
