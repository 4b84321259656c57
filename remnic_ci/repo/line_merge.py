"""Git's own merge of three versions of a file."""

import tempfile
from pathlib import Path
from typing import NamedTuple

from remnic_ci.repo.git import Git
from remnic_ci.text.three_way import Versions

_LABELS = ("-L", "ours", "-L", "base", "-L", "theirs")


class LineMerge(NamedTuple):
    # With conflict markers, unless it is clean.
    text: str
    clean: bool


def merge_lines(git: Git, texts: Versions[str]) -> LineMerge:
    with tempfile.TemporaryDirectory() as folder:
        paths = Versions("base", "ours", "theirs").each(lambda name: Path(folder, name))
        for path, text in zip(paths, texts, strict=True):
            path.write_bytes(text.encode("utf-8", "surrogatepass"))
        base, ours, theirs = paths.each(str)
        clean = git.attempt("merge-file", *_LABELS, ours, base, theirs) is not None
        return LineMerge(paths.ours.read_bytes().decode("utf-8", "surrogatepass"), clean)
