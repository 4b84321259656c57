"""Text files of the working tree, for the commands that edit them."""

from remnic_ci.core.errors import Refused, RemnicError, Unreadable
from remnic_ci.project.opening import Project
from remnic_ci.repo.disk import read_file
from remnic_ci.repo.writing import inside, write_durably
from remnic_ci.text.file import TextFile


def load(project: Project, path: str) -> TextFile | None:
    """From disk, even if git ignores it. None if there is no such file."""
    root = project.repository.root
    try:
        if inside(root, path).exists():
            return TextFile.decode(read_file(root, path))
    except Unreadable as error:
        raise unreadable(path, error) from None
    if path in project.snapshot:
        raise Refused(
            f"{path} is outside the sparse checkout. Add it: git sparse-checkout add FOLDER"
        )
    return None


def save(project: Project, path: str, file: TextFile) -> None:
    write_durably(inside(project.repository.root, path), file.encode(path))


def save_generated(project: Project, path: str, file: TextFile) -> None:
    """For a file that is meant to be replaced whole, such as the stored card."""
    save(project, path, file)


def move(project: Project, source: str, target: str) -> None:
    """Rename a file or a folder."""
    if source == target:
        return
    old, new = (inside(project.repository.root, path) for path in (source, target))
    if new.exists():
        raise RemnicError(f"{target} already exists. Move {source} by hand.")
    old.rename(new)


def unreadable(path: str, error: Unreadable) -> Refused:
    return Refused(
        f"{path}:{error.line}: this file cannot be read: {error.reason}. Correct it first."
    )
