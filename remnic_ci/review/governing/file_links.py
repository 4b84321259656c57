"""The links between decisions and files: declared, cited or mentioned."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from remnic_ci.codebase.model import Card
from remnic_ci.core.errors import Unreadable
from remnic_ci.core.paths import ancestors
from remnic_ci.core.text.phrases import listed
from remnic_ci.decisions.model import Decision
from remnic_ci.repo.snapshot import Snapshot
from remnic_ci.review.governing.citing import Citations
from remnic_ci.review.governing.mentions import Mentions
from remnic_ci.review.sides.decision_text import LogFiles
from remnic_ci.review.sides.references import FileIndex, PathRef
from remnic_ci.review.sides.side import Side

Via = Literal["reference", "rule", "dependency", "citation", "mention", "similar"]

_BEFORE_THE_FILES = {
    "reference": "its references cover",
    "rule": "its rules bind",
    "citation": "cited in",
    "mention": "its text names",
}
_MOST_FILES_NAMED = 3

# Not worth reading: nobody writes a comment in them.
_NOT_WRITTEN_BY_HAND = (
    ".png", ".jpg", ".jpeg", ".gif", ".webp", ".ico", ".svg", ".pdf", ".zip", ".gz", ".jar",
    ".woff", ".woff2", ".ttf", ".mp3", ".mp4", ".wasm", ".map", ".min.js", ".snap", ".lock",
)  # fmt: skip


class FileLink(NamedTuple):
    decision: Decision
    via: Via
    files: list[str]
    # For a link whose files do not explain it.
    explanation: str = ""

    @property
    def reason(self) -> str:
        files = listed([file or "." for file in self.files], _MOST_FILES_NAMED)
        return self.explanation or f"{_BEFORE_THE_FILES[self.via]} {files}"


def strongest(links: Iterable[FileLink]) -> list[FileLink]:
    """The first link of each decision."""
    first: dict[Decision, FileLink] = {}
    for link in links:
        first.setdefault(link.decision, link)
    return list(first.values())


class ReferredFiles:
    """Which of some files a declared reference covers, by path or by package."""

    def __init__(self, files: Collection[str], cards: Sequence[Card]) -> None:
        self._index = FileIndex(files)
        self._by_package = _by_package(files, cards)

    def by(self, ref: PathRef) -> set[str]:
        covered = self._index.matching(ref.path) | self._by_package.get(ref.path, set())
        return covered.difference(*map(self._index.matching, filter(None, ref.excluded)))


def may_cite(side: Side, paths: Iterable[str]) -> list[str]:
    logs = LogFiles(side)
    return sorted(
        path for path in paths if not path.endswith(_NOT_WRITTEN_BY_HAND) and path not in logs
    )


def texts_of(snapshot: Snapshot, paths: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each path with its text. A binary or huge file has none."""
    snapshot.prefetch(paths)
    for path in paths:
        try:
            text = snapshot.text(path)
        except Unreadable:
            continue
        if "\0" not in text:
            yield path, text


def citation_links(side: Side, texts: Iterable[tuple[str, str]]) -> list[FileLink]:
    """The most cited first."""
    citations = Citations(side.graph)
    times: Counter[Decision] = Counter()
    files = defaultdict(list)
    for path, text in texts:
        cited = citations.in_file(path, text)
        times.update(cited)
        for decision in cited:
            files[decision].append(path)
    return [FileLink(each, "citation", sorted(files[each])) for each, _ in times.most_common()]


def mention_links(side: Side, paths: Iterable[str]) -> list[FileLink]:
    logs = LogFiles(side)
    mentions = Mentions(side.snapshot, [path for path in paths if path not in logs])
    links = []
    for decision in side.graph.decisions:
        if decision.active and (files := mentions.by(decision)):
            links.append(FileLink(decision, "mention", sorted(files)))
    return sorted(links, key=lambda link: -len(link.files))


def _by_package(files: Collection[str], cards: Sequence[Card]) -> dict[str, set[str]]:
    """Package name -> the files that are in that package and in no deeper one."""
    names_by_folder: dict[str, set[str]] = defaultdict(set)
    for card in cards:
        for package in card.packages.values():
            names_by_folder[package.folder].add(package.name or "")
    found: dict[str, set[str]] = defaultdict(set)
    for file in files:
        for folder in ancestors(file):
            if folder in names_by_folder:
                for name in names_by_folder[folder]:
                    found[name].add(file)
                break
    return found
