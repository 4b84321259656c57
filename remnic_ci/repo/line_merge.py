"""Git's own merge of three versions of a file."""

import os
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from remnic_ci.core.errors import Refused, Unreadable
from remnic_ci.core.text.file import TextFile
from remnic_ci.core.text.three_way import Versions
from remnic_ci.repo.git import Git

# The numbers under which git's index holds the versions of a file in conflict.
INDEX_STAGES = Versions(base=1, ours=2, theirs=3)
_LABELS = ("-L", "ours", "-L", "base", "-L", "theirs")


class LineMerge(NamedTuple):
    # With conflict markers, unless it is clean. Git leaves a file that it calls binary as ours.
    content: bytes
    clean: bool


def merge_lines(git: Git, contents: Versions[bytes], *options: str) -> LineMerge:
    with tempfile.TemporaryDirectory() as folder:
        paths = Versions("base", "ours", "theirs").each(lambda name: Path(folder, name))
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content)
        base, ours, theirs = paths.each(str)
        clean = git.attempt("merge-file", *options, *_LABELS, ours, base, theirs) is not None
        return LineMerge(paths.ours.read_bytes(), clean)


def merge_any_encoding(git: Git, contents: Versions[bytes]) -> LineMerge:
    """Git takes UTF-16 for binary, and would leave our side alone, with no markers."""
    if not any(b"\0" in content for content in contents):
        return merge_lines(git, contents)
    try:
        files = contents.each(TextFile.decode)
        result = merge_lines(git, files.each(lambda file: file.text.encode()))
        return result._replace(content=files.ours.rewritten(result.content.decode()).encode(""))
    except (Unreadable, Refused):
        return merge_lines(git, contents)


def merge_texts(git: Git, texts: Versions[str], *options: str) -> str | None:
    """None if they conflict."""
    contents = texts.each(lambda text: text.encode("utf-8", "surrogatepass"))
    result = merge_lines(git, contents, *options)
    if not result.clean:
        return None
    return result.content.decode("utf-8", "surrogatepass")


def is_committed(git: Git, content: bytes, paths: Sequence[str]) -> bool:
    """Whether a commit has this content at one of the paths. A stash is dropped, so it is none."""
    blob = git.text("hash-object", "--no-filters", "--stdin", stdin=content)
    # Git names what it merges in the environment, and no ref need lead there.
    merging = [name.removeprefix("GITHEAD_") for name in os.environ if name.startswith("GITHEAD_")]
    tips = ("--ignore-missing", "--exclude=refs/stash", "--all", "ORIG_HEAD", *merging)
    search = ("-1", "--format=%H", "-m", "--full-history", "--no-renames", "--no-follow", "-s")
    return bool(git.attempt("log", *search, f"--find-object={blob}", *tips, "--", *paths))
