"""Rust: `use`, `extern crate` and paths. The target is the file of the last module named.

See https://doc.rust-lang.org/reference/items/use-declarations.html
"""

import re
import sys
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

from remnic_ci.codebase.ecosystems.cargo.crates import Crates
from remnic_ci.codebase.imports.files import Files
from remnic_ci.codebase.imports.languages import ImportResolver
from remnic_ci.codebase.imports.model import Destination, Offers, Scanned, Statement, Submodule
from remnic_ci.codebase.imports.scanning import Lines, code_pieces

_NOT_CODE = re.compile(
    r"""
      //[^\n]* | /\*
    | \[ (?P<keep> path [ ]?=\s* "[^"\n]*" )          # #[path = "unix.rs"]
    | r (?P<hashes>\#{0,255}) " (?<![^\Wbc]r")      # r#"raw"# or br"raw", but not for"text"
      .*? (?: "(?P=hashes) | \Z )
    | " [^"\\]* (?: \\. [^"\\]* )* "?               # "text"
    | ' (?: \\.[^'\n]{0,8} | [^'\\\n] ) '           # 'c', but not the lifetime 'a
    """,
    re.VERBOSE | re.DOTALL,
)
# A search is far faster if each choice starts with a plain letter. So in place of `\buse` stands
# `u(?<!\wu)se`: the first letter, and only then a look at what comes before it.
_TOKEN = re.compile(
    r"""
      [{};]
    | \# (?P<inner>!)? \[ \s*
      (?: cfg \s* \( (?P<condition>[^\[\]]*)                   # #[cfg(all(unix, test))]
        | cfg_attr \s* \( \s* test \b [^\[\]]*                 # of no use outside tests
        | (?P<test>(?:\w+::)?test\b)                           # #[tokio::test]
        | path \s* = \s* "(?P<file>[^"\n]*)"                   # #[path = "unix.rs"]
      )
    | u(?<![\w$\#.']u)se \b (?P<tree> [\w\s:{},*\#$]* )        # use a::{b, c as d}
    | m(?<![\w$\#.']m)od \s+ (?:r\#)? (?P<module>\w+)          # mod db;
      \s* (?P<opener>[{;])
    | e(?<!\we)xtern \s+ crate \s+ (?P<crate>\w+)              # extern crate a as b
      (?: \s+ as \s+ (?P<crate_alias>\w+) )?
    | (?<![\w$]) (?<!::) (?<!\(in[ ])                         # db::open, but not pub(in a::b)
      (?P<path> (?: (?<!>):: | \$ )? [a-z_]\w* (?: ::\w+ )+ )
    """,
    re.VERBOSE,
)
# What is left of an attribute, and a line that declares no item, up to its member's comma.
_MEMBER = re.compile(
    r"(?m)\]\s*(?![^\n]*\b(?:fn|impl|struct|enum|type|let|const|static)\b)"
    r"(?:(?:[^\n{;,<(\[|]|<[^\n<>]*>|\([^\n()]*\))*,|[^\n{;]*,$)"
)
_TREE_TOKEN = re.compile(r"[{},*]|::|\$?(?:r#)?\w+")
_INNER_GROUP = re.compile(r"\([^()]*\)")
# Beyond any real code. They keep the work for each name in a `use` bounded.
_DEEPEST = 16
_LONGEST_NAME = 100


def scan(text: str, extension: str) -> Scanned:
    code = "".join(code_pieces(text, _NOT_CODE, comments_nest=True))
    return _Scanner(code.replace(" :: ", "::")).scan()


@dataclass
class _Attributes:
    """Those read since the last item ended."""

    for_tests: bool = False
    file: str = ""
    # A field, a variant or a match's arm ends at a comma, which is no token.
    end: int = sys.maxsize


@dataclass
class _Block:
    scope: tuple[str, ...] = ()
    for_tests: bool = False


@dataclass
class _Scanner:
    code: str
    blocks: list[_Block] = field(default_factory=lambda: [_Block()])
    attributes: _Attributes = field(default_factory=_Attributes)
    # A path that stands in many places is kept once.
    statements: dict[Statement, Statement] = field(default_factory=dict)
    submodules: list[Submodule] = field(default_factory=list)
    test_lines: list[range] = field(default_factory=list)

    def scan(self) -> Scanned:
        lines = Lines(self.code)
        for token in _TOKEN.finditer(self.code):
            if self.attributes.end < token.start():
                last_line = lines.at(self.attributes.end)
                self.test_lines[-1] = range(self.test_lines[-1].start, last_line + 1)
                self.attributes = _Attributes()
            was_for_tests = self._for_tests
            if token[0] in "{};":
                self._end_item(token[0])
            elif token[0][0] == "#":
                self._read_attribute(token)
            elif token["module"]:
                self._declare_module(token["module"], token["opener"])
            else:
                self._read_use(token, lines.at(token.start()))
            if self._for_tests and not was_for_tests:
                self.test_lines.append(range(lines.at(token.start()), sys.maxsize))
            elif was_for_tests and not self._for_tests:
                self.test_lines[-1] = range(self.test_lines[-1].start, lines.at(token.end()) + 1)
        offers = Offers(submodules=tuple(self.submodules))
        return Scanned(tuple(self.statements.values()), offers, tuple(self.test_lines))

    @property
    def _for_tests(self) -> bool:
        return self.attributes.for_tests or self.blocks[-1].for_tests

    def _end_item(self, mark: str) -> None:
        if mark == "{":
            self.blocks.append(_Block(self.blocks[-1].scope, self._for_tests))
        elif mark == "}" and len(self.blocks) > 1:
            self.blocks.pop()
        self.attributes = _Attributes()

    def _read_attribute(self, token: re.Match[str]) -> None:
        if token["file"]:
            self.attributes.file = token["file"]
        elif token["test"] or _only_under_test(token["condition"] or ""):
            if token["inner"]:
                self.blocks[-1].for_tests = True
            elif not self._for_tests:
                self.attributes.for_tests = True
                if member := _MEMBER.match(self.code, token.end()):
                    self.attributes.end = member.end()

    def _declare_module(self, name: str, opener: str) -> None:
        names = (*self.blocks[-1].scope, name)[-_DEEPEST:]
        is_inline = opener == "{"
        self.submodules.append(Submodule(names, is_inline, self._for_tests, self.attributes.file))
        self._end_item(opener)
        if is_inline:
            self.blocks[-1].scope = names

    def _read_use(self, token: re.Match[str], line: int) -> None:
        if token["path"]:
            used = [(token["path"].removeprefix("$"), "")]
        elif token["crate"]:
            used = [(f"::{token['crate']}", token["crate_alias"] or "")]
        else:
            used = list(_used_in(token["tree"]))
        scope = self.blocks[-1].scope
        inline, for_tests = bool(token["path"]), self._for_tests
        for path, binds in used:
            statement = Statement(line, path, False, binds, scope, inline, for_tests)
            key = statement._replace(line=0) if inline else statement
            self.statements.setdefault(key, statement)


def _only_under_test(condition: str) -> bool:
    """`cfg(test)` and `cfg(all(unix, test))`, but not `cfg(any(unix, test))`."""
    condition = "".join(condition.split())
    if condition.startswith("all("):
        return "test" in _INNER_GROUP.sub("", condition[len("all(") :]).rstrip(")").split(",")
    return condition == "test)"


def _used_in(tree: str) -> Iterator[tuple[str, str]]:
    """Each path with the name that it binds: `a::{b, c as d}` has `a::b` as `b`, `a::c` as `d`."""
    # For each open brace, all the names that lead up to it.
    prefixes: list[list[str]] = [[]]
    # The names since the last brace or comma, and the one after their `as`.
    names: list[str] = []
    alias = ""
    for previous, word in pairwise(["", *_TREE_TOKEN.findall(tree), ","]):
        if word == "{":
            prefixes.append([name[:_LONGEST_NAME] for name in [*prefixes[-1], *names][:_DEEPEST]])
            names = []
        elif word in ("}", ","):
            path = [*prefixes[-1], *names]
            # `a::{self}` is `a`.
            if len(path) > 1 and path[-1] == "self":
                path.pop()
            if names and any(path):
                yield "::".join(path), alias or path[-1]
            names, alias = [], ""
            if word == "}" and len(prefixes) > 1:
                prefixes.pop()
        elif previous == "as":
            alias = word
        elif word not in ("as", "::"):
            names.append(word.removeprefix("r#").replace("$crate", "crate"))
        elif word == "::" and not names and not prefixes[-1]:
            names.append("")  # A leading `::` names another crate.


class Resolver(ImportResolver):
    def __init__(self, files: Files) -> None:
        super().__init__(files)
        self._crates = Crates(files, scan)
        self._names_bound_in = cache(self._bound_names)

    def prepare(self, paths: Collection[str]) -> None:
        self._crates.prefetch_module_files(paths)

    def settings(self, path: str) -> object:
        return self._crates.settings(path)

    def locate(self, name: str) -> list[str]:
        return self._crates.locate(name.split("::"))

    def is_for_tests(self, path: str) -> bool:
        return self._crates.is_for_tests(path)

    def compiled_with(self, path: str) -> list[str]:
        return self._crates.submodule_files(path)

    def resolve(self, path: str, statement: Statement) -> Destination | None:
        first, *rest = names = statement.name.split("::")
        # After `use crate::db;`, `use db::Row;` goes on from there.
        earlier = self._names_bound_in(path).get((statement.scope, first))
        if earlier and earlier.split("::")[0] != first:
            names = [*earlier.split("::"), *rest]
        found = self._crates.resolve(path, statement.scope, names)
        # `fs::read` adds nothing to `use std::fs`, and `u8::MAX` names no crate.
        if statement.inline and found and found.external and first:
            return found if self._crates.is_library(path, first) else None
        return found

    def _bound_names(self, path: str) -> dict[tuple[tuple[str, ...], str], str]:
        return {
            (statement.scope, statement.member): statement.name
            for statement in self._files.scanned(path, scan).statements
            if not (statement.inline or statement.for_tests)
            if not self._crates.is_library(path, statement.member)
        }
