"""Whether a block of a log is still in any log, and whether a log as a whole was erased."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache

from remnic_ci.core.text.equivalence import comparable_tokens, tokens_with_every_mark
from remnic_ci.core.text.outline import markdown_outline
from remnic_ci.decisions.state.compare.lost_text import Search, passages_of, protected_text
from remnic_ci.decisions.state.model import TextBlock
from remnic_ci.decisions.state.titles import Title
from remnic_ci.decisions.text_logs.discovery import LogKind
from remnic_ci.decisions.text_logs.reading import statement

_WORDS_LOOKED_FOR = 3


class Texts:
    """Some files, in which a block may be looked for."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self.by_path = texts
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

    def _index(self, path: str, with_rows: bool) -> Search:
        passages = passages_of(self.by_path[path])
        return Search(text for text in passages if with_rows or not text.lstrip().startswith("|"))


def decided(blocks: Iterable[TextBlock], text: str) -> list[TextBlock]:
    """Not open questions or a Handoff's notes, which are meant to go one day."""
    outline = markdown_outline(text)
    passing: set[int] = set()
    for index, heading in enumerate(outline.headings):
        title = Title(heading.text)
        if title.names_open_questions or title.names_the_handoff:
            passing.update(range(heading.line, outline.section_end(index)))
    return [block for block in blocks if block.line - 1 not in passing]


def word_count(blocks: Iterable[TextBlock], kind: LogKind) -> int:
    return sum(len(comparable_tokens(statement(block, kind))) for block in blocks)
