"""Who is a member of a JavaScript workspace, and how its package manager links members."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from remnic_ci.codebase.manifests.sources import Sources
from remnic_ci.codebase.manifests.tables import parse_json, parse_jsonc
from remnic_ci.codebase.manifests.workspaces import matching, one_per_folder
from remnic_ci.core.errors import Unreadable
from remnic_ci.core.paths import child, is_within, join, matcher, nearest_folder, parent
from remnic_ci.core.text.formats import compose_yaml

PNPM_WORKSPACE = "pnpm-workspace.yaml"
NX_PROJECT = "project.json"
_LERNA_DEFAULT = ["packages/*"]
_MANAGERS = {
    PNPM_WORKSPACE: "pnpm",
    "pnpm-lock.yaml": "pnpm",
    "bun.lock": "bun",
    "bun.lockb": "bun",
    "yarn.lock": "yarn",
    ".yarnrc.yml": "yarn",
}
_PNPM_9_OR_LATER = re.compile(r"pnpm@(?:9|\d\d)")
# A range of one comparison: ^1.2.3, ~1.2, 1.x or 1.2.3-beta.
_SIMPLE_RANGE = re.compile(r"(?P<operator>[~^]?)=?v?(?P<numbers>\d+(?:\.\d+){0,2})(?:[.+-]\S*)?")


class _PnpmWorkspace(NamedTuple):
    packages: list[str] | None = None
    # The value of `linkWorkspacePackages`, or nothing.
    linking: str = ""


class Workspaces:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        # A pnpm workspace needs no package.json; its own file then stands as the root.
        manifests = one_per_folder(sources.paths)
        self._nx_roots = {folder for folder in manifests if "nx.json" in sources.files_in(folder)}
        self._nx_folders = list(self._find_nx_folders())
        self.by_folder = {folder: child(folder, NX_PROJECT) for folder in self._nx_folders}
        self.by_folder |= manifests

    def members(self, path: str) -> set[str] | None:
        """The members of the workspace that starts at a manifest, or None if none does."""
        if path.endswith(NX_PROJECT) or not self._may_be_root(path):
            return None
        declarations = (self._declared_members(path), self._lerna_members(path))
        found = [members for members in declarations if members is not None]
        if parent(path) in self._nx_roots:
            found.append(self._nx_members(parent(path), stands_alone=not found))
        if not found:
            return None
        return set().union(*found)

    def links_ranges(self, root: str, *, uses_protocol: bool) -> bool:
        """Whether a plain range means the member of that name, if its version fits."""
        folder = parent(root)
        manager = self.manager(root)
        if manager not in ("bun", "pnpm"):
            return self._setting(child(folder, ".yarnrc.yml"), _yarn_linking) != "false"
        in_npmrc = self._setting(child(folder, ".npmrc"), _npm_linking)
        if manager == "bun":
            in_bunfig = self._setting(child(folder, "bunfig.toml"), _bun_linking)
            return (in_bunfig or in_npmrc) != "false"
        if linking := self._pnpm(folder).linking or in_npmrc:
            return linking != "false"
        # pnpm linked them until version 9. Since then, members need the `workspace:` protocol.
        return not uses_protocol and not _PNPM_9_OR_LATER.match(self._declared_manager(root))

    def manager(self, root: str) -> str:
        declared = self._declared_manager(root).partition("@")[0]
        if declared in ("npm", *_MANAGERS.values()):
            return declared
        for file, name in _MANAGERS.items():
            if file in self._sources.files_in(parent(root)):
                return name
        return "npm"

    def _declared_manager(self, root: str) -> str:
        if root.endswith(PNPM_WORKSPACE):
            return ""
        return self._sources.table(root, parse_json).text_if_any("packageManager")

    def _may_be_root(self, path: str) -> bool:
        """A quick answer for the many manifests that are plainly members."""
        beside = self._sources.files_in(parent(path))
        if PNPM_WORKSPACE in beside or "lerna.json" in beside or "nx.json" in beside:
            return True
        return "workspaces" in self._sources.table(path, parse_json)

    def _setting(self, path: str, parser: Callable[[str], str]) -> str | None:
        if not self._sources.exists(path):
            return None
        return self._sources.peek(path, parser)

    def _pnpm(self, folder: str) -> _PnpmWorkspace:
        path = child(folder, PNPM_WORKSPACE)
        if not self._sources.exists(path):
            return _PnpmWorkspace()
        return self._sources.parse(path, _parse_pnpm) or _PnpmWorkspace()

    def _declared_members(self, path: str) -> set[str] | None:
        folder = parent(path)
        patterns = self._pnpm(folder).packages
        if patterns is not None:
            return matching(folder, patterns, self.by_folder)
        if path.endswith(PNPM_WORKSPACE):
            return None
        table = self._sources.table(path, parse_json)
        if table.holds("workspaces", dict):
            patterns = table.table("workspaces").texts("packages")
        else:
            patterns = table.texts("workspaces")
        if not patterns:
            return None
        return matching(folder, _without_retracted(patterns), self.by_folder)

    def _lerna_members(self, path: str) -> set[str] | None:
        config = child(parent(path), "lerna.json")
        if not self._sources.exists(config):
            return None
        patterns = self._sources.table(config, parse_jsonc).texts("packages")
        if not patterns and self._declared_members(path) is None:
            patterns = _LERNA_DEFAULT
        return matching(parent(path), patterns, self.by_folder)

    def _nx_members(self, root: str, *, stands_alone: bool) -> set[str]:
        found = {self.by_folder[folder] for folder in self._nx_folders if is_within(folder, root)}
        if stands_alone:
            # Nothing else says which package.json belongs, so each counts as it would without Nx.
            below = (path for path in self.by_folder.values() if is_within(path, root))
            found.update(filter(self._sources.stands_alone, below))
        return found

    def _find_nx_folders(self) -> Iterator[str]:
        if not self._nx_roots:
            return
        for folder, names in self._sources.folders.items():
            if NX_PROJECT not in names or nearest_folder(folder, self._nx_roots) is None:
                continue
            if "fixture" not in folder and not self._sources.in_output(child(folder, NX_PROJECT)):
                yield folder


def _without_retracted(patterns: list[str]) -> list[str]:
    """npm drops a negation once a later pattern names something within it. pnpm does not."""
    kept = []
    for index, pattern in enumerate(patterns):
        if pattern.startswith("!"):
            is_negated = matcher([join("", pattern.removeprefix("!"))])
            later = [join("", each) for each in patterns[index:] if not each.startswith("!")]
            if any(map(is_negated, later)):
                continue
        kept.append(pattern)
    return kept


def may_satisfy(version: str, wanted: str) -> bool:
    """False only where a range plainly means another line of releases, as ^1.2 does for 2.0.0."""
    have = _SIMPLE_RANGE.fullmatch(version)
    for alternative in wanted.split("||"):
        want = _SIMPLE_RANGE.fullmatch(alternative.strip())
        if not have or not want:
            return True
        fixed = _fixed_numbers(want["operator"], want["numbers"].split("."))
        if have["numbers"].split(".")[: len(fixed)] == fixed:
            return True
    return False


def _fixed_numbers(operator: str, numbers: list[str]) -> list[str]:
    """The leading numbers that every version in a range shares."""
    if operator == "^" and numbers[0] != "0":
        return numbers[:1]
    if operator:
        return numbers[:2]
    return numbers


def _yarn_linking(text: str) -> str:
    return _value_of("enableTransparentWorkspaces", text)


def _bun_linking(text: str) -> str:
    return _value_of("linkWorkspacePackages", text)


def _npm_linking(text: str) -> str:
    return _value_of("link-workspace-packages", text)


def _value_of(setting: str, text: str) -> str:
    found = re.search(rf"""^{setting}[ \t]*[:=][ \t]*["']?(\w+)""", text, re.MULTILINE)
    if not found:
        return ""
    return found[1]


def _parse_pnpm(text: str) -> _PnpmWorkspace:
    import yaml

    document = compose_yaml(text)
    if document is None:
        return _PnpmWorkspace()
    if not isinstance(document, yaml.MappingNode):
        raise Unreadable("its top level is not a mapping")
    packages = None
    for key, value in document.value:
        if key.value == "packages" and value.value != "":
            is_list = isinstance(value, yaml.SequenceNode)
            if not is_list or not all(isinstance(item, yaml.ScalarNode) for item in value.value):
                raise Unreadable("`packages` is not a list of strings", key.start_mark.line + 1)
            packages = [item.value for item in value.value]
    return _PnpmWorkspace(packages, _value_of("linkWorkspacePackages", text))
