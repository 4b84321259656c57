"""The card's lines about Compose services."""

from collections import defaultdict
from collections.abc import Sequence

from remnic_ci.codebase.card.layout.names import ELLIPSIS
from remnic_ci.codebase.card.layout.sections import CardSection, quoted, quoted_folder
from remnic_ci.codebase.card.overview.images import image_of
from remnic_ci.codebase.overview import Service
from remnic_ci.core.paths import parent

_MOST_IMAGES = 3
_MOST_FOLDERS = 3
_MOST_NAMES = 6
_MOST_EDGES = 8


def services_section(services: Sequence[Service]) -> CardSection:
    """Those that are built here come first. Those that run the same thing share a line."""
    by_source: dict[str, list[Service]] = defaultdict(list)
    sources_of_name = defaultdict(set)
    for service in sorted(services, key=lambda each: (each.build is None, bool(each.folder))):
        by_source[_source(service)].append(service)
        sources_of_name[service.name].add(_source(service))
    items = []
    for source, alike in by_source.items():
        # A few can be told apart by what they need. Dozens of workers cannot.
        for group in [alike] if len(alike) > _MOST_NAMES else _by_needs(alike):
            has_namesake = any(len(sources_of_name[each.name]) > 1 for each in group)
            items.append(_line(group, source, with_folder=has_namesake))
    # Away from the root, a Compose file may as well be a demo as the way to run the product.
    folders = sorted({parent(path) for service in services for path in service.files})
    intro = ""
    if "" not in folders:
        intro = f"From {_some([quoted_folder(folder) for folder in folders], _MOST_FOLDERS)}:"
    return CardSection("Services", items, shares=10, bulleted=True, intro=intro)


def _source(service: Service) -> str:
    if service.build is not None:
        return f"built from {quoted_folder(service.build)}"
    # Only the major version is shown, so that a routine update leaves a stored card fresh.
    images = dict.fromkeys(map(image_of, service.images))
    written = [f"{quoted(image.repository)} {image.major_version}".strip() for image in images]
    return _some(written, _MOST_IMAGES, separator=" or ")


def _by_needs(services: Sequence[Service]) -> list[list[Service]]:
    groups: dict[tuple[str, ...], list[Service]] = defaultdict(list)
    needs: dict[str, tuple[str, ...]] = {}
    for service in services:
        # One that runs the same thing under the same name in several folders is said once.
        groups[needs.setdefault(service.name, service.depends_on)].append(service)
    return list(groups.values())


def _line(services: Sequence[Service], source: str, *, with_folder: bool) -> str:
    # `web` says more than `web-consumer-errors-low-priority`.
    names = sorted(dict.fromkeys(service.name for service in services), key=len)
    line = ", ".join(map(quoted, sorted(names[:_MOST_NAMES])))
    if len(names) > _MOST_NAMES:
        line += f" and {len(names) - _MOST_NAMES} more"
    folders = sorted({service.folder for service in services})
    if with_folder and "" not in folders:
        line += f" in {_some([quoted_folder(folder) for folder in folders], _MOST_FOLDERS)}"
    if source:
        line += f": {source}"
    needed = {name for service in services for name in service.depends_on}.difference(names)
    if needed:
        line += f" → {_some([quoted(name) for name in sorted(needed)], _MOST_EDGES)}"
    return line


def _some(items: Sequence[str], most: int, separator: str = ", ") -> str:
    if len(items) > most:
        items = [*items[:most], ELLIPSIS]
    return separator.join(items)
