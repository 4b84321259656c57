"""The files that a decision's text names, in code marks or as links."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cached_property
from urllib.parse import unquote

from remnic_ci.core.paths import join, name_of, parent
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.model import Decision
from remnic_ci.repo.snapshot import Snapshot
from remnic_ci.review.sides.decision_text import text_of

_CODE = lazy_pattern(r"`([^`\n]{1,300})`")
_LINK = lazy_pattern(
    r"""
    (?: \]\(<? | \]:\ + | link: )      # [text](target), [name]: target, AsciiDoc's link:target[]
    ( (?: [^\s()<>\[] | \([\w.-]{1,50}\) ){1,400} )
    """,
    re.VERBOSE,
)
# What may follow a file's name: `:12`, `::test_rate`, `#L12`, `?plain=1`.
_PLACE_IN_A_FILE = lazy_pattern(r"[:#?][^/]{0,300}$")
_HOSTED_FILE = lazy_pattern(r"/blob/[^/]+/(?P<path>[^/]+/.+)")
_PLAIN_WORD = lazy_pattern(r"[a-z_-]+")


class Mentions:
    """Which of some paths each decision names."""

    def __init__(self, snapshot: Snapshot, paths: Collection[str]) -> None:
        self._snapshot = snapshot
        self._paths = set(paths)
        self._names = {name_of(path) for path in paths}

    def by(self, decision: Decision) -> set[str]:
        text = text_of(decision)
        found = set(self._linked(text, parent(decision.path)))
        for span in _CODE.findall(text):
            # `build` is a command or a word more often than a file.
            if not _PLAIN_WORD.fullmatch(span):
                found.add(self._meant(_PLACE_IN_A_FILE.sub("", span), parent(decision.path)))
        return (found - {""}) & self._paths

    def _linked(self, text: str, folder: str) -> Iterator[str]:
        for target in _LINK.findall(text):
            target = unquote(_PLACE_IN_A_FILE.sub("", target))
            if "://" in target:
                # Only with a folder: any other repository has a README.md too.
                if hosted := _HOSTED_FILE.search(target):
                    yield hosted["path"]
            elif join(folder, target) in self._snapshot or target.startswith("."):
                yield join(folder, target)
            else:
                yield join("", target.lstrip("/"))

    def _meant(self, written: str, folder: str) -> str:
        """The path that it is, else the only one that it is the end of."""
        if written.startswith("../"):
            return join(folder, written)
        path = join("", written.lstrip("/"))
        if name_of(path) not in self._names:
            return ""
        if path in self._paths or path in self._snapshot:
            return path
        holders = [each for each in self._by_name[name_of(path)] if each.endswith(f"/{path}")]
        return holders[0] if len(holders) == 1 else ""

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for folder, names in self._snapshot.folders.items():
            for name in self._names.intersection(names):
                found[name].append(join(folder, name))
        return found
