"""`undo`: take back the writes of the last command."""

from typing import TypedDict

from remnic_ci.commands.common.command import Command, lines
from remnic_ci.core.errors import NotFound
from remnic_ci.project import journal
from remnic_ci.project.applying import take_back
from remnic_ci.project.opening import Invocation, writing


class Undone(TypedDict):
    # Files that have their old content again, and keys of git's configuration.
    restored: list[str]
    # Files that the command had created.
    removed: list[str]
    # Files and folders, by the old name that they have again.
    moved_back: list[str]
    # The folder that has copies of the files, from before the command and from before this.
    kept: str


def undo(invocation: Invocation) -> Undone:
    """Take back the last command's writes.

    Run it again for the command before. It refuses if one of the files has changed since.
    """
    with writing(invocation) as project:
        entry = journal.last_not_undone(project.repository)
        if entry is None:
            raise NotFound(
                f"There is no write to take back. The last {journal.MOST_KEPT} made in this "
                "working tree are kept; for older ones, ask git."
            )
        reversal = take_back(project.repository, entry)
        restored = [file.path for file in reversal.files if file.copy]
        restored += [f"git config {key}" for key in reversal.git_keys]
        return Undone(
            restored=restored,
            removed=[file.path for file in reversal.files if not file.copy],
            moved_back=list(reversal.moves),
            kept=str(entry.folder),
        )


def _undone_lines(undone: Undone) -> str:
    rows = [f"restored {name}" for name in undone["restored"]]
    rows += [f"removed {name}" for name in undone["removed"]]
    rows += [f"moved back {name}" for name in undone["moved_back"]]
    return lines(rows) or "The last command was interrupted before it wrote anything."


UNDO = Command(undo, _undone_lines)
