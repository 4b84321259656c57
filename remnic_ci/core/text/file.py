"""Files as lines of text that can be edited and written back byte for byte."""

import logging
import re
from bisect import bisect_left
from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import NamedTuple

from remnic_ci.core.errors import Refused, Unreadable
from remnic_ci.core.patterns import lazy_pattern

# A line with its end, or a last line that has none.
_LINE = lazy_pattern(r"[^\n]*\n|[^\n]+")
# For a file with no byte order mark. The last fits any bytes.
_ENCODINGS = ["utf-8", "windows-1252", "latin-1"]

# It warns of replaced characters in an empty file.
logging.getLogger("bs4.dammit").disabled = True


class Span(NamedTuple):
    """A range of `TextFile.text`."""

    start: int
    end: int


class Edit(NamedTuple):
    """Replace a range of `TextFile.text`.

    Within one line, the guard lets the old words go. A range of several lines easily takes in
    text that nobody parsed, so the guard wants all its words back but those of `drops`.
    """

    start: int
    end: int
    text: str
    drops: str = ""

    @classmethod
    def at(cls, offset: int, text: str) -> "Edit":
        """An insertion."""
        return cls(offset, offset, text)


class TextFile:
    """Decoded text whose line ends all read as LF, and that remembers how it was stored."""

    def __init__(self, stored: str, encoding: str = "utf-8", mark: bytes = b"") -> None:
        self._stored = stored
        self._mark = mark
        self.encoding = encoding
        # What edits have named for replacement since it was read. No other word may be lost.
        self.replaced: tuple[str, ...] = ()
        self.text = stored.replace("\r\n", "\n").replace("\r", "\n")

    @classmethod
    def decode(cls, data: bytes) -> "TextFile":
        file = cls.decode_any(data)
        if "\0" in file.text:
            raise Unreadable("it is binary, or UTF-16 without a byte order mark")
        return file

    @classmethod
    def decode_any(cls, data: bytes) -> "TextFile":
        """As `decode`, for a caller that has its own idea of what is binary."""
        from bs4.dammit import UnicodeDammit  # It takes 60 ms, and some commands read no file.

        read = UnicodeDammit(data, user_encodings=_ENCODINGS)
        mark = data.removesuffix(read.markup)
        return cls(read.unicode_markup or "", read.original_encoding or "utf-8", mark)

    @property
    def newline(self) -> str:
        """The line end that most lines have."""
        crlf_count = self._stored.count("\r\n")
        counts = {
            "\n": self._stored.count("\n") - crlf_count,
            "\r\n": crlf_count,
            "\r": self._stored.count("\r") - crlf_count,
        }
        return max(counts, key=lambda ending: counts[ending])

    def edited(self, edits: Iterable[Edit]) -> "TextFile":
        """Apply edits that do not overlap. Untouched lines keep their own line ends."""
        edits = list(edits)
        newline = self.newline
        crlf_offsets = self._crlf_offsets()

        def stored_offset(offset: int) -> int:
            # Each CRLF before it is one character longer as stored.
            return offset + bisect_left(crlf_offsets, offset)

        pieces = []
        copied_up_to = 0
        for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
            pieces.append(self._stored[copied_up_to : stored_offset(edit.start)])
            pieces.append(edit.text.replace("\n", newline))
            copied_up_to = stored_offset(edit.end)
        pieces.append(self._stored[copied_up_to:])
        file = TextFile("".join(pieces), self.encoding, self._mark)
        file.replaced = (*self.replaced, *map(self._given_up, edits))
        return file

    def rewritten(self, text: str, replacing: Iterable[str] = ()) -> "TextFile":
        """Hold `text` instead. The lines that both versions share keep their bytes.

        The guard will want every word back, but for those of the texts in `replacing`.
        """
        old_lines, new_lines = _LINE.findall(self.text), _LINE.findall(text)
        starts = [*line_starts(self.text), len(self.text)]
        edits = []
        matcher = SequenceMatcher(None, old_lines, new_lines)
        for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
            if tag != "equal":
                replacement = "".join(new_lines[new_start:new_end])
                edits.append(Edit(starts[old_start], starts[old_end], replacement))
        file = self.edited(edits)
        file.replaced = (*self.replaced, *replacing)
        return file

    def encode(self, path: str) -> bytes:
        try:
            return self._mark + self._stored.encode(self.encoding)
        except UnicodeEncodeError as error:
            raise Refused(
                f"{path} is stored as {self.encoding}, which cannot hold "
                f"{error.object[error.start]!a}. Reword the text or save the file as UTF-8."
            ) from None

    def _given_up(self, edit: Edit) -> str:
        start, end = edit.start, edit.end
        if "\n" in self.text[start:end]:
            return edit.drops
        # Changing the digits of `ADR0002` replaces that whole word.
        while start > 0 and self.text[start - 1].isalnum():
            start -= 1
        while end < len(self.text) and self.text[end].isalnum():
            end += 1
        return self.text[start:end]

    def _crlf_offsets(self) -> list[int]:
        """Where `text` has a line end that is stored as CRLF."""
        endings = re.finditer("\r\n", self._stored)
        return [ending.start() - earlier for earlier, ending in enumerate(endings)]


def line_starts(text: str) -> list[int]:
    return [0, *(end.end() for end in re.finditer("\n", text))]


def line_of(text: str, offset: int) -> int:
    return text.count("\n", 0, max(offset, 0)) + 1
