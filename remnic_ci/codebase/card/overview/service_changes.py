"""The changes to Compose services between two cards."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from remnic_ci.codebase.card.changes import CardChange
from remnic_ci.codebase.card.overview.images import may_be_the_same
from remnic_ci.codebase.model import Card
from remnic_ci.codebase.overview import COMPOSE, SERVICES_ELSEWHERE, Service


def service_changes(base: Card, head: Card) -> Iterator[CardChange]:
    broken_before, broken_now = _broken_files(base), _broken_files(head)
    for subject, old, new in _paired(base.overview.services, head.overview.services):
        if old and new:
            is_certain = (old.files | new.files).isdisjoint(broken_before ^ broken_now)
            if is_certain and (change := _image_change(subject, old, new)):
                yield change
        # A file that only one side can read may hold any service that the other side lacks.
        elif new and broken_before <= broken_now:
            yield CardChange("service", "added", subject, after=_listed(new.images))
        elif old and broken_now <= broken_before:
            yield CardChange("service", "removed", subject, before=_listed(old.images))


def _paired(
    before: Sequence[Service], after: Sequence[Service]
) -> Iterator[tuple[str, Service | None, Service | None]]:
    """By name and folder, and then by name alone, since a Compose file may have moved."""
    by_name: dict[str, tuple[dict[str, Service], ...]] = defaultdict(lambda: ({}, {}))
    for side, services in enumerate((before, after)):
        for service in services:
            by_name[service.name][side][service.folder] = service
    for name, (old, new) in by_name.items():
        gone, come = sorted(old.keys() - new), sorted(new.keys() - old)
        pairs = [*((each, each) for each in old.keys() & new), *zip_longest(gone, come)]
        for was, now in pairs:
            folder = was if now is None else now
            subject = f"{name} in {folder}/" if folder and len(pairs) > 1 else name
            yield subject, old.get(was), new.get(now)


def _image_change(subject: str, old: Service, new: Service) -> CardChange | None:
    gone, come = _images_only_of(old, new), _images_only_of(new, old)
    if not gone and not come:
        return None
    # Of a service that has several images, name only the one that was replaced.
    if not gone or not come:
        gone, come = old.images, new.images
    before, after = _listed(gone) or _source(old), _listed(come) or _source(new)
    return CardChange("service", "changed", subject, before=before, after=after)


def _images_only_of(service: Service, other: Service) -> Sequence[str]:
    return [a for a in service.images if not any(may_be_the_same(a, b) for b in other.images)]


def _listed(images: Sequence[str]) -> str | None:
    return ", ".join(images) or None


def _source(service: Service) -> str | None:
    if service.build is None:
        return None
    return f"built from {service.build}/"


def _broken_files(card: Card) -> set[str]:
    """Those whose services are not all known."""
    broken = {problem.path for problem in card.problems if problem.ecosystem == COMPOSE}
    return broken | {path for path, reason in card.overview.unread if reason == SERVICES_ELSEWHERE}
