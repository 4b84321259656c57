"""PHP: `use`, and names with a backslash in the code.

See https://www.php.net/manual/en/language.namespaces.rules.php
"""

import re
from collections.abc import Iterator
from functools import cached_property, partial

from remnic_ci.codebase.ecosystems.composer import PHP
from remnic_ci.codebase.imports.declarations import DeclaringResolver
from remnic_ci.codebase.imports.files import Files
from remnic_ci.codebase.imports.model import NOWHERE, Destination, Offers, Scanned, Statement
from remnic_ci.codebase.imports.scanning import Lines, code_pieces
from remnic_ci.core.paths import ancestors

# Each closing mark is optional, so that nothing is ever scanned twice.
_NOT_CODE = re.compile(
    r"""
      \?> [^<]* (?: <(?!\?(?!xml)) [^<]* )* (?: <\?(?i:php)? )?     # HTML, up to the next tag
    | // [^\n?]* (?: \?(?!>) [^\n?]* )* | \#(?!\[) [^\n?]* (?: \?(?!>) [^\n?]* )* | /\*
    | ' [^'\\]* (?: \\. [^'\\]* )* '?
    | " [^"\\{]* (?: (?: \\. | \{ (?: \$ [^{}\n]* \} )? ) [^"\\{]* )* "?    # "a {$b["c"]}"
    | ` [^`]* `?
    | <<< [ \t]* ["']? (?P<label>\w+) \b .*? (?: \n[ \t]* (?P=label) \b | \Z )
    """,
    re.VERBOSE | re.DOTALL,
)
# A method may be called `use`, and `Foo::class` declares nothing.
_KEYWORD = r"(?<![\w$\\>:])"
_TOKEN = re.compile(
    rf"""
    (?= [{{}}cefintuCEFINTU] )  # Most letters start no keyword, and this passes them by sooner.
    (?: [{{}}] | {_KEYWORD} (?i:
        namespace (?: \s+ (?P<namespace>\w[\w\\]*) )? \s* (?P<opener>[{{;])
      | use \s+ (?P<used> [\w\\] [\w\\\s,]* (?: (?<=\\) \{{ [\w\\\s,]* \}} )? )
      | (?: class | interface | trait | enum ) \s+ (?!extends\b|implements\b) (?P<type>\w+)
      | function [\s&]+ (?P<function>\w+) | const \s+ (?P<constant>\w+)
    ))
    """,
    re.VERBOSE,
)
_QUALIFIED = re.compile(r"(?<![\w$\\])\w*(?:\\\w+)+")
# `function A\b as c`
_CLAUSE = re.compile(
    r"(?i)(?:\b(?:function|const)\s+)?(?P<name>[\w\\]+)(?:\s+as\s+(?P<alias>\w+))?"
)
_LONGEST_PREFIX = 300


def scan(text: str, extension: str, *, declarations_only: bool = False) -> Scanned:
    # A file starts as HTML.
    file = _File("".join(code_pieces(f"?>{text}", _NOT_CODE, comments_nest=False)))
    file.read(declarations_only)
    declared = frozenset(name.strip("\\").replace("\\", ".") for name in file.declared)
    return Scanned(tuple(file.statements), Offers(file.first_namespace, declared))


_scan_declarations = partial(scan, declarations_only=True)


class _File:
    """Every statement has its whole name, which the text alone decides."""

    def __init__(self, code: str) -> None:
        self._code = code
        self._lines = Lines(code)
        self._namespace = ""
        self._aliases: dict[str, str] = {}
        self.statements: list[Statement] = []
        self.first_namespace = ""
        self.declared: list[str] = []

    def read(self, declarations_only: bool) -> None:
        # For each open brace, whether it is in a class or a function. An `if` hides nothing.
        in_body = [False]
        opens_body = False
        start = 0
        for token in _TOKEN.finditer(self._code):
            if token[0] == "{":
                in_body.append(in_body[-1] or opens_body)
                opens_body = False
            elif token[0] == "}":
                in_body[max(1, len(in_body) - 1) :] = []
            elif name := token["type"] or token["function"] or token["constant"]:
                if token["type"] or not in_body[-1]:
                    self.declared.append(f"{self._namespace}\\{name}")
                    opens_body = not token["constant"]
            # Inside braces, `use` takes a trait.
            elif len(in_body) == 1 and (token["opener"] or not declarations_only):
                self._read_code(start, token.start())
                start = token.end()
                self._read_directive(token)
        if not declarations_only:
            self._read_code(start, len(self._code))

    def _read_directive(self, token: re.Match[str]) -> None:
        """The brace of `namespace A {` is not counted, so its `use` lines stand at the top."""
        if token["opener"]:
            self._namespace, self._aliases = (token["namespace"] or "")[:_LONGEST_PREFIX], {}
            self.first_namespace = self.first_namespace or self._namespace.replace("\\", ".")
            return
        for position, name, alias in _clauses(token):
            self._aliases[alias.lower()] = name[:_LONGEST_PREFIX]
            self.statements.append(Statement(self._lines.at(position), name))

    def _read_code(self, start: int, end: int) -> None:
        if self._code.find("\\", start, end) < 0:
            return
        for found in _QUALIFIED.finditer(self._code, start, end):
            first, _, rest = found[0].partition("\\")
            known = {"": "", "namespace": self._namespace}.get(
                first, self._aliases.get(first.lower())
            )
            prefix = f"{self._namespace}\\{first}" if known is None else known
            name = f"{prefix}\\{rest}".lstrip("\\")
            self.statements.append(Statement(self._lines.at(found.start()), name, inline=True))


def _clauses(token: re.Match[str]) -> Iterator[tuple[int, str, str]]:
    """Each position, name and alias of `A\\B, C as D`, or of the group `A\\{B, C as D}`."""
    prefix = ""
    for clause in _CLAUSE.finditer(token.string, *token.span("used")):
        if clause["name"].endswith("\\"):
            prefix = clause["name"][:_LONGEST_PREFIX]
        else:
            name = (prefix + clause["name"]).lstrip("\\")
            yield clause.start(), name, clause["alias"] or name.rpartition("\\")[2]


class Resolver(DeclaringResolver):
    def __init__(self, files: Files) -> None:
        super().__init__(files, PHP, _scan_declarations)

    def destinations(self, path: str, statement: Statement) -> list[Destination]:
        name = statement.name.replace("\\", ".")
        name = self._spellings.get(name.lower(), name)
        namespace, _, last = name.rpartition(".")
        if files := self._declaring.get(name):
            # Two packages may both have it. The nearer one is the likelier.
            return [
                Destination(
                    max(files, key=lambda file: len({*ancestors(file)} & {*ancestors(path)}))
                )
            ]
        if name in self._members:
            folders = self._members[name].items()
            places = (
                self._places_of(name, folder, min(names.values())) for folder, names in folders
            )
            return [Destination(place) for found in places for place in found]
        if name in self._outer_namespaces:
            return []
        if name.partition(".")[0] in self._outer_namespaces:
            for file in self._files.others_named(f"{last}.php"):
                if name in self._files.scanned(file, scan).offers.names:
                    return [Destination(file)]
        if namespace and namespace in self._members:
            return [NOWHERE]
        return [Destination(external=statement.name)]

    @cached_property
    def _spellings(self) -> dict[str, str]:
        """To PHP, the case of a name does not matter."""
        return {name.lower(): name for name in (*self._members, *self._declaring)}
