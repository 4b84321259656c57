"""Copies of STATE.md from before a repair."""

from remnic_ci.core.text.file import TextFile
from remnic_ci.project.opening import Project
from remnic_ci.repo.bookkeeping import keep_version, local_folder


def back_up(project: Project, path: str, file: TextFile) -> str:
    """Returns where the copy is."""
    backup = keep_version(local_folder(project.repository, "state-backups"), file.encode(path))
    project.plan.remarks.append(f"The file as it was is kept at {backup}.")
    return str(backup)
