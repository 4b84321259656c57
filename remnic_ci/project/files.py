"""Text files of the working tree, for the commands that edit them.

`save` and `move` only add to the project's plan. It is carried out when the `writing` block ends,
so a command that raises has written nothing:

    with writing(invocation, "adr") as project:
        file = load(project, path)
        save(project, path, file.edited([Edit(start, end, "accepted")]))
"""

from remnic_ci.core.errors import Refused, Unreadable
from remnic_ci.core.text.file import TextFile
from remnic_ci.project.guard import editable, readable_bytes, require_nothing_lost
from remnic_ci.project.opening import Project
from remnic_ci.project.plan import Contents, Values
from remnic_ci.repo.disk import read_file
from remnic_ci.repo.git_settings import local_setting
from remnic_ci.repo.line_merge import INDEX_STAGES
from remnic_ci.repo.writing import contents_of, inside


def load(project: Project, path: str) -> TextFile | None:
    """As last saved, else from disk, even if git ignores it. None if there is no such file."""
    path = project.plan.before_the_moves(path)
    if path in project.plan.files:
        return TextFile.decode(project.plan.files[path].after)
    root = project.repository.root
    try:
        if inside(root, path).exists():
            return editable(path, read_file(root, path))
    except Unreadable as error:
        raise unreadable(path, error) from None
    if path in project.snapshot:
        raise Refused(
            f"{path} is outside the sparse checkout. Add it: git sparse-checkout add FOLDER"
        )
    return None


def save(project: Project, path: str, file: TextFile, *, settles: bool = False) -> None:
    """Refuses if a word would be lost that no edit of `file` named.

    `settles` is for the merge of a conflict's two sides. Any other write waits for that.
    """
    if not settles:
        require_both_sides(project, path)
    if old := load(project, path):
        require_nothing_lost(path, old, file)
    save_generated(project, path, file)


def hides_a_side(project: Project, path: str) -> bool:
    """Whether the file is in a conflict, and holds nothing of what the other side added.

    Git writes no markers into a file that it takes for binary, as it does UTF-16.
    """
    repository = project.repository
    if repository.git_dir is None or not repository.file_at(f":3:{path}"):
        return False
    staged = INDEX_STAGES.each(lambda stage: repository.file_at(f":{stage}:{path}"))
    base, ours, theirs = (set(TextFile.decode_any(data).text.split("\n")) for data in staged)
    added = theirs - base - ours
    file = load(project, path)
    return bool(added) and file is not None and added.isdisjoint(file.text.split("\n"))


def require_both_sides(project: Project, path: str) -> None:
    if path not in project.plan.files and hides_a_side(project, path):
        raise Refused(
            f"{path} is in a merge conflict and holds only one side, so nothing was written. "
            f"`git show :3:{path}` has the other. Merge them, as `remnic-ci state renumber --base "
            "auto` does for STATE.md, then `git add` the file."
        )


def save_generated(project: Project, path: str, file: TextFile) -> None:
    """For a file that is meant to be replaced whole, such as the stored card."""
    after = readable_bytes(path, file)
    path = project.plan.before_the_moves(path)
    if path in project.plan.files:
        before = project.plan.files.pop(path).before
    else:
        before = contents_of(inside(project.repository.root, path))
    if after != before:
        project.plan.files[path] = Contents(before, after)


def move(project: Project, source: str, target: str) -> None:
    """Rename a file or a folder. From now on `load` and `save` know it by both names."""
    if source == target:
        return
    plan, root = project.plan, project.repository.root
    if not inside(root, source).exists():
        raise Refused(f"{source} is not on disk, so it cannot be moved. Check it out first.")
    if inside(root, target).exists() or target in plan.files or target in plan.moves.values():
        raise Refused(f"{target} already exists. Move {source} by hand.")
    plan.moves[source] = target


def set_git_setting(project: Project, key: str, value: str) -> None:
    """Set a key in this clone's git configuration."""
    before = local_setting(project.repository.git, key)
    project.plan.git_settings[key] = Values(before, value)


def unreadable(path: str, error: Unreadable) -> Refused:
    return Refused(
        f"{path}:{error.line}: this file cannot be read: {error.reason}. Correct it first."
    )
