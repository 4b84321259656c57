"""The card's rules."""

from collections.abc import Iterator

from remnic_ci.card.model import Card, runtime_graph
from remnic_ci.card.stored import lasting_lines
from remnic_ci.core.graphs import cycles
from remnic_ci.rules.card import CARD_CYCLE, CARD_MANIFEST, CARD_STALE
from remnic_ci.rules.finding import Finding, Identity
from remnic_ci.text.phrases import quote

_MOST_NAMED = 8


def unreadable_manifests(card: Card) -> Iterator[Finding]:
    for problem in card.problems:
        yield Finding(
            CARD_MANIFEST,
            problem.path,
            problem.line,
            f"The card cannot read this manifest: {problem.reason}.",
            "Correct the file, or add it to `card.exclude` if it is broken on purpose.",
            owner=problem.path,
        )


def package_cycles(card: Card) -> list[list[str]]:
    # Go modules may require each other: only their packages must not.
    packages = {path: p for path, p in card.main_packages().items() if p.ecosystem != "go"}
    return cycles(runtime_graph(packages))


def runtime_cycles(card: Card) -> Iterator[Finding]:
    for cycle in package_cycles(card):
        labels = sorted(card.packages[path].label for path in cycle)
        named = ", ".join(map(quote, labels[:_MOST_NAMED]))
        more = f" and {len(labels) - _MOST_NAMED} more" if len(labels) > _MOST_NAMED else ""
        yield Finding(
            CARD_CYCLE,
            cycle[0],
            1,
            f"These packages depend on each other at runtime: {named}{more}.",
            "Move what they share into a package below them, or make an edge a dev dependency.",
            detail="\n".join(labels),
            # A cycle that only shrank is not new.
            identity=Identity(frozenset(cycle)),
        )


def stale(path: str, stored: str, current: str) -> Iterator[Finding]:
    if lasting_lines(stored) != lasting_lines(current):
        yield Finding(
            CARD_STALE,
            path,
            1,
            "The stored architecture card no longer matches the repository.",
            "Run `remnic-ci card refresh` and commit the result.",
        )
