"""Which decision a reference means."""

import re
from collections.abc import Sequence
from urllib.parse import unquote

from remnic_ci.core.paths import join, name_of, parent
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.links import Reference
from remnic_ci.decisions.model import Decision

_NUMBERED = lazy_pattern(r"(?:([a-z][a-z0-9_-]{0,60}?)[-_\s#]{0,4})?(\d{1,18})(?![a-z\d])")
_GENERIC_PREFIXES = ("", "adr", "decision", "record")
_URL = lazy_pattern(r"[a-z][a-z0-9+.-]*://", re.IGNORECASE)


def stem_of(path: str) -> str:
    """A record's name, with no folder or extension. `007-x/index.md` is `007-x`."""
    bare = re.sub(r"(?i)(?:/index)?\.(?:mdx?|adoc|rst|html)$", "", path.rstrip("/"))
    return name_of(bare).lower()


class Resolver:
    def __init__(self, decisions: Sequence[Decision]) -> None:
        self._by_path = {d.path: d for d in decisions if d.source == "adr"}
        self._by_name: dict[str, list[Decision]] = {}
        self._by_number: dict[int | None, list[Decision]] = {}
        self._prefixes = {*_GENERIC_PREFIXES, *(d.prefix.lower() for d in decisions)}
        for decision in decisions:
            names = {
                decision.id.lower(),
                *([stem_of(decision.path)] if decision.source == "adr" else []),
            }
            for name in names:
                self._by_name.setdefault(name, []).append(decision)
            self._by_number.setdefault(decision.number, []).append(decision)

    def candidates(self, reference: Reference, asking: Decision | None) -> list[Decision]:
        """Every decision that fits best. Without `asking`, all logs are equally near."""
        label = reference.label.strip(" *_`").lower()
        target = unquote(re.split("[#?]", reference.target)[0])
        path = join(parent(asking.path) if asking else "", target or reference.label)
        if path in self._by_path:
            return [self._by_path[path]]
        for name in (stem_of(target), label, stem_of(label)):
            if not name.isdigit() and name in self._by_name:
                return _nearest(self._by_name[name], asking)
        if _URL.match(target):
            return []
        return self._numbered(label, asking) or self._numbered(stem_of(target or label), asking)

    def looks_like_ours(self, reference: Reference) -> bool:
        """Whether a reference that fits nothing was meant for a decision, not a ticket or page."""
        if _URL.match(reference.target):
            return False
        names = (reference.label.strip(" *_`").lower(), stem_of(reference.target))
        numbered = filter(None, map(_NUMBERED.match, names))
        return any((found[1] or "") in self._prefixes for found in numbered)

    def _numbered(self, name: str, asking: Decision | None) -> list[Decision]:
        found = _NUMBERED.match(name)
        if not found:
            return []
        prefix, holders = found[1] or "", self._by_number.get(int(found[2]), [])
        exact = [d for d in holders if d.prefix.lower() == prefix]
        if prefix not in _GENERIC_PREFIXES or (
            prefix == "adr" and asking and asking.source != "adr"
        ):
            return _nearest(exact, asking)
        if asking is None:
            return exact or holders
        in_log = _nearest([d for d in holders if d.log == asking.log], asking)
        same_prefix = [d for d in in_log if d.prefix.lower() == (prefix or asking.prefix.lower())]
        # "ADR 7" is as bare as "7"; only the id itself, as in ADR-0007, reaches another log.
        return same_prefix or in_log


def _nearest(found: list[Decision], asking: Decision | None) -> list[Decision]:
    if asking is None:
        return found
    in_scope = [d for d in found if d.scope == asking.scope]
    return in_scope or [d for d in found if d.log == asking.log] or found
