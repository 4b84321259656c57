"""The one supersession graph that records and STATE.md entries share."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from remnic_ci.core.graphs import cycles
from remnic_ci.decisions.links import Link
from remnic_ci.decisions.model import Decision
from remnic_ci.decisions.resolving import Resolver

_MOST_NAMED = 6


class ResolvedLink(NamedTuple):
    link: Link
    target: Decision | None
    # No target, though the reference can only have meant a decision.
    dangling: bool


class _Replacement(NamedTuple):
    old: Decision
    new: Decision
    whole: bool


class Supersession:
    def __init__(self, decisions: Sequence[Decision]) -> None:
        self.decisions = decisions
        self.resolver = Resolver(decisions)
        self._by_key = {decision.key: decision for decision in decisions}
        self._stated: dict[str, list[ResolvedLink]] = {}
        for decision in decisions:
            self._stated[decision.key] = [self._resolve(decision, link) for link in decision.links]

        self._newer: dict[str, dict[str, Decision]] = defaultdict(dict)
        self._older: dict[str, dict[str, Decision]] = defaultdict(dict)
        replacements = list(self._replacements())
        # Where either side says "in part", an active decision keeps standing.
        partial = {(old, new) for old, new, whole in replacements if not whole}
        for old, new, _ in replacements:
            if old.status == "superseded" or (old, new) not in partial:
                self._newer[old.key][new.key] = new
                self._older[new.key][old.key] = old

    def stated_by(self, decision: Decision) -> list[ResolvedLink]:
        return self._stated[decision.key]

    def successors(self, decision: Decision) -> list[Decision]:
        return sorted(self._newer.get(decision.key, {}).values(), key=_place)

    def predecessors(self, decision: Decision) -> list[Decision]:
        return sorted(self._older.get(decision.key, {}).values(), key=_place)

    def cycles(self) -> list[list[Decision]]:
        found = []
        for keys in cycles(self._newer):
            found.append([self._by_key[key] for key in keys])
        return found

    def standing_for(self, decision: Decision) -> list[Decision]:
        """The active decisions at the end of a chain of successors."""
        chain = [decision]
        seen = {decision.key}
        for reached in chain:  # It grows as it is walked.
            if reached.active:
                continue
            for successor in self.successors(reached):
                if successor.key not in seen:
                    seen.add(successor.key)
                    chain.append(successor)
        return [reached for reached in chain[1:] if reached.active]

    def stands(self, decision: Decision, but: Decision) -> bool:
        """It is active, or has handed on to an active decision other than `but`."""
        return decision.active or any(heir is not but for heir in self.standing_for(decision))

    def _replacements(self) -> Iterator[_Replacement]:
        for decision in self.decisions:
            for link, target, _ in self._stated[decision.key]:
                if target is None:
                    continue
                if link.to_newer:
                    yield _Replacement(old=decision, new=target, whole=link.whole)
                else:
                    yield _Replacement(old=target, new=decision, whole=link.whole)

    def _resolve(self, decision: Decision, link: Link) -> ResolvedLink:
        candidates = self.resolver.candidates(link.reference, decision)
        if not candidates:
            must_be_ours = link.explicit and "://" not in link.reference.target
            dangling = must_be_ours or self.resolver.looks_like_ours(link.reference)
            return ResolvedLink(link, None, dangling)

        # Of several holders of one id, take the one that makes the statement true.
        def doubts(candidate: Decision) -> tuple[bool, bool]:
            return candidate is decision, candidate.active != link.to_newer

        return ResolvedLink(link, min(candidates, key=doubts), dangling=False)


def through(cycle: Sequence[Decision], member: Decision) -> str:
    """The end of a sentence about one member of a cycle."""
    others = [other.id for other in cycle[:_MOST_NAMED] if other is not member]
    return f", through {', '.join(others)}." if others else "."


def _place(decision: Decision) -> tuple[str, int]:
    return decision.path, decision.line
