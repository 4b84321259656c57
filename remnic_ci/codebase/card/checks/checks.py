"""The card's checks, and what they are given."""

from collections.abc import Iterator
from typing import NamedTuple

from remnic_ci.codebase.card.stored import is_fresh
from remnic_ci.codebase.catalogue import ECOSYSTEMS
from remnic_ci.codebase.model import Card, runtime_graph
from remnic_ci.core.graphs import cycles
from remnic_ci.core.text.phrases import listed, quote
from remnic_ci.rules.card import CARD_CYCLE, CARD_MANIFEST, CARD_STALE
from remnic_ci.rules.checks import Checks
from remnic_ci.rules.finding import Finding, Identity

_MOST_NAMED = 8


class CardOnDisk(NamedTuple):
    path: str
    # Empty if the file cannot be read.
    text: str


class CardSubject(NamedTuple):
    card: Card
    max_bytes: int
    stored: CardOnDisk | None


CHECKS: Checks[CardSubject] = Checks()


@CHECKS.about_state
def unreadable_manifests(subject: CardSubject) -> Iterator[Finding]:
    for problem in subject.card.problems:
        yield Finding(
            CARD_MANIFEST,
            problem.path,
            problem.line,
            f"The card cannot read this manifest: {problem.reason}.",
            "Correct the file, or add it to `card.exclude` if it is broken on purpose.",
            owner=problem.path,
        )


@CHECKS.about_state
def runtime_cycles(subject: CardSubject) -> Iterator[Finding]:
    for cycle in _package_cycles(subject.card):
        labels = sorted(subject.card.packages[manifest].label for manifest in cycle)
        named = listed([quote(label) for label in labels], _MOST_NAMED)
        yield Finding(
            CARD_CYCLE,
            cycle[0],
            1,
            f"These packages depend on each other at runtime: {named}.",
            "Move what they share into a package below them, or make an edge a dev dependency.",
            detail="\n".join(labels),
            # A cycle that only shrank is not new.
            identity=Identity(frozenset(cycle)),
        )


@CHECKS.about_state
def stale_card(subject: CardSubject) -> Iterator[Finding]:
    stored = subject.stored
    if stored and not is_fresh(stored.text, subject.card, subject.max_bytes):
        yield Finding(
            CARD_STALE,
            stored.path,
            1,
            "The stored architecture card no longer matches the repository.",
            "Run `remnic-ci card refresh` and commit the result.",
        )


def _package_cycles(card: Card) -> list[list[str]]:
    main = card.main_packages().items()
    packages = {path: each for path, each in main if not ECOSYSTEMS[each.ecosystem].allows_cycles}
    return cycles(runtime_graph(packages))
