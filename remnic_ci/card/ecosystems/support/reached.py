"""Packages that count because another one names their folder, wherever they lie."""

from collections.abc import Callable, Iterable

from remnic_ci.card.ecosystems.support.sources import Sources


def with_reached(
    sources: Sources, manifests: Iterable[str], needed_by: Callable[[str], Iterable[str]]
) -> list[str]:
    """The manifests, and all that `needed_by` leads to from them. No fixture is ever parsed."""
    found = list(manifests)
    sources.prefetch(found)
    seen = set(found)
    for manifest in found:  # The list grows as it is walked.
        further = sorted(set(needed_by(manifest)) - seen)
        found += further
        seen.update(further)
    return found
