"""Whether a block of a log is still in any log."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache

from remnic_ci.core.text.equivalence import tokens_with_every_mark
from remnic_ci.decisions.state.compare.lost_text import Search, passages_of, protected_text
from remnic_ci.decisions.state.model import TextBlock
from remnic_ci.decisions.text_logs.discovery import LogKind
from remnic_ci.decisions.text_logs.reading import statement

_WORDS_LOOKED_FOR = 3


class Texts:
    """Some files, in which a block may be looked for."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self._texts = texts
        self._lower_case = {path: text.casefold() for path, text in texts.items()}
        self._search: Callable[[str, bool], Search] = cache(self._index)

    def hold(self, block: TextBlock, kind: LogKind = LogKind.DECISIONS, but: str = "") -> bool:
        said = statement(block, kind)
        # Few files have a block's longest words, and only those need an index.
        words = set(tokens_with_every_mark(said)) & set(re.findall("[a-z]+", said.casefold()))
        longest = sorted(sorted(words), key=len)[-_WORDS_LOOKED_FOR:]
        for path, text in self._lower_case.items():
            if path == but or not all(word in text for word in longest):
                continue
            if any(map(self._search(path, True).finds, {protected_text(block), said})):
                return True
            # A row may have become a section, with a paragraph for each cell.
            cells = [cell for cell in said.split(" | ") if re.search(r"\w", cell)]
            if block.table and cells and all(map(self._search(path, False).finds, cells)):
                return True
        return False

    def blocks_changed_from(self, other: "Texts") -> Iterator[TextBlock]:
        """All those of each file that differs there."""
        for path, text in self._texts.items():
            if text != other._texts.get(path):
                yield from map(TextBlock.of, passages_of(text))

    def _index(self, path: str, with_rows: bool) -> Search:
        passages = passages_of(self._texts[path])
        return Search(text for text in passages if with_rows or not text.lstrip().startswith("|"))
