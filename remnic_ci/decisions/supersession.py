"""The one supersession graph that records and STATE.md entries share."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from remnic_ci.core.graphs import cycles
from remnic_ci.decisions.links import Link
from remnic_ci.decisions.model import Decision
from remnic_ci.decisions.resolving import Resolver


class Resolved(NamedTuple):
    link: Link
    target: Decision | None
    # No target, though the reference can only have meant a decision.
    dangling: bool


class Supersession:
    def __init__(self, decisions: Sequence[Decision]) -> None:
        self.decisions = decisions
        self.resolver = Resolver(decisions)
        self._stated = {d.key: [self._resolve(d, link) for link in d.links] for d in decisions}
        self._newer: dict[str, dict[str, Decision]] = defaultdict(dict)
        self._older: dict[str, dict[str, Decision]] = defaultdict(dict)
        pairs = [
            ((d, target) if link.to_newer else (target, d), link)
            for d in decisions
            for link, target, _ in self._stated[d.key]
            if target
        ]
        # Where either side says "in part", an active decision keeps standing.
        partial = {(old.key, new.key) for (old, new), link in pairs if not link.whole}
        for (old, new), _ in pairs:
            if old.status == "superseded" or (old.key, new.key) not in partial:
                self._newer[old.key][new.key], self._older[new.key][old.key] = new, old
        self._by_key = {decision.key: decision for decision in decisions}

    def stated_by(self, decision: Decision) -> list[Resolved]:
        return self._stated[decision.key]

    def successors(self, decision: Decision) -> list[Decision]:
        return sorted(self._newer.get(decision.key, {}).values(), key=_order)

    def predecessors(self, decision: Decision) -> list[Decision]:
        return sorted(self._older.get(decision.key, {}).values(), key=_order)

    def cycles(self) -> list[list[Decision]]:
        return [[self._by_key[key] for key in cycle] for cycle in cycles(self._newer)]

    def standing_for(self, decision: Decision) -> list[Decision]:
        """The active decisions at the end of a chain of successors."""
        chain, seen = [decision], {decision.key}
        for link in chain:
            fresh = [d for d in self.successors(link) if d.key not in seen and not link.active]
            chain += fresh
            seen.update(d.key for d in fresh)
        return [link for link in chain[1:] if link.active]

    def stands(self, decision: Decision, but: Decision) -> bool:
        """It is active, or has handed on to an active decision other than `but`."""
        return decision.active or any(d is not but for d in self.standing_for(decision))

    def _resolve(self, decision: Decision, link: Link) -> Resolved:
        found = self.resolver.candidates(link.reference, decision)
        if not found:
            keyed = link.explicit and "://" not in link.reference.target
            return Resolved(link, None, keyed or self.resolver.looks_like_ours(link.reference))
        # Of several holders of one id, take the one that makes the statement true.
        best = min(found, key=lambda d: (d is decision, d.active != link.to_newer))
        return Resolved(link, best, dangling=False)


def _order(decision: Decision) -> tuple[str, int]:
    return decision.path, decision.line
