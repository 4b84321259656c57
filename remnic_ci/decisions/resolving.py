"""Which decision a reference means."""

import re
from collections import defaultdict
from collections.abc import Sequence
from urllib.parse import unquote

from remnic_ci.core.paths import is_within, join, name_of, parent
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.model import Decision
from remnic_ci.decisions.references import Reference

# "7", "adr 7", "api-0007-title"
_NUMBERED = lazy_pattern(
    r"(?:(?P<prefix>[a-z][a-z0-9_-]{0,60}?)[-_\s#]{0,4})?(?P<number>\d{1,18})(?![a-z\d])"
)
_GENERIC_PREFIXES = ("", "adr", "decision", "record")
_URL = lazy_pattern(r"[a-z][a-z0-9+.-]*://", re.IGNORECASE)
_ENDING = lazy_pattern(r"(?:/index|/readme)?\.(?:mdx?|adoc|rst|html)$", re.IGNORECASE)
_LOG_NAME = lazy_pattern(r"adr|decision", re.IGNORECASE)


def stem_of(path: str) -> str:
    """A record's name, with no folder or extension. `007-x/index.md` is `007-x`."""
    return name_of(_ENDING.sub("", path.rstrip("/"))).lower()


class Resolver:
    def __init__(self, decisions: Sequence[Decision]) -> None:
        self._by_path: dict[str, Decision] = {}
        self._by_name: dict[str, list[Decision]] = defaultdict(list)
        self._by_number: dict[int | None, list[Decision]] = defaultdict(list)
        # A repository may have hundreds of logs, each with a number 1.
        self._by_log_and_number: dict[tuple[str, int | None], list[Decision]] = defaultdict(list)
        self._prefixes = {*_GENERIC_PREFIXES, *(decision.prefix.lower() for decision in decisions)}
        for decision in decisions:
            names = {decision.id.lower()}
            if decision.key == decision.path:  # It has a file to itself.
                self._by_path[decision.path] = decision
                names.add(stem_of(decision.path))
            for name in names:
                self._by_name[name].append(decision)
            self._by_number[decision.number].append(decision)
            self._by_log_and_number[decision.log, decision.number].append(decision)

    def candidates(self, reference: Reference, asking: Decision | None) -> list[Decision]:
        """Every decision that fits best. Without `asking`, all logs are equally near."""
        label = _bare_label(reference)
        target = unquote(re.split("[#?]", reference.target)[0])
        folder = ""
        if asking:
            folder = parent(asking.path)
        path = join(folder, target or reference.label)
        if path in self._by_path:
            return [self._by_path[path]]
        if _URL.match(target) and asking and asking.source == "adr":
            return self._named(stem_of(target), asking)
        if asking and asking.source == "adr" and _leaves_the_log(target or label, asking):
            # A link that was left behind when the log moved still names the file.
            if _LOG_NAME.search(parent(target or label)):
                return self._named(stem_of(target or label), asking)
            return []
        for name in (stem_of(target), label, stem_of(label)):
            if named := self._named(name, asking):
                return named
        if _URL.match(target):
            return []
        return self._numbered(label, asking) or self._numbered(stem_of(target or label), asking)

    def looks_like_ours(self, reference: Reference) -> bool:
        """Whether a reference that fits nothing was meant for a decision, not a ticket or page."""
        if _URL.match(reference.target):
            return False
        for name in (_bare_label(reference), stem_of(reference.target)):
            found = _NUMBERED.match(name)
            if found and (found["prefix"] or "") in self._prefixes:
                return True
        return False

    def _named(self, name: str, asking: Decision | None) -> list[Decision]:
        if name.isdigit():
            return []
        return _nearest(self._by_name.get(name, []), asking)

    def _numbered(self, name: str, asking: Decision | None) -> list[Decision]:
        found = _NUMBERED.match(name)
        if not found:
            return []
        prefix = found["prefix"] or ""
        number = int(found["number"])
        holders = self._by_number.get(number, [])
        if prefix not in _GENERIC_PREFIXES:
            return _nearest(_with_prefix(holders, prefix), asking)
        if asking is None:
            return _with_prefix(holders, prefix) or holders
        if prefix == "adr" and asking.source != "adr":
            return _nearest(_with_prefix(holders, prefix), asking)
        # "ADR 7" is as bare as "7"; only the id itself, as in ADR-0007, reaches another log.
        in_log = _nearest(self._by_log_and_number.get((asking.log, number), []), asking)
        return _with_prefix(in_log, prefix or asking.prefix.lower()) or in_log


def _leaves_the_log(target: str, asking: Decision) -> bool:
    """As `../rfc/0002-tariffs.md` does. Its number is then not one of this log's."""
    folder = parent(target.rstrip("/"))
    if " " in target or not folder.strip("./"):
        return False
    if target.startswith("."):
        return not is_within(join(parent(asking.path), target), asking.log)
    # It may start at the repository's root, or at a site's.
    is_a_path = target.startswith("/") or (_ENDING.search(target) and "/" in folder)
    return bool(is_a_path) and name_of(asking.log).lower() not in folder.lower()


def _bare_label(reference: Reference) -> str:
    return reference.label.strip(" *_`").lower()


def _with_prefix(decisions: list[Decision], prefix: str) -> list[Decision]:
    return [decision for decision in decisions if decision.prefix.lower() == prefix]


def _in_log(decisions: list[Decision], log: str) -> list[Decision]:
    return [decision for decision in decisions if decision.log == log]


def _nearest(decisions: list[Decision], asking: Decision | None) -> list[Decision]:
    if asking is None:
        return decisions
    in_scope = [decision for decision in decisions if decision.scope == asking.scope]
    return in_scope or _in_log(decisions, asking.log) or decisions
