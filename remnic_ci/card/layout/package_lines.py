"""The card's lines about packages, at each level of detail."""

import re
from collections import Counter
from collections.abc import Iterable

from remnic_ci.card.layout.layers import Layers
from remnic_ci.card.model import Card, EntryPoint, Package, runtime_graph
from remnic_ci.core.paths import name_of, parent
from remnic_ci.text.escaping import code
from remnic_ci.text.phrases import shorten

_MOST_EDGES_WHEN_FOLDED = 3
_NEEDS_PER_DEPENDENT = 8
_MOST_FOLDS = 4
_KIND_ORDER = {"command": 0, "application": 1, "library": 2}


class PackageLines:
    def __init__(self, card: Card, *, abbreviate: bool) -> None:
        main = card.main_packages()
        self.packages = {path: p for path, p in main.items() if p.name or not p.is_workspace}
        self._graph = runtime_graph(self.packages)
        self._layers = Layers(self._graph)
        self._dependents = Counter(target for edges in self._graph.values() for target in edges)
        self.by_importance = sorted(self.packages, key=self._importance)
        self._rank = {path: rank for rank, path in enumerate(self.by_importance)}
        self.has_edges = bool(self._dependents)
        self.prefix = _common_prefix([p.label for p in self.packages.values() if abbreviate])
        self._short: dict[str, str] = {}

    @property
    def least_bytes(self) -> int:
        """No list of every package is shorter than this."""
        return sum(
            min(len(p.label), 80) - len(self.prefix) + len("- ``\n") for p in self.packages.values()
        )

    def complete(self) -> list[str]:
        """Every package with its folder and all its edges."""
        return [
            self._row(self._located(path), [_name(self.packages[t]) for t in self._graph[path]])
            for path in self._top_first(self.packages)
        ]

    def reduced(self, *, folders: bool) -> list[str]:
        """Every package, without the edges that others imply."""
        return [
            self._row(
                self._located(path, short=True) if folders else self._short_name(path),
                map(self._short_name, self._layers.essential(path, self.packages)),
            )
            for path in self._top_first(self.packages)
        ]

    def folded(self, count: int, most_folds: int = _MOST_FOLDS) -> list[str]:
        """The most important packages, and where the rest are."""
        shown = set(self.by_importance[:count])
        # Packages of one layer that need the same others share a line.
        alike: dict[tuple[int, str], list[str]] = {}
        for path in self._top_first(shown):
            targets = sorted(self._layers.essential(path, shown), key=self._rank.__getitem__)
            names = [self._short_name(target) for target in targets[:_MOST_EDGES_WHEN_FOLDED]]
            names += ["…"] if len(targets) > len(names) else []
            key = (self._layers.height[path], ", ".join(names))
            alike.setdefault(key, []).append(self._short_name(path))
        lines = [self._row(", ".join(group), [edges]) for (_, edges), group in alike.items()]
        rest = Counter(parent(parent(path)) for path in self.by_importance[count:])
        largest = sorted(rest, key=lambda folder: (-rest[folder], folder))[:most_folds]
        lines += [f"- {code(shorten(f or '.', 40) + '/')} {rest.pop(f)} more" for f in largest]
        return lines + (
            [f"- {rest.total()} more" + (" elsewhere" if largest else "")] if rest else []
        )

    def entry_points(self) -> list[tuple[EntryPoint, Package]]:
        """Commands first, then by their package's importance."""
        ranked = (self.packages[path] for path in self.by_importance)
        found = [(entry, package) for package in ranked for entry in package.entry_points]
        return sorted(found, key=lambda pair: _KIND_ORDER[pair[0].kind])

    def entry_line(self, entry: EntryPoint, package: Package) -> str:
        owned = len(self.packages) > 1 and entry.name != package.label
        owner = f" in {_name(package)}" if owned else ""
        target = f": {code(shorten(entry.target, 60))}" if entry.target else ""
        return f"- {entry.kind} {code(shorten(entry.name, 60))}{owner}{target}"

    def _importance(self, path: str) -> tuple[bool, int, int, str]:
        has_command = any(e.kind == "command" for e in self.packages[path].entry_points)
        # A preset that gathers dozens of packages matters even if nothing depends on it.
        needs = len(self._graph[path])
        weight = max(self._dependents[path], needs // _NEEDS_PER_DEPENDENT)
        return not has_command, -weight, -needs, path

    def _top_first(self, paths: Iterable[str]) -> list[str]:
        height = self._layers.height
        return sorted(paths, key=lambda path: (-height[path], self.packages[path].label, path))

    def _located(self, path: str, *, short: bool = False) -> str:
        package = self.packages[path]
        name = self._short_name(path) if short else _name(package)
        place = shorten(package.folder + "/" if package.folder else name_of(path), 80)
        return f"{name} ({code(place)})" if package.name else f"{code(shorten(path, 80))}"

    def _short_name(self, path: str) -> str:
        if path not in self._short:
            package = self.packages[path]
            label = package.name or path
            shared = self.prefix and label.startswith(self.prefix)
            self._short[path] = code(shorten("…" + label[len(self.prefix) :] if shared else label))
        return self._short[path]

    @staticmethod
    def _row(name: str, targets: Iterable[str]) -> str:
        return f"- {name} → {', '.join(targets)}".removesuffix(" → ")


def _name(package: Package) -> str:
    return code(shorten(package.name or package.manifest))


def _common_prefix(names: list[str]) -> str:
    """The leading part of names, such as a Go module's host, that saves most by being said once."""
    counts = Counter(
        name[: cut.end()] for name in names for cut in re.finditer(r"[/:.]", name[:80])
    )
    savings = {
        p: (len(p) - 3) * n for p, n in counts.items() if len(p) > 12 and n * 2 > len(names) > 4
    }
    return max(sorted(savings), key=savings.__getitem__, default="")
