"""A script as a tree of statements."""

import re
from typing import NamedTuple

from remnic_ci.codebase.ecosystems.gradle.expressions import STRING, masked
from remnic_ci.codebase.manifests.scripts import LineIndex, without_slash_comments

_TOKEN = re.compile(
    rf"""
      {STRING}
    | (?: [,+=?] | && | \|\| ) \s*      # the statement goes on in the next line
    | \n (?= [ \t]* (?: \??\.\w | \?:?[ ] | :[ ] | && | \|\| | \+[ ] | \{{[ \t]*\n ) )
    | (?P<mark> [{{}}()\[\];\n] )
    """,
    re.VERBOSE,
)
# { key, value -> …
_PARAMETERS = re.compile(r"\s{0,80}\(?(?P<names>\w[\w ,:<>.]{0,100}?)\)? ?->")
_CHAIN_GOES_ON = re.compile(r"\s{0,80}\??\.\w")
_ONE_LINE_IF = re.compile(r"(?:(?:else )?if ?\(_*\)|else(?! if\b))\s*(?=[\w\"'])")
# A bracket in a Groovy /pattern/ is never closed. This is where a script surely goes on.
_RECOVERY = re.compile(r"\n(?:dependencies|subprojects|allprojects) ?\{")
# Blocks that say nothing of a project's structure, or whose `dependencies` are not a project's.
_IRRELEVANT = re.compile(
    r"""
    (?:\w+\.)?
    (?: repositories | publishing | mavenPublishing | pom | signing | spotless | doLast | doFirst
      | testLogging | resolutionStrategy | constraints | components | modules | dependencyManagement
    )$
    """,
    re.VERBOSE,
)
# Tasks are most of a large script, and are gone through again for each project that has them.
_TASK = re.compile(r"(?:project\.)?(?:tasks?|configurations|artifacts|test|javadoc|\w*[jJ]ar)\b")
_MATTERS_IN_A_TASK = re.compile(r"[mM]ain-?Class|release|Compatibility|bootJar|BootJar")
_DEEPEST = 30


class GradleStatement(NamedTuple):
    # Without its block, if it has one.
    text: str
    line: int
    body: list["GradleStatement"] | None = None
    # The names before a block's `->`.
    parameters: tuple[str, ...] = ()


class _OpenBlock(NamedTuple):
    head_start: int
    head_end: int
    parameters: tuple[str, ...]
    siblings: list[GradleStatement]


def parse_script(text: str) -> list[GradleStatement]:
    return _Parser(without_slash_comments(text) + "\n").parse()


def parameter_names(declared: str) -> tuple[str, ...]:
    """The names in `String a, b = 1` or in `a: String, b: Int = 1`."""
    names: list[str] = []
    for parameter in re.sub(r"<[^<>]*>|\([^()]*\)", "", declared).split(","):
        words = re.split("[:=]", parameter)[0].split()
        if words:
            names.append(words[-1])
    return tuple(names)


class _Parser:
    def __init__(self, script: str) -> None:
        self._script = script
        self._lines = LineIndex(script)
        self._statements: list[GradleStatement] = []
        self._blocks: list[_OpenBlock] = []
        # Where the current statement starts, and the brackets that are open inside it.
        self._start = 0
        self._brackets: list[str] = []

    def parse(self) -> list[GradleStatement]:
        for token in _TOKEN.finditer(self._script):
            if token["mark"] and token.start() >= self._start:
                self._take(token["mark"], token.start())
        while self._blocks:
            self._close_block(len(self._script))
        return self._statements

    def _take(self, mark: str, offset: int) -> None:
        if mark in "([":
            self._brackets.append(mark)
        elif mark in ")]":
            if self._brackets and self._brackets[-1] != "{":
                self._brackets.pop()
        elif mark == "{":
            self._open_brace(offset)
        elif mark == "}":
            self._close_brace(offset)
        elif not self._brackets or _RECOVERY.match(self._script, offset):
            self._end_statement(offset)

    def _open_brace(self, offset: int) -> None:
        # A closure among a call's arguments stays a part of the call's text.
        if self._brackets or len(self._blocks) >= _DEEPEST:
            self._brackets.append("{")
            return
        names: tuple[str, ...] = ()
        body_start = offset + 1
        if arrow := _PARAMETERS.match(self._script, body_start):
            names = parameter_names(arrow["names"])
            body_start = arrow.end()
        self._blocks.append(_OpenBlock(self._start, offset, names, self._statements))
        self._statements = []
        self._start = body_start

    def _close_brace(self, offset: int) -> None:
        while self._brackets:
            if self._brackets.pop() == "{":
                return
        self._end_statement(offset)
        if self._blocks:
            self._close_block(offset)

    def _close_block(self, offset: int) -> None:
        block = self._blocks.pop()
        body, self._statements = self._statements, block.siblings
        if _CHAIN_GOES_ON.match(self._script, offset + 1):
            # As in `list.findAll { … }.each { … }`: the first block is a part of the text.
            self._start = block.head_start
            return
        text, line = self._text(block.head_start, block.head_end)
        if _IRRELEVANT.match(text):
            return
        if not _TASK.match(text) or _MATTERS_IN_A_TASK.search(
            self._script, block.head_start, offset
        ):
            self._add(GradleStatement(text, line, body, block.parameters))

    def _end_statement(self, offset: int) -> None:
        text, line = self._text(self._start, offset)
        if text and not text.startswith(("import ", "@")):
            self._add(GradleStatement(text, line))
        self._start = offset + 1
        self._brackets = []

    def _add(self, statement: GradleStatement) -> None:
        """`if (a) b` becomes `if (a) { b }`."""
        if statement.text.startswith(("if", "else")):
            head = _ONE_LINE_IF.match(masked(statement.text))
            if head:
                inner = statement._replace(text=statement.text[head.end() :])
                statement = GradleStatement(
                    statement.text[: head.end()].strip(), statement.line, [inner]
                )
        self._statements.append(statement)

    def _text(self, start: int, end: int) -> tuple[str, int]:
        text = self._script[start:end].lstrip()
        return text.rstrip(), self._lines.line_at(end - len(text))
