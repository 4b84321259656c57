"""Terraform: each folder of .tf files is a module.

See https://developer.hashicorp.com/terraform/language/modules
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from remnic_ci.codebase.ecosystems.terraform.hcl import HclBlock, parse_hcl
from remnic_ci.codebase.manifests.addresses import plain_address
from remnic_ci.codebase.manifests.scripts import NamedDependency
from remnic_ci.codebase.manifests.sources import Sources
from remnic_ci.codebase.model import Dependency, Package, Runtime
from remnic_ci.core.paths import child, join, name_of, parent

_DEFAULT_REGISTRIES = ("registry.terraform.io/", "registry.opentofu.org/")
# A provider with no `source` is this publisher's.
_DEFAULT_PUBLISHER = "hashicorp"
_BUILT_IN_PROVIDER = "terraform"


class _File(NamedTuple):
    # Each is named by its `source`.
    module_calls: Sequence[NamedDependency] = ()
    # By their local names: those of `required_providers`, and those that are only configured.
    required_providers: Mapping[str, NamedDependency] = {}
    configured_providers: Mapping[str, NamedDependency] = {}
    required_version: str = ""
    computes_a_source: bool = False


def read(sources: Sources) -> Iterator[Package]:
    modules = _Modules(sources)
    standing = list(filter(sources.stands_alone, modules.manifests.values()))
    sources.prefetch(path for manifest in standing for path in modules.paths[parent(manifest)])
    for manifest in standing:
        files = modules.files_of(manifest)
        versions = {file.required_version for file in files.values()} - {""}
        unread_reason = ""
        if any(file.computes_a_source for file in files.values()):
            unread_reason = "a module's `source` is computed"
        yield sources.package(
            manifest,
            None,
            dependencies=[*modules.calls_of(manifest), *_providers(files)],
            # One in .github/ sets up the project's CI.
            auxiliary=manifest.startswith("."),
            runtimes=[Runtime("terraform", ", ".join(sorted(versions)))],
            unread_reason=unread_reason,
            other_files=files,
        )


class _Modules:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        # By folder: its files, and the one that stands for the module.
        self.paths: dict[str, list[str]] = {}
        self.manifests: dict[str, str] = {}
        for path in sources.paths:
            # Terraform passes over hidden files, such as an editor's lock files.
            if not name_of(path).startswith("."):
                self.paths.setdefault(parent(path), []).append(path)
        for folder, paths in self.paths.items():
            self.manifests[folder] = paths[0]
            if child(folder, "main.tf") in paths:
                self.manifests[folder] = child(folder, "main.tf")

    def files_of(self, manifest: str) -> dict[str, _File]:
        paths = self.paths[parent(manifest)]
        return {path: self._sources.parse(path, _parse) or _File() for path in paths}

    def calls_of(self, manifest: str) -> Iterator[Dependency]:
        for path, file in self.files_of(manifest).items():
            for call in file.module_calls:
                if call.name.startswith(("./", "../")) or call.name in (".", ".."):
                    folder = join(parent(path), call.name)
                    yield call._replace(name=folder).in_file(path, self.manifests.get(folder))
                else:
                    yield call._replace(name=_address(call.name)).in_file(path)


def _providers(files: Mapping[str, _File]) -> Iterator[Dependency]:
    by_local_name: dict[str, Dependency] = {}
    for path, file in files.items():
        for local_name, provider in file.configured_providers.items():
            by_local_name.setdefault(local_name, provider.in_file(path))
        for local_name, provider in file.required_providers.items():
            by_local_name[local_name] = provider.in_file(path)
    by_local_name.pop(_BUILT_IN_PROVIDER, None)
    yield from by_local_name.values()


def _parse(text: str) -> _File:
    file = parse_hcl(text)
    calls = []
    computes_a_source = False
    for module in file.named("module"):
        source = module.attributes.get("source")
        if source and source.text:
            calls.append(NamedDependency(source.text, "runtime", source.line))
        elif source:
            computes_a_source = True
    configured = {}
    for provider in file.named("provider"):
        for local_name in provider.labels:
            configured[local_name] = _provider(local_name, provider.line)
    required: dict[str, NamedDependency] = {}
    version = ""
    for settings in file.named("terraform"):
        version = settings.text("required_version") or version
        for listed in settings.named("required_providers"):
            required |= _required_providers(listed)
    return _File(calls, required, configured, version, computes_a_source)


def _required_providers(listed: HclBlock) -> dict[str, NamedDependency]:
    """Each is `aws = { source = "hashicorp/aws" }`, or as before 0.13 `aws = "~> 2.0"`."""
    sources = {block.kind: block.text("source") for block in listed.blocks}
    found = {}
    for local_name, attribute in listed.attributes.items():
        found[local_name] = _provider(sources.get(local_name) or local_name, attribute.line)
    return found


def _provider(source: str, line: int) -> NamedDependency:
    name = _address(source).lower()
    if "/" not in name:
        name = f"{_DEFAULT_PUBLISHER}/{name}"
    return NamedDependency(name, "runtime", line)


def _address(source: str) -> str:
    address = plain_address(source)
    for registry in _DEFAULT_REGISTRIES:
        address = address.removeprefix(registry)
    return address
