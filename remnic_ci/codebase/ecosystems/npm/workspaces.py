"""Who is a member of a JavaScript workspace, and how its package manager links members.

See `npm help workspaces`; https://pnpm.io/workspaces
"""

import re
from collections.abc import Iterator

from remnic_ci.codebase.manifests.scripts import first
from remnic_ci.codebase.manifests.sources import Sources
from remnic_ci.codebase.manifests.tables import parse_json, parse_jsonc
from remnic_ci.codebase.manifests.workspaces import matching, one_per_folder
from remnic_ci.core.paths import child, is_within, join, matcher, nearest_folder, parent

PNPM_WORKSPACE = "pnpm-workspace.yaml"
NX_PROJECT = "project.json"
_LERNA_DEFAULT = ["packages/*"]
MANAGERS = {
    PNPM_WORKSPACE: "pnpm",
    "pnpm-lock.yaml": "pnpm",
    "bun.lock": "bun",
    "bun.lockb": "bun",
    "yarn.lock": "yarn",
    ".yarnrc.yml": "yarn",
    "package-lock.json": "npm",
}
_PNPM_9_OR_LATER = re.compile(r"pnpm@(?:9|\d\d)")
# A range of one comparison: ^1.2.3, ~1.2, 1.x or 1.2.3-beta.
_SIMPLE_RANGE = re.compile(r"(?P<operator>[~^]?)=?v?(?P<numbers>\d+(?:\.\d+){0,2})(?:[.+-]\S*)?")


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
        if path.endswith(NX_PROJECT):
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
            return self._setting(folder, ".yarnrc.yml", "enableTransparentWorkspaces") != "false"
        in_npmrc = self._setting(folder, ".npmrc", "link-workspace-packages")
        if manager == "bun":
            in_bunfig = self._setting(folder, "bunfig.toml", "linkWorkspacePackages")
            return (in_bunfig or in_npmrc) != "false"
        if linking := self._setting(folder, PNPM_WORKSPACE, "linkWorkspacePackages") or in_npmrc:
            return linking != "false"
        # pnpm linked them until version 9. Since then, members need the `workspace:` protocol.
        return not uses_protocol and not _PNPM_9_OR_LATER.match(self._declared_manager(root))

    def manager(self, root: str) -> str:
        declared = self._declared_manager(root).partition("@")[0]
        if declared in MANAGERS.values():
            return declared
        for file, name in MANAGERS.items():
            if file in self._sources.files_in(parent(root)):
                return name
        return "npm"

    def _declared_manager(self, root: str) -> str:
        if root.endswith(PNPM_WORKSPACE):
            return ""
        return self._sources.table(root, parse_json).text_if_any("packageManager")

    def _setting(self, folder: str, file: str, key: str) -> str:
        """A word in a YAML, TOML or INI file."""
        text = self._sources.text(child(folder, file))
        return first(rf"""^{key}[ \t]*[:=][ \t]*["']?(\w+)""", text)

    def _declared_members(self, path: str) -> set[str] | None:
        folder = parent(path)
        if self._sources.exists(child(folder, PNPM_WORKSPACE)):
            # Importing yaml takes 15 ms.
            from remnic_ci.codebase.manifests.yaml_tables import parse_yaml

            pnpm = self._sources.table(child(folder, PNPM_WORKSPACE), parse_yaml)
            if pnpm.data.get("packages") is not None:
                return matching(folder, pnpm.texts("packages"), self.by_folder)
        if path.endswith(PNPM_WORKSPACE):
            return None
        patterns = self._sources.table(path, parse_json).listed("workspaces", "packages")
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
