"""Swift packages: Package.swift.

See https://developer.apple.com/documentation/packagedescription
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from remnic_ci.codebase.ecosystems.swift.calls import Call, parse_calls
from remnic_ci.codebase.manifests.addresses import plain_address
from remnic_ci.codebase.manifests.sources import Sources
from remnic_ci.codebase.manifests.workspaces import one_per_folder
from remnic_ci.codebase.model import Dependency, EntryPoint, FileLine, Package, Runtime, Scope
from remnic_ci.core.errors import Unreadable
from remnic_ci.core.paths import in_side_folder, join, name_of, parent

# // swift-tools-version:5.9
_TOOLS_VERSION = re.compile(r"^//[ \t]*swift-tools-version:[ \t]*([\d.]+)", re.MULTILINE | re.I)
_PLATFORMS = ("iOS", "macOS", "tvOS", "watchOS", "visionOS")
_TARGETS = ("target", "executableTarget", "macro", "testTarget", "plugin")
_DEV_TARGETS = ("testTarget", "plugin")
# A Package.swift below one of these is a type of that name, and no manifest.
_SOURCE_FOLDERS = frozenset({"Sources", "Source"})


class _Requirement(NamedTuple):
    # SwiftPM knows a package by the last part of its address.
    name: str
    address: str
    is_local: bool
    scope: Scope
    line: int


class _Manifest(NamedTuple):
    name: str = ""
    runtimes: Sequence[Runtime] = ()
    requirements: Sequence[_Requirement] = ()
    entry_points: Sequence[EntryPoint] = ()
    unread_reason: str = ""


def read(sources: Sources) -> Iterator[Package]:
    by_folder = one_per_folder(sources.paths)

    sources.prefetch(filter(sources.stands_alone, sources.paths))
    for path in sources.paths:
        if path not in sources.needed and not _stands_alone(sources, path):
            continue
        manifest = sources.parse(path, _parse) or _Manifest()
        yield sources.package(
            path,
            manifest.name,
            manifest.entry_points,
            [_dependency(requirement, path, by_folder) for requirement in manifest.requirements],
            runtimes=manifest.runtimes,
            unread_reason=manifest.unread_reason,
        )


def _stands_alone(sources: Sources, path: str) -> bool:
    folder = parent(path)
    # Swift projects capitalise their folders: Tests, Examples, IntegrationTests.
    if not sources.stands_alone(path) or in_side_folder(folder.lower()) or "Tests/" in path:
        return False
    if not folder:
        return True
    has_other_source = any(
        name.endswith(".swift") and not name.startswith("Package")
        for name in sources.files_in(folder)
    )
    if has_other_source or not _SOURCE_FOLDERS.isdisjoint(folder.split("/")):
        return bool(sources.parse(path, _imports_package_description))
    return True


def _imports_package_description(text: str) -> bool:
    return "import PackageDescription" in text


def _dependency(requirement: _Requirement, path: str, by_folder: Mapping[str, str]) -> Dependency:
    place = FileLine(path, requirement.line)
    if requirement.is_local:
        target = by_folder.get(join(parent(path), requirement.address))
        return Dependency(requirement.name, requirement.scope, place, target)
    return Dependency(requirement.name, requirement.scope, place, aliases=(requirement.address,))


def _parse(text: str) -> _Manifest:
    calls = parse_calls(text)
    package = next((call for call in calls if call.name == "Package"), None)
    if package is None:
        raise Unreadable("it declares no `Package`")
    scopes = _scopes(calls)
    requirements = []
    unread_reason = ""
    for call in calls:
        if call.name != "package":
            continue
        if requirement := _requirement(call, scopes):
            requirements.append(requirement)
        else:
            unread_reason = "Package.swift computes a dependency's address"
    runtimes = _runtimes(text, calls)
    return _Manifest(
        package.text("name"), runtimes, requirements, _entry_points(calls), unread_reason
    )


def _requirement(call: Call, scopes: Mapping[str, Scope]) -> _Requirement | None:
    address = call.text("path") or plain_address(call.text("url")) or call.text("id")
    if not address:
        return None
    name = name_of(address.rstrip("/")).strip(".") or call.text("name") or address
    scope = scopes.get(name.lower()) or scopes.get(call.text("name").lower())
    # No target names a plugin that is run by hand, such as swift-docc-plugin.
    if scope is None and name.lower().endswith(("plugin", "plugins")):
        scope = "dev"
    return _Requirement(name, address, bool(call.text("path")), scope or "runtime", call.line)


def _scopes(calls: Sequence[Call]) -> dict[str, Scope]:
    """For each lowered name that a target depends on: whether one that is shipped does."""
    scopes: dict[str, Scope] = {}
    for call in calls:
        names = [call.text("package")]
        if call.name in _TARGETS:
            names += call.listed
        for name in filter(None, names):
            if _is_for_development(call):
                scopes.setdefault(name.lower(), "dev")
            else:
                scopes[name.lower()] = "runtime"
    return scopes


def _is_for_development(call: Call | None) -> bool:
    while call:
        if call.name in _DEV_TARGETS:
            return True
        call = call.outer
    return False


def _runtimes(text: str, calls: Sequence[Call]) -> list[Runtime]:
    versions = {}
    if tools := _TOOLS_VERSION.search(text):
        versions["swift"] = tools[1]
    for call in calls:
        if call.name in _PLATFORMS:
            # .macOS(.v10_15) or .macOS("10.15")
            version = call.text("").removeprefix("v").replace("_", ".")
            versions.setdefault(call.name.lower(), version)
    return [Runtime(name, version) for name, version in versions.items()]


def _entry_points(calls: Sequence[Call]) -> list[EntryPoint]:
    products = [call for call in calls if call.name == "executable"]
    in_a_product = {target for product in products for target in product.listed}
    found = [EntryPoint(product.text("name"), "command", "") for product in products]
    for call in calls:
        # An executable target that no product names is a product of its own.
        if call.name == "executableTarget" and call.text("name") not in in_a_product:
            if not in_side_folder(call.text("path").lower()):
                found.append(EntryPoint(call.text("name"), "command", call.text("path")))
        elif call.name == "library":
            found.append(EntryPoint(call.text("name"), "library", ""))
    return found
