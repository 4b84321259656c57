"""Rust: `use` and `extern crate`. The target is the file of the last module named."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from remnic_ci.imports.files import Files
from remnic_ci.imports.languages.support.crates import Crates
from remnic_ci.imports.languages.support.text import Lines, end_of_nested_comment
from remnic_ci.imports.model import Destination, Offers, Scanned, Statement, Submodule

_NOT_CODE = re.compile(
    r"""
      //[^\n]* | /\*
    | r (?P<hashes>\#{0,255}) " (?<![^\Wbc]r") .*? (?: "(?P=hashes) | \Z )      # r#"raw"#
    | " [^"\\]* (?: \\. [^"\\]* )* "?
    | ' (?: \\.[^'\n]{0,8} | [^'\\\n] ) '                                        # not a lifetime
    """,
    re.VERBOSE | re.DOTALL,
)
_TOKEN = re.compile(
    r"""
      [{};]
    | \#(?P<inner>!)?\[ \s* (?: cfg \s* \( (?P<condition>[^\[\]]*) | (?P<test>(?:\w+::)?test\b)
                              | path \s* = \s* "(?P<file>[^"\n]*)" )
    | u(?<![\w$\#.']u)se \b (?P<tree> [\w\s:{},*\#$]* )
    | m(?<![\w$\#.']m)od \s+ (?:r\#)? (?P<module>\w+) \s* (?P<opener>[{;])
    | e(?<!\we)xtern \s+ crate \s+ (?P<crate>\w+) (?: \s+ as \s+ (?P<crate_alias>\w+) )?
    """,
    re.VERBOSE,
)
_TREE_TOKEN = re.compile(r"[{},*]|::|\$?(?:r#)?\w+")
_INNER_GROUP = re.compile(r"\([^()]*\)")
# Beyond any real code. They keep the work for each name in a `use` bounded.
_DEEPEST = 16
_LONGEST_NAME = 100


def scan(text: str, extension: str) -> Scanned:
    return _Scanner("".join(_code_pieces(text))).scan()


def _code_pieces(text: str) -> Iterator[str]:
    """The text without comments, and without strings but that of `#[path = "..."]`."""
    position = 0
    while found := _NOT_CODE.search(text, position):
        code = text[position : found.start()]
        yield code
        position = found.end()
        if found[0] == "/*":
            position = end_of_nested_comment(text, found.start())
        if code.rstrip().endswith(("[path =", "[path=")):
            yield found[0]
        else:
            yield "\n" * text.count("\n", found.start(), position) or " "
    yield text[position:]


@dataclass
class _Attributes:
    """Those read since the last item ended."""

    for_tests: bool = False
    file: str = ""


@dataclass
class _Block:
    scope: tuple[str, ...] = ()
    for_tests: bool = False


@dataclass
class _Scanner:
    code: str
    blocks: list[_Block] = field(default_factory=lambda: [_Block()])
    attributes: _Attributes = field(default_factory=_Attributes)
    statements: list[Statement] = field(default_factory=list)
    submodules: list[Submodule] = field(default_factory=list)

    def scan(self) -> Scanned:
        lines = Lines(self.code)
        for token in _TOKEN.finditer(self.code):
            if token[0] in "{};":
                self._end_item(token[0])
            elif token[0][0] == "#":
                self._read_attribute(token)
            elif token["module"]:
                self._declare_module(token["module"], token["opener"])
            elif not self._for_tests:
                self._read_use(token, lines.at(token.start()))
        return Scanned(tuple(self.statements), Offers(submodules=tuple(self.submodules)))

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
            else:
                self.attributes.for_tests = True

    def _declare_module(self, name: str, opener: str) -> None:
        names = (*self.blocks[-1].scope, name)[-_DEEPEST:]
        is_inline = opener == "{"
        self.submodules.append(Submodule(names, is_inline, self._for_tests, self.attributes.file))
        self._end_item(opener)
        if is_inline:
            self.blocks[-1].scope = names

    def _read_use(self, token: re.Match[str], line: int) -> None:
        scope = self.blocks[-1].scope
        if token["crate"]:
            alias = token["crate_alias"] or ""
            self.statements.append(Statement(line, f"::{token['crate']}", False, alias, scope))
            return
        for name, alias in _paths_of(token["tree"]):
            self.statements.append(Statement(line, name, False, alias, scope))


def _only_under_test(condition: str) -> bool:
    """`cfg(test)` and `cfg(all(unix, test))`, but not `cfg(any(unix, test))`."""
    condition = "".join(condition.split())
    if condition.startswith("all("):
        return "test" in _INNER_GROUP.sub("", condition[len("all(") :]).rstrip(")").split(",")
    return condition == "test)"


def _paths_of(tree: str) -> Iterator[tuple[str, str]]:
    """`a::{b, c as d}` gives `a::b` and `a::c`, each with the name that it binds."""
    prefixes: list[list[str]] = [[]]
    path: list[str] = []
    alias = ""
    words = iter([*_TREE_TOKEN.findall(tree), ","])
    for word in words:
        if word == "as":
            alias = next(words, "")
        elif word == "{":
            prefixes.append([name[:_LONGEST_NAME] for name in (*prefixes[-1], *path)][:_DEEPEST])
            path = []
        elif word in (",", "}"):
            whole = [*prefixes[-1], *path]
            if len(whole) > 1 and whole[-1] == "self":
                whole.pop()
            if path and any(whole):
                yield "::".join(whole), alias or whole[-1]
            if word == "}" and len(prefixes) > 1:
                prefixes.pop()
            path, alias = [], ""
        elif word != "::":
            path.append(word.removeprefix("r#").replace("$crate", "crate"))
        elif not path and not prefixes[-1]:
            path.append("")  # A leading `::` names another crate.


def resolver(files: Files) -> "_Resolver":
    return _Resolver(files)


class _Resolver:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._crates = Crates(files, scan)
        self._bound: dict[str, dict[tuple[tuple[str, ...], str], str]] = {}

    def prepare(self, paths: Collection[str]) -> None:
        self._crates.prefetch_module_files(paths)

    def settings(self, path: str) -> object:
        return self._crates.settings(path)

    def locate(self, name: str) -> list[str]:
        return self._crates.locate(name.split("::"))

    def resolve(self, path: str, statement: Statement) -> Destination | None:
        if self._crates.is_for_tests(path):
            return None
        first, *rest = statement.name.split("::")
        # After `use crate::db;`, `use db::Row;` goes on from there.
        earlier = self._names_bound_in(path).get((statement.scope, first))
        if earlier and earlier.split("::")[0] != first:
            return self._crates.resolve(path, statement.scope, [*earlier.split("::"), *rest])
        return self._crates.resolve(path, statement.scope, [first, *rest])

    def _names_bound_in(self, path: str) -> dict[tuple[tuple[str, ...], str], str]:
        if path not in self._bound:
            self._bound[path] = {
                (statement.scope, statement.member): statement.name
                for statement in self._files.scanned(path, scan).statements
                if not self._crates.is_library(path, statement.member)
            }
        return self._bound[path]
