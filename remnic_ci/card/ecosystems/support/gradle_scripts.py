"""The literal parts of Gradle scripts, in Groovy or Kotlin."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from remnic_ci.card.ecosystems.support.scripts import (
    QUOTED,
    LineIndex,
    Mention,
    first,
    without_slash_comments,
)
from remnic_ci.card.model import Scope

_TOKEN = re.compile(r""""(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|,\s*|[{}()\[\];\n]""")
_CONFIGURATION = re.compile(r"""(?:add\s*\(?\s*)?["']?(\w+)""")
_PROJECT = re.compile(
    r"""\bproject\s*\(\s*(?:path\s*[:=]\s*)?["']([^"'$\n]+)["']|\b(projects\.[\w.]+)"""
)
_LIBRARY = re.compile(
    r"""["']([\w.-]+:[\w.-]+)[:"'@]|\b(libs\.(?!versions\.)[\w.]+)"""
    r"""|\bgroup\s*[:=]\s*["']([\w.-]+)["'],\s*name\s*[:=]\s*["']([\w.-]+)["']"""
)
_PROPERTY_OF_PROJECT = re.compile(
    r"""(?:project|findProject)\s*\(\s*["']([^"']+)["']\s*\)[?!]*\.(name|projectDir)\s*=(.+)"""
)
_MAIN_CLASS = re.compile(
    r"""(?:\bmainClass(?:Name)? ?(?:=|\.set ?\()|Main-Class["']\]? ?(?:[:=,]|to))"""
    r""" ?["']([\w.]+)["']"""
)
_RUNTIME = re.compile(r"(?i)(?:api|implementation|compileOnly|runtimeOnly)$|^(?:compile|runtime)$")
_TEST = re.compile(r"(?<![a-z])test|Test")
# Dependencies in these blocks belong to other projects, or only constrain versions.
_NOT_OURS = re.compile(r"(?:subprojects|constraints|configure|project)\b")


class Settings(NamedTuple):
    name: str
    included: set[str]
    folders: dict[str, str]
    names: dict[str, str]
    # Includes whose arguments only Gradle could work out.
    computed: list[str]


class Build(NamedTuple):
    projects: list[Mention]
    libraries: list[Mention]
    main_class: str


def parse_settings(text: str) -> Settings:
    script = without_slash_comments(text)
    name = first(r"""rootProject\.name\s*=\s*["']([^"'$\n]+)["']""", script)
    settings = Settings(name, set(), {}, {}, [])
    for statement, _, _ in _statements(script):
        if re.search(r"(?:^|\)\s*)include[\s(]", statement):
            arguments = statement.partition("include")[2]
            listed = QUOTED.findall(arguments)
            if "$" in arguments or re.search(r"\w", QUOTED.sub("", arguments)):
                settings.computed.append(arguments)
                listed = listed if "$" in arguments else []
            for path in (_absolute(path) for path in listed if "$" not in path):
                # Including :a:b makes a project of :a too.
                parts = path.split(":")[:20]
                settings.included.update(":".join(parts[: n + 2]) for n in range(len(parts) - 1))
        elif (assigned := _PROPERTY_OF_PROJECT.match(statement)) and QUOTED.search(assigned[3]):
            value = re.sub(r"^\$\{?\w+\}?/", "", QUOTED.findall(assigned[3])[-1])
            values = settings.names if assigned[2] == "name" else settings.folders
            values[_absolute(assigned[1])] = value
    return settings


def parse_build(text: str) -> Build:
    script = without_slash_comments(text)
    build = Build([], [], _main_class(script))
    for statement, blocks, line in _statements(script):
        configuration = _CONFIGURATION.match(statement)
        inside = any(block.endswith("dependencies") for block in blocks)
        if not configuration or not inside or any(map(_NOT_OURS.match, blocks)):
            continue
        if configuration[1] in ("exclude", "because", "val", "def", "requireCapability"):
            continue
        for_tests = any(map(_TEST.search, (configuration[1], *blocks)))
        scope: Scope = "runtime" if _RUNTIME.search(configuration[1]) and not for_tests else "dev"
        for path, accessor in _PROJECT.findall(statement):
            build.projects.append(Mention(path or accessor, scope, line))
        for library, alias, group, artifact in _LIBRARY.findall(_PROJECT.sub("", statement)):
            name = library or alias.removesuffix(".get") or f"{group}:{artifact}"
            build.libraries.append(Mention(name, scope, line))
    return build


def _main_class(script: str) -> str:
    """The application's or the jar's, not that of a task which runs some tool."""
    for statement, blocks, _ in _statements(script):
        found = _MAIN_CLASS.search(statement)
        if found and not any(
            re.search(r"Exec|javaexec|^tasks?[ .](?:register|create|\w+\()", b)
            and "Jar" not in b
            and "jar" not in b
            for b in blocks
        ):
            return found[1]
    return ""


def _absolute(path: str) -> str:
    return ":" + path.lstrip(":")


def _statements(script: str) -> Iterator[tuple[str, list[str], int]]:
    """Each statement, with the heads of the blocks around it."""
    blocks: list[str] = []
    depths: list[int] = []
    start = depth = 0
    lines = LineIndex(script)
    for token in _TOKEN.finditer(script + "\n"):
        mark = token[0]
        depth = max(0, depth + (mark in "([") - (mark in ")]"))
        if mark in "{}" or (mark in ";\n" and not depth):
            statement = " ".join(script[start : token.start()].split())
            line = lines.line_at(start)
            start = token.end()
            if statement:
                yield statement, blocks[-20:], line
            if mark == "{":
                blocks.append(statement[:200])
                depths.append(depth)
                depth = 0
            elif mark == "}" and blocks:
                blocks.pop()
                depth = depths.pop()
