"""One module for each ecosystem, imported only when the repository has its files."""

from collections.abc import Iterable
from importlib import import_module
from typing import TYPE_CHECKING, Protocol, cast

if TYPE_CHECKING:
    from remnic_ci.card.ecosystems.support.sources import Sources
    from remnic_ci.card.model import Package

# Module name -> the files that it reads. The order decides which root manifest titles the card.
ECOSYSTEMS = {
    "npm": ("package.json", "pnpm-workspace.yaml"),
    "cargo": ("Cargo.toml",),
    "go": ("go.mod",),
    "python": ("pyproject.toml", "setup.py", "setup.cfg"),
    "maven": ("pom.xml",),
    "gradle": ("build.gradle", "build.gradle.kts", "settings.gradle", "settings.gradle.kts"),
    "ruby": ("*.gemspec", "Gemfile"),
    "composer": ("composer.json",),
    "mix": ("mix.exs",),
    "deno": ("deno.json", "deno.jsonc"),
    "dotnet": ("*.csproj", "*.fsproj"),
}


class Ecosystem(Protocol):
    def read(self, sources: "Sources") -> Iterable["Package"]: ...


def reader_of(ecosystem: str) -> Ecosystem:
    return cast(Ecosystem, import_module(f"{__name__}.{ecosystem}"))
