"""The literal parts of gemspecs and Gemfiles.

See `man 5 gemfile`, and RubyGems' "Specification Reference"
"""

import re
from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from remnic_ci.codebase.manifests.scripts import (
    QUOTED,
    LineIndex,
    NamedDependency,
    first,
    without_hash_comments,
)
from remnic_ci.codebase.model import Scope

# "rails", 'rails' or %q<rails>
_NAME = r"""(?:["']|%[qQ][<({\[])([\w.-]+)["'>)}\]]"""
# What a call is given first: a name, "shop-#{part}", or a variable.
_ARGUMENT = r"""(?P<argument> %[qQ][<({\[][\w.-]+ | "[^"\n]*" | '[^'\n]*' | [\w@*:.]+ )"""
# %w[a b], ["a", "b"] or { "a" => "1.0" }
_COLLECTION = r"""
    %[wWi] (?: \[[^\[\]]*\] | \([^()]*\) | \{[^{}]*\} )
    | (?<![\w\])]) \[ (?: [^\[\]] | \[[^\[\]]*\] )* \]
    | \{ (?= \s* (?:["':]|\w+:) ) [^{}]* \}
"""
_BINDING = rf"""
    # %w[a b].each do |name|
      (?: (?P<collection>{_COLLECTION}) | (?<!\w)(?P<named>\w+) | [)\]] )
      (?:\.freeze)? \s* \.each\w* \s* (?:do|\{{) \s* \|\(?(?P<item>\w+)
    # NAMES = %w[a b]
    | ^[ \t]* (?P<variable>\w+) [ \t]*=[ \t]* (?P<value> {_COLLECTION} | "[^"\n]*" | '[^'\n]*' )
"""
_GEMSPEC_STEP = re.compile(
    rf"{_BINDING} | \.add_(?P<kind>runtime_|development_|)dependency [\s(]* {_ARGUMENT}",
    re.VERBOSE | re.MULTILINE,
)
_GEMFILE_STEP = re.compile(
    rf"""{_BINDING} | (?<![\w.:/"'-]) gem (?:[ \t]+|\(\s*) {_ARGUMENT}""", re.VERBOSE | re.MULTILINE
)
# Of a list or a hash, the strings and symbols that come first in each item.
_ITEM = re.compile(r"""(?:^.|,)[\s\[]*(?:["':]|(?=\w+:))(?P<word>[A-Za-z][\w.-]*)""")
_INTERPOLATION = re.compile(r"#\{(\w+)\}")
_REQUIRED_RUBY = r"""\.required_ruby_version\s*=[^"'\n]{0,40}["']([^"'#\n]+)["']"""
_EXECUTABLES = re.compile(
    r"\.executables?[ \t]*(?:\+?=|<<)\s*(%[wW][\[({][^\])}]{0,2000}|\[[^\]]{0,2000}|.*)"
)
# group :test, group: :test or :groups => %i[development test]
_GROUPS = re.compile(r"\bgroups?(?::|\s*=>|\b)\s*(%i\[[^\]]*|\[[^\]]*|.*)")
_OPENS_BLOCK = re.compile(r"^(?:if|unless|case|begin|def)\b|(?:\bdo|\{)(?:\s*\|[^|]*\|)?$")
_CLOSES_BLOCK = re.compile(r"(?:end|\})(?:\s+(?:if|unless)\b.*)?$")
# A line, with those that a comma at its end joins to it.
_STATEMENT = re.compile(r"(?:,[ \t]*\n|.)+")
_INCLUDE = re.compile(r"\beval_gemfile\b|\b(?:instance_)?eval[ (]+File\.read\b")
_DEV_GROUPS = frozenset(
    "development dev test tests spec doc docs lint rubocop ci debug tools benchmark".split()  # noqa: SIM905
)
_LONGEST_STATEMENT = 1000
_MOST_NAMES = 500


class _Word(NamedTuple):
    text: str
    offset: int


class Gemspec:
    def __init__(self, text: str) -> None:
        script = without_hash_comments(text)
        given_name = first(rf"Specification\.new[\s(]*{_NAME}", script)
        self.name = first(rf"\.name\s*=\s*{_NAME}", script) or given_name
        self.summary = _summary(script)
        self.ruby_version = first(_REQUIRED_RUBY, script)
        self.executables = _executables(script)
        self.bindir = _bindir(script)
        self.gems: list[NamedDependency] = []
        lines = LineIndex(script)
        for call, name in _gems(_GEMSPEC_STEP, script):
            scope: Scope = "runtime"
            if call["kind"] == "development_":
                scope = "dev"
            self.gems.append(NamedDependency(name.text, scope, lines.line_at(name.offset)))


class Gemfile:
    def __init__(self, text: str) -> None:
        script = without_hash_comments(text)
        self.ruby_version = first(r"""^ruby[ (]+["']([^"'#\n]+)["']""", script)
        self.version_file = first(r"""^ruby[ (]+(?:file: ?|File\.read\()["']([^"'\n]+)""", script)
        # The path of each `eval_gemfile`, or "" if it is computed.
        self.includes: list[tuple[str, Scope]] = []
        lines = LineIndex(script)
        scope_of_line: dict[int, Scope] = {}
        # A file that is included only if it exists holds someone's local additions.
        has_local_files = "exist" in script
        for statement, scope in _scoped_statements(script):
            for line in range(lines.line_at(statement.start()), lines.line_at(statement.end()) + 1):
                scope_of_line[line] = scope
            if included := _INCLUDE.search(statement[0]):
                path = _included_path(statement[0][included.end() :])
                if path or not has_local_files:
                    self.includes.append((path, scope))
        self.gems: list[NamedDependency] = []
        for call, name in _gems(_GEMFILE_STEP, script):
            scope = scope_of_line[lines.line_at(call.start())]
            self.gems.append(NamedDependency(name.text, scope, lines.line_at(name.offset)))


def _gems(step: re.Pattern[str], script: str) -> Iterator[tuple[re.Match[str], _Word]]:
    """Each gem with the call that adds it, following variables and loops that hold literal names.

    A name that only Ruby could work out is empty.
    """
    variables: dict[str, list[_Word] | None] = {}
    for found in step.finditer(script):
        if found["argument"]:
            names = _names(found["argument"], found.start("argument"), variables)
            if names is None:
                names = [_Word("", found.start())]
            yield from ((found, name) for name in names)
        elif found["variable"]:
            variables[found["variable"]] = _words(found["value"], found.start("value"))
        elif found["collection"]:
            variables[found["item"]] = _words(found["collection"], found.start("collection"))
        else:
            variables[found["item"]] = variables.get(found["named"])


def _words(literal: str, offset: int) -> list[_Word] | None:
    if "#{" in literal and not literal.startswith(("[", "{")):
        return None
    if literal.startswith(("'", '"')):
        return [_Word(literal[1:-1], offset)]
    if literal.startswith("%"):
        words = re.finditer(r"(?<!%)\b\w[\w.-]*", literal)
        return [_Word(word[0], offset + word.start()) for word in words][:_MOST_NAMES]
    items = islice(_ITEM.finditer(literal), _MOST_NAMES)
    return [_Word(item["word"], offset + item.start("word")) for item in items] or None


def _names(
    argument: str, offset: int, variables: dict[str, list[_Word] | None]
) -> list[_Word] | None:
    if argument.startswith("%"):
        return [_Word(argument[len("%q<") :], offset)]
    if not argument.startswith(("'", '"')):
        return variables.get(argument.removesuffix(".to_s").removesuffix(".freeze"))
    template = argument[1:-1]
    if "#{" not in template:
        return [_Word(template, offset)]
    used = sorted(set(_INTERPOLATION.findall(template)))
    if "#{" in _INTERPOLATION.sub("", template) or not all(map(variables.get, used)):
        return None
    names = []
    for words in islice(product(*(variables[name] or [] for name in used)), _MOST_NAMES):
        text = template
        for name, word in zip(used, words, strict=True):
            text = text.replace(f"#{{{name}}}", word.text)
        names.append(_Word(text, words[0].offset))
    return names


def _scoped_statements(script: str) -> Iterator[tuple[re.Match[str], Scope]]:
    """Each statement of a Gemfile, with the scope that its groups and those around it give."""
    enclosing: list[Scope] = ["runtime"]
    for statement in _STATEMENT.finditer(script):
        text = " ".join(statement[0][:_LONGEST_STATEMENT].split())
        scope = enclosing[-1]
        groups = _groups(text)
        if groups and groups <= _DEV_GROUPS:
            scope = "dev"
        yield statement, scope
        if _OPENS_BLOCK.search(text):
            enclosing.append(scope)
        elif _CLOSES_BLOCK.match(text) and len(enclosing) > 1:
            enclosing.pop()


def _groups(statement: str) -> set[str]:
    # Groups may be strings as well as symbols, but the gem "group_by" names none.
    unquoted = QUOTED.sub(lambda string: string[1].replace("group", ""), statement)
    found = _GROUPS.search(unquoted)
    if not found:
        return set()
    listed = re.split(r"\bdo\b|\bif\b|\bunless\b|\{|\w+: |:\w+ ?=>", found[1])[0]
    return set(re.findall(r"\w+", listed.removeprefix("%i")))


def _included_path(arguments: str) -> str:
    """The path in `"a/b"`, `"#{__dir__}/a/b"`, `File.join(__dir__, "a", "b")` and their like."""
    arguments = re.split(r"\b(?:if|unless)\b", arguments)[0]
    path = "/".join(QUOTED.findall(arguments)).removeprefix("#{__dir__}/")
    if "#{" in path:
        return ""
    # This starts from the file's own path, and not from its folder.
    if re.search(r"expand_path\([^()]*,\s*__FILE__", arguments):
        return path.removeprefix("../")
    return path


def _summary(script: str) -> str:
    for pattern in (r'"([^"#\n]+)"', r"'([^'\n]+)'", r"%[qQ]?[{(]([^})#\n]+)"):
        if summary := first(rf"\.summary\s*=\s*{pattern}", script):
            return summary
    return ""


def _executables(script: str) -> list[str] | None:
    """None if they are computed, which by convention means every file in `bindir`."""
    found = []
    for value in _EXECUTABLES.findall(script):
        if value.startswith(("%w", "%W")):
            found += value[len("%w[") :].split()
        elif value.startswith(("[", '"', "'")):
            found += QUOTED.findall(value)
        else:
            return None
    return [name for name in found if "#{" not in name]


def _bindir(script: str) -> str:
    if declared := first(r"""\.bindir\s*=\s*["']([\w./-]+)["']""", script):
        return declared
    if re.search(r"executables.{0,80}\bexe\b", script):
        return "exe"
    return "bin"
