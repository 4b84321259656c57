"""The commit at which someone last asked what had changed."""

import hashlib
import re
from pathlib import Path

from remnic_ci.repo.bookkeeping import local_folder
from remnic_ci.repo.repository import Repository
from remnic_ci.repo.writing import write_durably


def read_marker(repository: Repository, key: str) -> str | None:
    """None if it is absent or damaged."""
    try:
        commit = _path(repository, key).read_bytes().decode(errors="replace").strip()
    except OSError:
        return None
    return commit if re.fullmatch("[0-9a-f]{40}|[0-9a-f]{64}", commit) else None


def move_marker(repository: Repository, key: str, commit: str) -> None:
    write_durably(_path(repository, key), f"{commit}\n".encode())


def _path(repository: Repository, key: str) -> Path:
    name = hashlib.sha256(key.encode("utf-8", "surrogatepass")).hexdigest()[:16]
    return local_folder(repository, "delta") / name
