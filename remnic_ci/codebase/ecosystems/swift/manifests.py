"""Swift packages: Package.swift.

See https://developer.apple.com/documentation/packagedescription
"""

import re
from collections.abc import Iterator, Mapping, Sequence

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


def read(sources: Sources) -> Iterator[Package]:
    by_folder = one_per_folder(sources.paths)
    for path in sources.standalone():
        if path not in sources.needed and not _is_a_main_manifest(sources, path):
            continue
        calls = sources.parse(path, _parse) or []
        scopes = _scopes(calls)
        packages = [call for call in calls if call.name == "package"]
        unread_reason = ""
        if not all(map(_address, packages)):
            unread_reason = "Package.swift computes a dependency's address"
        yield sources.package(
            path,
            next((call.text("name") for call in calls if call.name == "Package"), None),
            _entry_points(calls),
            [_dependency(call, scopes, path, by_folder) for call in filter(_address, packages)],
            runtimes=_runtimes(sources.text(path), calls),
            unread_reason=unread_reason,
        )


def _is_a_main_manifest(sources: Sources, path: str) -> bool:
    folder = parent(path)
    # Swift projects capitalise their folders: Tests, Examples, IntegrationTests.
    if in_side_folder(folder.lower()) or "Tests/" in path:
        return False
    if not folder:
        return True
    has_other_source = any(
        name.endswith(".swift") and not name.startswith("Package")
        for name in sources.files_in(folder)
    )
    if has_other_source or not _SOURCE_FOLDERS.isdisjoint(folder.split("/")):
        return "import PackageDescription" in (sources.parse(path, str) or "")
    return True


def _parse(text: str) -> list[Call]:
    calls = parse_calls(text)
    if not any(call.name == "Package" for call in calls):
        raise Unreadable("it declares no `Package`")
    return calls


def _address(package: Call) -> str:
    return package.text("path") or plain_address(package.text("url")) or package.text("id")


def _dependency(
    package: Call, scopes: Mapping[str, Scope], path: str, by_folder: Mapping[str, str]
) -> Dependency:
    address, place = _address(package), FileLine(path, package.line)
    # SwiftPM knows a package by the last part of its address.
    name = name_of(address.rstrip("/")).strip(".") or package.text("name") or address
    scope = scopes.get(name.lower()) or scopes.get(package.text("name").lower())
    # No target names a plugin that is run by hand, such as swift-docc-plugin.
    if scope is None and name.lower().endswith(("plugin", "plugins")):
        scope = "dev"
    scope = scope or "runtime"
    if package.text("path"):
        return Dependency(name, scope, place, by_folder.get(join(parent(path), address)))
    return Dependency(name, scope, place, aliases=(address,))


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
    if calls and (tools := _TOOLS_VERSION.search(text)):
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
