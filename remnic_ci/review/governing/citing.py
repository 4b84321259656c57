"""The decisions that a file cites, as in `# Whole cents, see ADR-0003`."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from remnic_ci.core.paths import ancestors, is_within, name_of
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.model import Decision
from remnic_ci.decisions.supersession import Supersession
from remnic_ci.review.sides.decision_text import DOCUMENTS

_ID = lazy_pattern(r"(?P<prefix>.*?)[-_ ]?(?P<number>\d{1,18})(?P<suffix>[a-z]?)")
_FILE_NAME_ENDING = lazy_pattern(r"(?i)(?:/(?:index|readme))?(?:\.(?:mdx?|adoc|rst|html))?[./]*$")
_IN_A_WEB_ADDRESS = lazy_pattern(r"://[^\s\"'<>()\[\]]*\Z")
_LONGEST_ADDRESS = 300
# People cite a record by these letters, whatever its file is called.
_ADR = "adr"
# A page or a site's menu that cites this many decisions, and most of them, is their index.
_LEAST_IN_AN_INDEX = 5
_MAY_BE_AN_INDEX = (*DOCUMENTS, ".yml", ".yaml", ".json")


class _Number(NamedTuple):
    """What makes ADR-7, ADR-007 and adr-0007 the same."""

    prefix: str
    number: int
    suffix: str = ""


class Citations:
    def __init__(self, graph: Supersession) -> None:
        self._graph = graph
        self._by_number: dict[_Number, list[Decision]] = defaultdict(list)
        self._by_file_name: dict[str, list[Decision]] = defaultdict(list)
        self._log_sizes = Counter(decision.log for decision in graph.decisions)
        self._standing: dict[Decision, list[Decision]] = {}
        prefixes, folders = {"ADR", "adr"}, set()
        for decision in graph.decisions:
            if found := _ID.fullmatch(decision.id):
                prefix = found["prefix"] or "ADR"
                prefixes.add(prefix)
                number = _Number(prefix.lower(), int(found["number"]), found["suffix"])
                self._by_number[number].append(decision)
            if decision.source == "adr":
                folders.add(name_of(decision.log))
                self._by_file_name[_bare_name(decision.path)].append(decision)
        self._by_id = _id_pattern(prefixes)
        self._by_path = _path_pattern(folders - {""})

    def in_file(self, path: str, text: str) -> Counter[Decision]:
        """How often each is cited. A citation of a retired one counts for what stands now."""
        cited: Counter[Decision] = Counter()
        for holders in (*self._ids_in(text), *self._paths_in(text)):
            cited.update(_nearest(holders, path))
        if self._is_index(path, list(cited)):
            return Counter()
        active: Counter[Decision] = Counter()
        for decision, times in cited.items():
            for standing in self._standing_for(decision):
                active[standing] += times
        return active

    def _ids_in(self, text: str) -> Iterator[list[Decision]]:
        for found in self._by_id.finditer(text):
            before = text[max(0, found.start() - _LONGEST_ADDRESS) : found.start()]
            # An id in a web address is most often another project's.
            if before[-1:].isalnum() or _IN_A_WEB_ADDRESS.search(before):
                continue
            prefix = found["prefix"].lower()
            # "AD 79" is a year, but "ADR 79" can only be a record.
            if prefix != _ADR and found["gap"] != "-" and not found["number"].startswith("0"):
                continue
            yield self._by_number.get(_Number(prefix, int(found["number"]), found["suffix"]), [])
            for number in found["more"].split("/")[1:]:
                yield self._by_number.get(_Number(prefix, int(number)), [])

    def _paths_in(self, text: str) -> Iterator[list[Decision]]:
        for found in self._by_path.finditer(text):
            yield self._by_file_name.get(_bare_name(found["rest"]), [])

    def _is_index(self, path: str, cited: Sequence[Decision]) -> bool:
        if not path.endswith(_MAY_BE_AN_INDEX):
            return False
        for log, count in Counter(decision.log for decision in cited).items():
            if count >= _LEAST_IN_AN_INDEX and count > self._log_sizes[log] / 2:
                return True
        return False

    def _standing_for(self, decision: Decision) -> list[Decision]:
        if decision.active:
            return [decision]
        if decision not in self._standing:
            self._standing[decision] = self._graph.standing_for(decision)
        return self._standing[decision]


def _id_pattern(prefixes: set[str]) -> re.Pattern[str]:
    """It starts with plain letters, and not with `\\b`, which would be ten times slower."""
    return re.compile(
        rf"""
        (?P<prefix> {_any_of(prefixes)} )
        (?P<gap> [-_(\#\u2010\u2011\u2013] | \ \#? | )      # ADR-7, @ADR(7), ADR #7, ADR7
        (?P<number> [0-9]{{1,18}} ) (?P<suffix> [a-z]? )
        (?P<more> (?: /[0-9]{{1,18}} ){{0,20}} )            # ADR-019/020
        (?! [^\W_] )
        """,
        re.VERBOSE,
    )


def _path_pattern(folders: set[str]) -> re.Pattern[str]:
    """A record's path from its log's folder on, as in `decisions/0007-changelog.md`."""
    return re.compile(rf"(?:{_any_of(folders)})/(?P<rest>[\w./-]{{1,300}})")


def _any_of(words: set[str]) -> str:
    if not words:
        return "(?!)"
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


def _bare_name(path: str) -> str:
    """`0007-x` for `adr/0007-x.md` and `adr/0007-x/index.md`."""
    return name_of(_FILE_NAME_ENDING.sub("", path)).lower()


def _nearest(holders: list[Decision], path: str) -> list[Decision]:
    """Where several logs have an ADR-0001, a file means that of the log nearest to it."""
    if len(holders) < 2:
        return holders
    for folder in ancestors(path):
        near = [holder for holder in holders if is_within(holder.path, folder)]
        if near:
            holders = near
            break
    shallowest = min(holder.log.count("/") for holder in holders)
    return [holder for holder in holders if holder.log.count("/") == shallowest]
