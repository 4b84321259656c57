"""The changes to Compose services between two cards."""

from collections.abc import Iterator, Sequence

from remnic_ci.codebase.card.changes import CardChange
from remnic_ci.codebase.card.overview.images import may_be_the_same
from remnic_ci.codebase.model import Card
from remnic_ci.codebase.overview import COMPOSE, SERVICES_ELSEWHERE, Service


def service_changes(base: Card, head: Card) -> Iterator[CardChange]:
    old = {service.name: service for service in base.overview.services}
    new = {service.name: service for service in head.overview.services}
    broken_before, broken_now = _broken_files(base), _broken_files(head)
    # A file that only one side can read may hold any service that the other side lacks.
    if broken_before <= broken_now:
        for name in new.keys() - old.keys():
            yield CardChange("service", "added", name, after=_listed(new[name].images))
    if broken_now <= broken_before:
        for name in old.keys() - new.keys():
            yield CardChange("service", "removed", name, before=_listed(old[name].images))
    for name in old.keys() & new.keys():
        is_certain = (old[name].files | new[name].files).isdisjoint(broken_before ^ broken_now)
        if is_certain and (change := _image_change(old[name], new[name])):
            yield change


def _image_change(old: Service, new: Service) -> CardChange | None:
    gone, come = _images_only_of(old, new), _images_only_of(new, old)
    if not gone and not come:
        return None
    # Of a service that has several images, name only the one that was replaced.
    if not gone or not come:
        gone, come = old.images, new.images
    before, after = _listed(gone) or _source(old), _listed(come) or _source(new)
    return CardChange("service", "changed", new.name, before=before, after=after)


def _images_only_of(service: Service, other: Service) -> Sequence[str]:
    found = []
    for image in service.images:
        if not any(may_be_the_same(image, each) for each in other.images):
            found.append(image)
    return found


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
