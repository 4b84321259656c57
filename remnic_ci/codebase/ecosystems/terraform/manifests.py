"""Terraform: each folder of .tf files is a module.

See https://developer.hashicorp.com/terraform/language/modules
"""

from collections.abc import Iterator, Mapping

from remnic_ci.codebase.ecosystems.terraform.hcl import HclEntry, parse_hcl
from remnic_ci.codebase.manifests.addresses import plain_address
from remnic_ci.codebase.manifests.sources import Sources
from remnic_ci.codebase.manifests.workspaces import one_per_folder
from remnic_ci.codebase.model import Dependency, FileLine, Package, Runtime
from remnic_ci.core.paths import join, name_of, parent

_DEFAULT_REGISTRIES = ("registry.terraform.io/", "registry.opentofu.org/")
# A provider with no `source` is this publisher's.
_DEFAULT_PUBLISHER = "hashicorp"
_BUILT_IN_PROVIDER = "terraform"


def read(sources: Sources) -> Iterator[Package]:
    # Terraform passes over hidden files, such as an editor's lock files.
    paths = [path for path in sources.paths if not name_of(path).startswith(".")]
    # By folder, the file that stands for the module.
    manifests = one_per_folder(paths) | one_per_folder(sources.named("main.tf"))
    paths = [path for path in paths if sources.stands_alone(manifests[parent(path)])]
    sources.prefetch(paths)
    modules: dict[str, dict[str, HclEntry]] = {}
    for path in paths:
        file = sources.parse(path, parse_hcl) or parse_hcl("")
        modules.setdefault(manifests[parent(path)], {})[path] = file
    for manifest, files in modules.items():
        calls = list(_module_sources(files))
        dependencies = [_module(address, place, manifests) for address, place in calls]
        settings = [block for file in files.values() for block in file.named("terraform")]
        versions = {block.text_at("required_version") for block in settings} - {""}
        unread_reason = ""
        if not all(address for address, _place in calls):
            unread_reason = "a module's `source` is computed"
        yield sources.package(
            manifest,
            None,
            dependencies=dependencies + _providers(files),
            # One in .github/ sets up the project's CI.
            auxiliary=manifest.startswith("."),
            runtimes=[Runtime("terraform", ", ".join(sorted(versions)))],
            unread_reason=unread_reason,
            other_files=files,
        )


def _module_sources(files: Mapping[str, HclEntry]) -> Iterator[tuple[str, FileLine]]:
    for path, file in files.items():
        for module in file.named("module"):
            for source in module.named("source"):
                yield source.text, FileLine(path, source.line)


def _module(source: str, place: FileLine, manifests: Mapping[str, str]) -> Dependency:
    if source.partition("/")[0] in (".", ".."):
        folder = join(parent(place.path), source)
        return Dependency(folder, "runtime", place, manifests.get(folder))
    return Dependency(_address(source), "runtime", place)


def _providers(files: Mapping[str, HclEntry]) -> list[Dependency]:
    """Those of `required_providers`, and those that are only configured."""
    by_local_name: dict[str, Dependency] = {}
    for path, file in files.items():
        for configured in reversed(file.named("provider")):
            for name in configured.labels:
                by_local_name.setdefault(name, _provider(name, FileLine(path, configured.line)))
        for settings in file.named("terraform"):
            for listed in settings.named("required_providers"):
                # `aws = { source = "hashicorp/aws" }`, or as before 0.13 `aws = "~> 2.0"`
                for required in listed.entries:
                    source = required.text_at("source") or required.name
                    by_local_name[required.name] = _provider(source, FileLine(path, required.line))
    by_local_name.pop(_BUILT_IN_PROVIDER, None)
    return list(by_local_name.values())


def _provider(source: str, place: FileLine) -> Dependency:
    name = _address(source).lower()
    if "/" not in name:
        name = f"{_DEFAULT_PUBLISHER}/{name}"
    return Dependency(name, "runtime", place)


def _address(source: str) -> str:
    address = plain_address(source)
    for registry in _DEFAULT_REGISTRIES:
        address = address.removeprefix(registry)
    return address
