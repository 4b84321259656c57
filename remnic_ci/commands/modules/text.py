"""What `modules` says, as text and as Markdown."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from remnic_ci.codebase.files.modules import ROOT
from remnic_ci.commands.modules.graph import picture
from remnic_ci.commands.modules.model import FileImport, MappedLink, ModuleMap, members
from remnic_ci.core.paths import ancestors, is_within, name_of, parent, relative_to
from remnic_ci.core.text.escaping import for_terminal, printable
from remnic_ci.core.text.phrases import listed, plural
from remnic_ci.core.text.templates import render, tidy

_MOST_LISTED = 20
_MOST = 0.75
# The Go or Java files that lie directly in a section's folder.
_TOP = "(top)"
_NOTHING = (
    "No source file in Python, JavaScript, TypeScript, Go, Java, Kotlin, Rust, C# or PHP was found."
)
_NO_RULE = "No rule to suggest: no order between the modules holds today."


class _Row(NamedTuple):
    layer: int
    name: str
    # Empty for a module that is one file.
    size: str
    imports: list[str]
    type_imports: list[str]


class _Section(NamedTuple):
    """One package. Its modules are named from `folder`, which most of them lie in."""

    folder: str
    rows: list[_Row]


def modules_text(found: ModuleMap) -> str:
    if found["suggestions"] is not None:
        return _rules(found["suggestions"])
    blocks = [_section_text(section) for section in _sections(found)] or [_NOTHING]
    for title, items in _lists(found).items():
        blocks.append("\n  ".join([f"{title}:", *map(printable, items)]))
    return "\n\n".join(blocks)


def modules_markdown(found: ModuleMap) -> str:
    rules = None
    if found["suggestions"] is not None:
        rules = _rules(found["suggestions"])
    page = render(
        "modules.md",
        picture=picture(found, _labels(found)),
        sections=_sections(found),
        nothing=_NOTHING,
        lists=_lists(found),
        rules=rules,
    )
    return for_terminal(tidy(page))


def _labels(found: ModuleMap) -> dict[str, str]:
    """For the graph: each module's short name, after its package's if there are several."""
    labels = {}
    for package in found["packages"]:
        folder = _home_folder(members(package))
        for module in members(package):
            labels[module] = _name_in(module, folder)
            if len(found["packages"]) > 1 and package["path"] != ROOT:
                labels[module] = f"{name_of(package['path'])}: {labels[module]}"
    return labels


def _rules(rules: list[str]) -> str:
    if not rules:
        return f"# {_NO_RULE}"
    return "\n".join(
        [
            "# These rules hold today. Put those that you mean to keep in a record's frontmatter,",
            "# or give each to `remnic-ci adr record --enforce`.",
            "enforce:",
            *(f"  - {json.dumps(rule, ensure_ascii=False)}" for rule in rules),
        ]
    )


def _section_text(section: _Section) -> str:
    lines = [f"{section.folder or ROOT} ({plural(len(section.rows), 'module')})"]
    layer = None
    for row in section.rows:
        if row.layer != layer:
            layer = row.layer
            lines.append(f"  Layer {layer}")
        line = f"    {row.name}"
        if row.size:
            line += f" ({row.size})"
        targets = [*row.imports, *(f"{name} (types)" for name in row.type_imports)]
        if targets:
            line += " -> " + ", ".join(targets)
        lines.append(line)
    return "\n".join(map(printable, lines))


def _sections(found: ModuleMap) -> list[_Section]:
    links: dict[str, list[MappedLink]] = {}
    for link in sorted(found["links"], key=lambda link: -link["count"]):
        links.setdefault(link["source"], []).append(link)
    package_of = {module: each["path"] for each in found["packages"] for module in members(each)}
    sections = []
    for package in found["packages"]:
        folder = _home_folder(members(package))
        rows = []
        for depth, layer in enumerate(package["layers"]):
            for module in layer:
                row = _Row(len(package["layers"]) - depth, _name_in(module, folder), "", [], [])
                if module in found["file_counts"]:
                    row = row._replace(size=plural(found["file_counts"][module], "file"))
                _add_targets(row, links.get(module, []), folder, package_of)
                rows.append(row)
        sections.append(_Section(folder, rows))
    return sections


def _add_targets(
    row: _Row, links: list[MappedLink], folder: str, package_of: dict[str, str]
) -> None:
    """A module of another package is named by that package."""
    at_runtime: dict[str, bool] = {}
    for link in links:
        package = package_of.get(link["target"])
        if package is None:
            name = f"[{link['target']}]"
        elif package == package_of[link["source"]]:
            name = _name_in(link["target"], folder)
        else:
            name = f"[{package}]"
        at_runtime[name] = at_runtime.get(name, False) or link["at_runtime"] > 0
    for name, is_needed in at_runtime.items():
        if is_needed:
            row.imports.append(name)
        else:
            row.type_imports.append(name)


def _lists(found: ModuleMap) -> dict[str, list[str]]:
    """The lists under the map, by title. An empty one is left out."""
    unresolved = [f"{i['path']}:{i['line']} {i['name']}" for i in found["unresolved"]]
    skipped = [f"{file['path']}: {file['reason']}" for file in found["skipped"]]
    lists = {
        "Cycles": [_cycle_line(cycle) for cycle in found["cycles"]],
        "Imports": [_import_line(item) for item in found["imports"]],
        f"Unresolved ({plural(len(unresolved), 'import')})": list(_capped(unresolved)),
        f"Skipped ({plural(len(skipped), 'file')})": list(_capped(skipped)),
        "Not read": [f"{name}: {plural(n, 'file')}" for name, n in found["not_read"].items()],
    }
    return {title: items for title, items in lists.items() if items}


def _capped(items: list[str]) -> Iterator[str]:
    yield from items[:_MOST_LISTED]
    if len(items) > _MOST_LISTED:
        yield f"and {len(items) - _MOST_LISTED:,} more, which --format json lists"


def _cycle_line(cycle: list[str]) -> str:
    folder = _shared_folder(cycle)
    names = listed([_name_in(module, folder) for module in cycle], _MOST_LISTED)
    if not folder:
        return f"{len(cycle)} modules: {names}"
    return f"{len(cycle)} modules in {folder}: {names}"


def _import_line(item: FileImport) -> str:
    line = f"{item['path']}:{item['line']} -> {item['target'] or item['external']}"
    if item["external"]:
        line += " (external)"
    if item["type_only"]:
        line += " (types)"
    return line


def _home_folder(paths: list[str]) -> str:
    """The deepest folder that holds most of them. A stray script must not lengthen every name."""
    shared = _shared_folder(paths)
    counts = Counter(folder for path in paths for folder in ancestors(path))
    homes = [folder for folder, count in counts.items() if count >= len(paths) * _MOST]
    return max([shared, *homes], key=len)


def _shared_folder(paths: list[str]) -> str:
    """The deepest folder that holds, or is, every one of them."""
    if len(paths) < 2:
        return parent("".join(paths))
    first = min(paths)
    folders = (first, *ancestors(first))
    return next(folder for folder in folders if all(is_within(path, folder) for path in paths))


def _name_in(module: str, folder: str) -> str:
    if module == (folder or ROOT):
        return _TOP
    if is_within(module, folder):
        return relative_to(module, folder)
    return f"/{module}"
