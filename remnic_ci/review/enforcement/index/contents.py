"""The lines of a side's files that hold a rule's text."""

import re
from collections.abc import Collection, Iterator
from functools import cache, cached_property

from remnic_ci.codebase.ecosystems.npm.lexing import code_of
from remnic_ci.codebase.files.comments import without_comment_lines
from remnic_ci.codebase.files.kinds import is_generated
from remnic_ci.core.errors import Unreadable
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.file import TextFile
from remnic_ci.decisions.forms.form import OUTSIDE_COMMENTS, Form
from remnic_ci.review.enforcement.index.uses import CodeIndex

_WILDCARD = lazy_pattern(r"(?<!\\)\*")
_ASCII = lazy_pattern(r"[ -~]+")
# These are not even fetched.
_BINARY_FILE = lazy_pattern(
    r"(?i)\.(?:png|jpe?g|gif|webp|ico|pdf|woff2?|[ot]tf|eot|zip|gz|jar|dll|exe|wasm|mp[34]|webm)$"
)
_SCRIPT = lazy_pattern(r"\.[cm]?[jt]sx?$")
_SLASHES_BEFORE_A_HOLE = lazy_pattern(r"(?m)^[ \t]*//.*\$\{")
_MARKS_OF_UTF_16_OR_32 = (b"\xff\xfe", b"\xfe\xff", b"\0\0\xfe\xff")


class Text:
    """Literal, but that `*` is anything within the line. Its ends match whole words."""

    def __init__(self, written: str) -> None:
        self._pieces = [piece.replace("\\*", "*") for piece in _WILDCARD.split(written)]
        self._longest = max(self._pieces, key=len)
        # Every encoding that we read spells these bytes alike.
        self.clue = max(_ASCII.findall(self._longest), key=len, default="").encode()

    def count_in(self, line: str) -> int:
        """Each piece is sought once, after the one before it, so no line can take long."""
        if self._longest not in line:
            return 0
        matches = position = 0
        while True:
            for pattern in self._patterns:
                found = pattern.search(line, position)
                if found is None:
                    return matches
                position = found.end()
            matches += 1

    @cached_property
    def _patterns(self) -> list[re.Pattern[str]]:
        sources = [re.escape(piece) for piece in self._pieces]
        if re.match(r"\w", self._pieces[0]):
            sources[0] = rf"\b{sources[0]}"
        if re.match(r"\w", self._pieces[-1][-1:]):
            sources[-1] += r"\b"
        return [re.compile(source) for source in sources if source]


text_of = cache(Text)


class Contents:
    def __init__(self, index: CodeIndex) -> None:
        self._index = index
        self._snapshot = index.side.snapshot
        self._bytes: dict[str, bytes] = {}
        self.unreadable: set[str] = set()
        self.lines = cache(self._lines)

    def read(self, paths: Collection[str]) -> dict[str, bytes]:
        """Those that are neither binary, nor empty, nor a part of a decision log."""
        missing = [path for path in paths if path not in self._bytes]
        wanted = list(filter(self.may_be_searched, missing))
        self._snapshot.prefetch(wanted)
        self._bytes |= dict.fromkeys(missing, b"") | {path: self._read(path) for path in wanted}
        return {path: self._bytes[path] for path in paths if self._bytes[path]}

    def may_be_searched(self, path: str) -> bool:
        return not (_BINARY_FILE.search(path) or path in self._logs)

    def is_generated(self, path: str) -> bool:
        """For a file that was read."""
        attributes = self._index.side.cache.call(self._index.text_of, ".gitattributes")
        return is_generated(path, self._bytes[path], attributes)

    def matches(
        self, path: str, written: str, form: Form, tests: bool
    ) -> Iterator[tuple[int, int]]:
        """For a file that was read: the number of each line with the text, and how often."""
        text = text_of(written)
        if text.clue in self._bytes[path]:
            lines = self.lines(path, comments=OUTSIDE_COMMENTS not in form.endings, tests=tests)
            for number, line in enumerate(lines, 1):
                if times := text.count_in(line):
                    yield number, times

    def holds_any(self, path: str, texts: Collection[str], form: Form, tests: bool) -> bool:
        return any(any(self.matches(path, text, form, tests)) for text in texts)

    def narrowed(self, paths: Collection[str], form: Form, tests: bool) -> list[str]:
        """Those that hold the texts of the rule's `containing`, if it has any."""
        if not form.containing:
            return list(paths)
        return [
            path
            for path in self.read(paths)
            if all(self.holds_any(path, texts, form, tests) for texts in form.containing)
        ]

    def _lines(self, path: str, comments: bool, tests: bool) -> list[str]:
        text = TextFile.decode_any(self._bytes[path]).text
        if not tests:
            text = self._index.code.without_tests(path, text)
        return text.split("\n") if comments else _lines_of_code(path, text)

    def _read(self, path: str) -> bytes:
        try:
            content = self._snapshot.read(path)
        except Unreadable:
            self.unreadable.add(path)
            return b""
        if content.startswith(_MARKS_OF_UTF_16_OR_32):
            content = TextFile.decode_any(content).text.encode()
        # A stray zero in a string must not take a source file out of every rule.
        is_binary = b"\0" in content and path not in self._index.code.cut.source_paths
        if is_binary or content.isspace():
            return b""
        return content

    @cached_property
    def _logs(self) -> set[str]:
        side = self._index.side
        records = (record.path for record in side.records)
        return {*side.record_files, *side.state_paths, *side.text_log_kinds, *records}


def _lines_of_code(path: str, text: str) -> list[str]:
    lines = without_comment_lines(path, text).split("\n")
    if _SCRIPT.search(path) and _SLASHES_BEFORE_A_HOLE.search(text):
        # Inside a template, `// ${run()}` is no comment.
        code = code_of(text, len(text), has_jsx=not path.endswith("ts")).split("\n")
        for number, (line, its_code) in enumerate(zip(text.split("\n"), code, strict=False)):
            if its_code.strip() and _SLASHES_BEFORE_A_HOLE.match(line):
                lines[number] = line
    return lines


def contents_of(index: CodeIndex) -> Contents:
    return index.side.cache.call(Contents, index)
