"""Writes that leave every file whole: old or new, never half."""

import os
import stat
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from remnic_ci.core.errors import RemnicError
from remnic_ci.core.paths import ancestors, on_disk

LOCK_SECONDS = 60
# Under the lock one name is enough, and the next write clears what a killed one left.
_LOCKED_TEMPORARY = ".remnic-ci.tmp"
_LOCK_POLL_SECONDS = 0.01
# The pauses between tries at a file that another program has open: about 1.5 s in all.
_RETRY_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)


def inside(root: Path, path: str) -> Path:
    """Where a repository path is on disk, provided that no link leads there."""
    for part in (path, *ancestors(path)):
        if part and on_disk(root, part).is_symlink():
            raise RemnicError(
                f"{part} is a symbolic link, and links are never followed. "
                "Replace it with a real file or folder."
            )
    return on_disk(root, path)


def contents_of(file: Path) -> bytes | None:
    """None if there is no such file."""
    try:
        return file.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise _unwritable(file, error) from None


def write_durably(target: Path, data: bytes) -> None:
    """Replace a file that users care about. Hold the lock while calling this."""
    _replace(target, data, target.with_name(_LOCKED_TEMPORARY), sync=True)


def write_output(target: Path, data: bytes) -> None:
    """Replace a file that the next run would write again. A link is replaced, not followed."""
    unique_name = f".{target.name}.{os.urandom(4).hex()}"
    _replace(target, data, target.with_name(unique_name), sync=False)


def rename(source: Path, target: Path) -> None:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        _patiently(lambda: source.replace(target))
    except OSError as error:
        raise _unwritable(source, error) from None
    _sync_folder(target.parent)


def remove(file: Path) -> None:
    try:
        _patiently(file.unlink)
    except OSError as error:
        raise _unwritable(file, error) from None


@contextmanager
def locked(lock_file: Path) -> Iterator[None]:
    # It loads asyncio, which costs tens of milliseconds that only a writer should pay.
    from filelock import FileLock, Timeout

    try:
        lock_file.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(lock_file, timeout=LOCK_SECONDS)
        lock.acquire(poll_interval=_LOCK_POLL_SECONDS)
    except Timeout:
        raise RemnicError(
            f"Another remnic-ci has been writing for {LOCK_SECONDS} s. Try again once it ends."
        ) from None
    except OSError as error:
        raise _unwritable(lock_file, error) from None
    try:
        yield
    finally:
        lock.release()


def _replace(target: Path, data: bytes, temporary: Path, *, sync: bool) -> None:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        temporary.unlink(missing_ok=True)
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            if sync:
                os.fsync(file.fileno())
        if target.is_file() and not target.is_symlink():
            temporary.chmod(stat.S_IMODE(target.stat().st_mode))
        _patiently(lambda: temporary.replace(target))
        if sync:
            _sync_folder(target.parent)
    except OSError as error:
        raise _unwritable(target, error) from None
    finally:
        with suppress(OSError):
            temporary.unlink(missing_ok=True)


def _patiently(operation: Callable[[], object]) -> None:
    """Windows refuses to replace a file while an editor, indexer or scanner is reading it."""
    for pause in _RETRY_SECONDS:
        try:
            operation()
        except PermissionError:
            time.sleep(pause)
        else:
            return
    operation()


def _unwritable(target: Path, error: OSError) -> RemnicError:
    return RemnicError(
        f"{target} could not be written ({error.strerror}) and is unchanged. "
        "Check the folder's permissions and free space, and that no program holds the file open."
    )


def _sync_folder(folder: Path) -> None:
    # Windows and some file systems cannot sync a folder; the rename has happened anyway.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
