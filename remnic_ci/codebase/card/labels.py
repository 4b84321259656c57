"""Telling apart packages that share a name."""

from collections import Counter
from collections.abc import Collection

from remnic_ci.codebase.model import Package


def path_names(packages: Collection[Package]) -> dict[str, str]:
    """By manifest: for those that share a name, the build tool's path, such as `:cart:api`."""
    holders = Counter(package.name for package in packages)
    names: dict[str, str] = {}
    for package in packages:
        if package.name and holders[package.name] > 1:
            for path in package.other_names:
                if path.startswith(":") and path != ":":
                    names.setdefault(package.manifest, path)
    return names
