"""Files as lines of text that can be edited and written back byte for byte."""

import codecs
import re
from collections.abc import Iterable
from typing import NamedTuple

from remnic_ci.core.errors import Refused, Unreadable
from remnic_ci.core.patterns import lazy_pattern

_LINE = lazy_pattern(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


class Span(NamedTuple):
    """A range of `TextFile.text`."""

    start: int
    end: int


class Edit(NamedTuple):
    """Replace a range of `TextFile.text`."""

    start: int
    end: int
    text: str


class TextFile:
    """Decoded text whose line ends all read as LF, and that remembers how it was stored."""

    def __init__(self, stored: str, encoding: str = "utf-8", mark: bytes = b"") -> None:
        self._stored, self.encoding, self._mark = stored, encoding, mark
        self.text = stored.replace("\r\n", "\n").replace("\r", "\n")

    @classmethod
    def decode(cls, data: bytes) -> "TextFile":
        mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
        encoding = _MARKS.get(mark, "utf-8")
        body = data[len(mark) :]
        try:
            stored = body.decode(encoding)
        except UnicodeDecodeError:
            if encoding != "utf-8":
                raise Unreadable(f"it is not valid {encoding.upper()}") from None
            # Five bytes have no meaning in Windows-1252; they survive as surrogates.
            stored, encoding = body.decode("cp1252", "surrogateescape"), "cp1252"
        if "\0" in stored:
            raise Unreadable("it is binary, or UTF-16 without a byte order mark")
        return cls(stored, encoding, mark)

    @property
    def newline(self) -> str:
        """The line end that most lines have."""
        pairs = self._stored.count("\r\n")
        counts = {"\n": self._stored.count("\n") - pairs, "\r\n": pairs}
        counts["\r"] = self._stored.count("\r") - pairs
        return max(counts, key=counts.__getitem__)

    def edited(self, edits: Iterable[Edit]) -> "TextFile":
        """Apply edits that do not overlap. Untouched lines keep their own line ends."""
        edits = sorted(edits, key=lambda edit: (edit.start, edit.end))
        offsets = self._stored_offsets([n for edit in edits for n in (edit.start, edit.end)])
        newline, pieces, done = self.newline, [], 0
        for edit in edits:
            pieces += [self._stored[done : offsets[edit.start]], edit.text.replace("\n", newline)]
            done = offsets[edit.end]
        return TextFile("".join([*pieces, self._stored[done:]]), self.encoding, self._mark)

    def rewritten(self, text: str) -> "TextFile":
        """Hold `text` instead. The lines that both versions share keep their bytes."""
        import difflib

        old, new = _LINE.findall(self.text), _LINE.findall(text)
        starts = line_starts(self.text)
        starts.append(len(self.text))
        return self.edited(
            Edit(starts[a], starts[b], "".join(new[c:d]))
            for tag, a, b, c, d in difflib.SequenceMatcher(None, old, new).get_opcodes()
            if tag != "equal"
        )

    def encode(self, path: str) -> bytes:
        errors = "surrogateescape" if self.encoding == "cp1252" else "strict"
        try:
            return self._mark + self._stored.encode(self.encoding, errors)
        except UnicodeEncodeError as error:
            raise Refused(
                f"{path} is stored as {self.encoding}, which cannot hold "
                f"{error.object[error.start]!a}. Reword the text or save the file as UTF-8."
            ) from None

    def _stored_offsets(self, wanted: list[int]) -> dict[int, int]:
        from bisect import bisect_left

        pairs = re.finditer("\r\n", self._stored)
        shortened = [pair.start() - before for before, pair in enumerate(pairs)]
        return {offset: offset + bisect_left(shortened, offset) for offset in wanted}


def line_starts(text: str) -> list[int]:
    return [0, *(end.end() for end in re.finditer("\n", text))]


def line_of(text: str, offset: int) -> int:
    return text.count("\n", 0, max(offset, 0)) + 1
