"""The card's lines about packages, at each level of detail."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from remnic_ci.codebase.card.layout.layers import Layers
from remnic_ci.codebase.card.layout.names import ELLIPSIS, LONGEST_NAME, Names, common_prefix
from remnic_ci.codebase.model import Card, Package, runtime_graph
from remnic_ci.core.paths import name_of, parent
from remnic_ci.core.text.escaping import code
from remnic_ci.core.text.phrases import shorten

_MOST_EDGES_WHEN_FOLDED = 3
# So many dependencies of its own make a package as important as one dependent does.
_EDGES_WORTH_A_DEPENDENT = 8
_MOST_FOLDS = 4
_LONGEST_FOLD = 40


class PackageLines:
    def __init__(self, card: Card, *, abbreviate: bool) -> None:
        # By manifest. A workspace root with no name only gathers the others.
        self.packages: dict[str, Package] = {}
        for manifest, package in card.main_packages().items():
            if package.name or not package.is_workspace:
                self.packages[manifest] = package
        self._graph = runtime_graph(self.packages)
        self._layers = Layers(self._graph)
        self._dependents = Counter(target for each in self._graph.values() for target in each)
        self.has_edges = bool(self._dependents)
        self.by_importance = sorted(self.packages, key=self._most_important_first)
        self._rank = {manifest: rank for rank, manifest in enumerate(self.by_importance)}
        self.prefix = ""
        if abbreviate:
            self.prefix = common_prefix([package.label for package in self.packages.values()])
        # Those that need no other package, and that none needs, share lines.
        self._loose = {each for each in self.packages if not self._graph[each]}
        self._loose -= self._dependents.keys()
        self.full_names = Names(self.packages.values())
        self._short_names = Names(self.packages.values(), self.prefix)

    @property
    def least_bytes(self) -> int:
        """No list of every package is shorter than this."""
        lengths = (min(len(each.label), LONGEST_NAME) for each in self.packages.values())
        return sum(length - len(self.prefix) + len("``, ") for length in lengths)

    def complete(self) -> list[str]:
        """Every package with its folder and all its edges."""
        lines = []
        for manifest in self._top_first(self.packages.keys() - self._loose):
            name = self.full_names.with_place(self.packages[manifest])
            targets = [self.full_names.of(self.packages[path]) for path in self._graph[manifest]]
            lines.append(_line(name, targets))
        return lines + self._loose_lines(self.full_names)

    def reduced(self, *, folders: bool) -> list[str]:
        """Every package, without the edges that others imply."""
        lines = []
        for manifest in self._top_first(self.packages.keys() - self._loose):
            name = self._short_name(manifest)
            if folders:
                name = self._short_names.with_place(self.packages[manifest])
            targets = self._layers.essential(manifest, self.packages)
            lines.append(_line(name, [self._short_name(target) for target in targets]))
        if folders:
            return lines + self._loose_lines(self._short_names)
        if self._loose:
            lines.append(_line(", ".join(map(self._short_name, self._top_first(self._loose))), []))
        return lines

    def folded(self, count: int, most_folds: int = _MOST_FOLDS) -> list[str]:
        """The `count` most important packages, and where the rest are."""
        shown = set(self.by_importance[:count])
        # Packages of one layer that need the same others share a line.
        sharing = defaultdict(list)
        for manifest in self._top_first(shown):
            height, targets = self._layers.height[manifest], self._few_targets(manifest, shown)
            sharing[height, targets].append(self._short_name(manifest))
        lines = [_line(", ".join(names), targets) for (_, targets), names in sharing.items()]
        return lines + _folds(self.by_importance[count:], most_folds)

    def _loose_lines(self, names: Names) -> list[str]:
        """A line for each folder that holds several, and one for the rest."""
        by_parent: dict[str, list[Package]] = defaultdict(list)
        rest = []
        for manifest in self._top_first(self._loose):
            package = self.packages[manifest]
            if parent(package.folder):
                by_parent[parent(package.folder)].append(package)
            else:
                rest.append(package)
        lines = []
        for folder, packages in sorted(by_parent.items()):
            if len(packages) == 1:
                rest += packages
            else:
                place = code(shorten(folder, LONGEST_NAME) + "/")
                listed = ", ".join(_name_inside_parent(package, names) for package in packages)
                lines.append(f"- In {place}: {listed}")
        if rest:
            rest.sort(key=lambda package: (bool(package.folder), package.manifest))
            lines.append(_line(", ".join(map(names.with_place, rest)), []))
        return lines

    def _few_targets(self, manifest: str, shown: set[str]) -> tuple[str, ...]:
        targets = sorted(self._layers.essential(manifest, shown), key=self._rank.__getitem__)
        names = [self._short_name(target) for target in targets[:_MOST_EDGES_WHEN_FOLDED]]
        if len(targets) > len(names):
            names.append(ELLIPSIS)
        return tuple(names)

    def _most_important_first(self, manifest: str) -> tuple[bool, int, int, str]:
        has_command = any(entry.kind == "command" for entry in self.packages[manifest].entry_points)
        # A preset that gathers dozens of packages matters even if nothing depends on it.
        edges = len(self._graph[manifest])
        weight = max(self._dependents[manifest], edges // _EDGES_WORTH_A_DEPENDENT)
        return not has_command, -weight, -edges, manifest

    def _top_first(self, manifests: Iterable[str]) -> list[str]:
        def position(manifest: str) -> tuple[int, str, str]:
            return -self._layers.height[manifest], self.packages[manifest].label, manifest

        return sorted(manifests, key=position)

    def _short_name(self, manifest: str) -> str:
        return self._short_names.of(self.packages[manifest])


def _name_inside_parent(package: Package, names: Names) -> str:
    if package.name and name_of(package.name) == name_of(package.folder):
        return names.of(package)
    own_folder = code(shorten(name_of(package.folder), LONGEST_NAME) + "/")
    if not package.name:
        return own_folder
    if not names.is_plain(package):
        return names.of(package)
    return f"{names.of(package)} ({own_folder})"


def _line(name: str, targets: Sequence[str]) -> str:
    if not targets:
        return f"- {name}"
    return f"- {name} → {', '.join(targets)}"


def _folds(manifests: Iterable[str], most: int) -> list[str]:
    """Lines such as "`packages/` 104 more", for the folders that hold most of these packages."""
    counts = Counter(parent(parent(manifest)) for manifest in manifests)
    largest = sorted(counts, key=lambda folder: (-counts[folder], folder))[:most]
    lines = []
    for folder in largest:
        place = code(shorten(folder or ".", _LONGEST_FOLD) + "/")
        lines.append(f"- {place} {counts.pop(folder)} more")
    if counts and lines:
        lines.append(f"- {counts.total()} more elsewhere")
    elif counts:
        lines.append(f"- {counts.total()} more")
    return lines
