"""RubyGems and Bundler: gemspecs and Gemfiles."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from remnic_ci.card.ecosystems.support.scripts import (
    QUOTED,
    LineIndex,
    Mention,
    first,
    without_hash_comments,
)
from remnic_ci.card.ecosystems.support.sources import Sources
from remnic_ci.card.ecosystems.support.workspaces import Siblings
from remnic_ci.card.model import EntryPoint, Package
from remnic_ci.core.paths import join, name_of, parent

_LITERAL = r"""(?:["']|%[qQ][<({\[])([\w.-]+)["'>)}\]]"""
_DEPENDENCY = re.compile(rf"\.add_(runtime_|development_)?dependency[\s(]*{_LITERAL}")
_EXECUTABLES = re.compile(
    r"\.executables?[ \t]*(?:\+?=|<<)\s*(%[wW][\[({][^\])}]{0,2000}|\[[^\]]{0,2000}|.*)"
)
_GEM = re.compile(rf"\bgem[\s(]+{_LITERAL}")
_GROUPS = re.compile(r"\bgroups?(?::|\s*=>|\b)\s*(%i\[[^\]]*|\[[^\]]*|.*)")
_OPENS_BLOCK = re.compile(r"^(?:if|unless|case|begin|def)\b|(?:\bdo|\{)(?:\s*\|[^|]*\|)?$")
_DEV_GROUPS = frozenset(
    "development dev test tests spec doc docs lint rubocop ci debug tools benchmark".split()  # noqa: SIM905
)


class _Gem(NamedTuple):
    name: str
    needs: list[Mention]
    # None: computed, which by convention means every file in `bindir`.
    executables: list[str] | None
    bindir: str = "bin"


def read(sources: Sources) -> Iterator[Package]:
    paths = list(filter(sources.stands_alone, sources.paths))
    sources.prefetch(paths)
    gemspecs = [path for path in paths if path.endswith(".gemspec")]
    gems = {path: sources.parse(path, _gemspec) or _Gem("", [], []) for path in gemspecs}
    # RubyGems expects a gemspec to be named for its gem, which serves where the name is computed.
    names = {p: gem.name or name_of(p).removesuffix(".gemspec") for p, gem in gems.items()}
    with_gemspec = set(map(parent, gemspecs))
    for path in paths:
        if parent(path) not in with_gemspec:
            gems[path] = sources.parse(path, _gemfile) or _Gem("", [], [])
    siblings = Siblings(names, dict.fromkeys(gems, False))
    for path, gem in gems.items():
        commands = gem.executables
        if commands is None:
            commands = list(sources.files_in(join(parent(path), gem.bindir)))
        yield sources.package(
            path,
            names.get(path),
            [EntryPoint(name, "command", join(gem.bindir, name)) for name in commands],
            [need.in_file(path, siblings.find(need.name, path)) for need in gem.needs],
        )


def _gemspec(text: str) -> _Gem:
    script = without_hash_comments(text)
    name = first(rf"\.name\s*=\s*{_LITERAL}", script)
    lines = LineIndex(script)
    needs = [
        Mention(
            found[2], "dev" if found[1] == "development_" else "runtime", lines.line_at(found.end())
        )
        for found in _DEPENDENCY.finditer(script)
    ]
    executables: list[str] | None = []
    for value in _EXECUTABLES.findall(script):
        if not value.startswith(("%w", "%W", "[", '"', "'")):
            executables = None
            break
        listed = value[3:].split() if value.startswith("%") else QUOTED.findall(value)
        executables = [*(executables or []), *(item for item in listed if "#{" not in item)]
    bindir = first(r"""\.bindir\s*=\s*["']([\w./-]+)["']""", script)
    return _Gem(
        name or first(rf"Specification\.new[\s(]*{_LITERAL}", script),
        needs,
        executables,
        bindir or ("exe" if re.search(r"executables.{0,80}\bexe\b", script) else "bin"),
    )


def _gemfile(text: str) -> _Gem:
    needs = []
    in_dev_group = [False]
    script = without_hash_comments(text)
    lines = LineIndex(script)
    for statement in re.finditer(r"(?:,[ \t]*\n|.)+", script):
        line = " ".join(statement[0].split())
        number = lines.line_at(statement.start())
        groups = _GROUPS.search(QUOTED.sub(lambda m: m[1].replace("group", ""), line[:1000]))
        named = (
            set(re.findall(r"\w+", re.split(r"\bdo\b|\{|\w+: ", groups[1])[0])) - {"i"}
            if groups
            else set()
        )
        for_dev = in_dev_group[-1] or bool(named and named <= _DEV_GROUPS)
        needs += [
            Mention(gem, "dev" if for_dev else "runtime", number) for gem in _GEM.findall(line)
        ]
        if _OPENS_BLOCK.search(line[:1000]):
            in_dev_group.append(for_dev)
        elif line in ("end", "}") and len(in_dev_group) > 1:
            in_dev_group.pop()
    return _Gem("", needs, [])
