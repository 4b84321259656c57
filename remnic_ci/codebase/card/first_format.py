"""Judging a card that version 0.1.0 stored. It is not stale for what that version never said."""

import re
from dataclasses import replace

from remnic_ci.codebase.card.overview.title import root_title
from remnic_ci.codebase.catalogue import ECOSYSTEMS
from remnic_ci.codebase.model import Card, EntryPoint, Package
from remnic_ci.codebase.overview import Overview
from remnic_ci.core.paths import name_of
from remnic_ci.core.text.escaping import code

_MANIFESTS = (
    *("package.json", "Cargo.toml", "go.mod", "pyproject.toml", "setup.py", "setup.cfg", "pom.xml"),
    *("build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts", "Gemfile"),
    *("composer.json", "mix.exs", "deno.json", "deno.jsonc"),
)
_MANIFEST_ENDINGS = (".gemspec", ".csproj", ".fsproj")
# It took every .h file for C.
_HEADER_LANGUAGES = ("C++", "Objective-C", "Objective-C++")
_C_COUNT = re.compile(r"(?:^|, )C \d+(?:,|$)", re.MULTILINE)


def as_first_format_knew(card: Card, stored: str) -> Card:
    """The card without all that was added to it since."""
    packages = {}
    for manifest, package in card.packages.items():
        if name_of(manifest) in _MANIFESTS or manifest.endswith(_MANIFEST_ENDINGS):
            known = [entry for entry in package.entry_points if _was_known(entry, package, stored)]
            packages[manifest] = replace(package, entry_points=tuple(known))
    languages = dict(card.languages)
    if _C_COUNT.search(stored) and any(name in languages for name in _HEADER_LANGUAGES):
        languages.setdefault("C", 1)
    order = list(ECOSYSTEMS)
    in_order = sorted(packages.values(), key=lambda package: order.index(package.ecosystem))
    return replace(
        card,
        title=root_title(in_order),
        packages=packages,
        languages=dict(sorted(languages.items())),
        overview=Overview(),
    )


def _was_known(entry: EntryPoint, package: Package, stored: str) -> bool:
    """Applications, and Go commands without a main.go, are mostly found by newer conventions."""
    is_conventional = entry.kind == "application"
    if package.ecosystem == "go":
        is_conventional = not entry.target.endswith("main.go")
    return not is_conventional or f"- {entry.kind} {code(entry.name)}" in stored
