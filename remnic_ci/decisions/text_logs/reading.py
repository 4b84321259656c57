"""A log as blocks of text, and which of them say something that could be lost."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterable
from functools import cached_property
from itertools import chain

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.equivalence import comparable_tokens
from remnic_ci.core.text.file import Span
from remnic_ci.core.text.outline import blank
from remnic_ci.decisions.state.compare.lost_text import is_free, protected_text
from remnic_ci.decisions.state.model import DATE, STATUS, TextBlock
from remnic_ci.decisions.state.read.blocks import blocks_in
from remnic_ci.decisions.state.read.document import StateText
from remnic_ci.decisions.state.read.sections import read_sections, spans_about_decisions
from remnic_ci.decisions.state.titles import Title, speaks_of_decisions
from remnic_ci.decisions.statuses import is_only_a_status
from remnic_ci.decisions.text_logs.discovery import LogKind

_FRONTMATTER = lazy_pattern(r"(?s)\A---\n[\w-]+:.*?\n---\n")
_STAMP_OR_LABEL = lazy_pattern(
    r"""
    ^ (?P<marker> [ \t>]{0,40} (?: (?: [-*+] | \#{1,6} | \d{1,9}[.)] ) [ ]+ )? )
    (?: [*_\[]{0,3}
        (?: (?: \d{4}[-/.]\d\d?[-/.]\d\d? | \d\d?[-/.]\d\d?[-/.]\d{4} | (?:\d\d?(?:[a-z]{2})?[ ])?
                (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6} [ \d,]{0,4}[ ]20\d\d )
            (?: [ T]\d\d:\d\d (?::\d\d)? Z? )? [*_\]]{0,3} (?=[:\s]|$)
          | (?: decisions? | choice | rationale | reason(?:ing|s)? | why | context | date | status
              | scope | consequences | implications | impact | trade-?offs?
              | alternatives (?:[ ]considered)? | implementation (?:[ ]details)? )
            [*_]{0,2} (?=:|[ ]*$)
        )
        :? [*_]{0,2} [ \t]* (?:[-–—|][ ])?
    ){1,3}
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
# Whatever the team's word for it.
_SHORT_STATUS = lazy_pattern(r"(?im)^[ \t*_+-]{0,12}status[*_]{0,2}:[*_]{0,2}(?: +\S+){1,3} *$")
# As in "YYYY-MM-DD - Log of updates made." or "[What was decided]".
_TO_BE_FILLED_IN = lazy_pattern(
    r"[\W_]*(?:YYYY|None yet\b|Log of updates made)|(?:[\s#*>:-]*\[[^\[\]]*\])+\s*$"
)
_INTRODUCTION = lazy_pattern(
    r"(?i)\bdecisions\b|\b(?:this|decision) (?:file|document|log|register)\b|^\W*append-only|YYYY"
    r"|\b(?:each|every)\b[^.]{0,60}\bdecision\b"
)
_ABOUT_THE_LOG = lazy_pattern(
    r"(?i)\W*(?:purpose|about|(?:entry )?(?:format|template)|how to (?:read|use|add)\b.*)"
)
# A memory bank's stamped lines may follow each other with no blank line.
_ITEM_OR_ROW = lazy_pattern(r"[\s>]*(?:[-*+] |\d+[.)] |\||[*_\[]{0,3}(?:\d{4}|YYYY)-\w\w-)")


class TextLog:
    def __init__(self, path: str, text: str, kind: LogKind) -> None:
        self.path, self.text, self.kind = path, text, kind
        self.document = StateText(path, _FRONTMATTER.sub(lambda keys: blank(keys[0]), text))

    @cached_property
    def blocks(self) -> list[TextBlock]:
        """All of the log, but for its title and what introduces it."""
        document = self.document
        spans = [Span(0, len(self.text))]
        if self.kind is not LogKind.DECISIONS:
            spans = spans_about_decisions(document, read_sections(document))
        blocks = blocks_in(document, spans, opening=_ITEM_OR_ROW)
        start = 0
        if blocks and self._is_the_title(blocks[0]):
            start = 1
        while start < len(blocks) and self._introduces(blocks[start]):
            start += 1
        return blocks[start:]

    def guarded(
        self, but: Iterable[range] = (), unchanged: Iterable[TextBlock] = ()
    ) -> list[TextBlock]:
        """The blocks that say something, less those on some lines, which count from 0."""
        lines, texts = set(chain.from_iterable(but)), {block.text for block in unchanged}
        rest = [b for b in self.blocks if b.line - 1 not in lines and b.text not in texts]
        return list(filter(self._says_something, rest))

    def with_labels(self, lost: Collection[TextBlock]) -> list[Span]:
        """Where these blocks are, and the bare labels, dates and statuses that follow them."""
        spans, goes_on = [], False
        for block in self.blocks:
            is_a_heading = block.line - 1 in self.document.headings
            goes_on = block in lost or (
                goes_on and not is_a_heading and not self._says_something(block)
            )
            if goes_on:
                spans.append(block.span)
        return spans

    def decided(self, blocks: Iterable[TextBlock]) -> list[TextBlock]:
        """Not open questions or a Handoff's notes, which are meant to go one day."""
        outline = self.document.outline
        passing: set[int] = set()
        for index, heading in enumerate(outline.headings):
            title = Title(heading.text)
            if title.names_open_questions or title.names_the_handoff:
                passing.update(range(heading.line, outline.section_end(index)))
        return [block for block in blocks if block.line - 1 not in passing]

    def word_count(self, blocks: Iterable[TextBlock]) -> int:
        return sum(len(comparable_tokens(statement(block, self.kind))) for block in blocks)

    def _says_something(self, block: TextBlock) -> bool:
        said = statement(block, self.kind)
        if not re.search(r"[^\W\d_]", said) or _TO_BE_FILLED_IN.match(said):
            return False
        is_a_status = not said.split()[3:] and is_only_a_status(said)
        return not is_a_status and not is_free(block._replace(text=said, table=None))

    def _is_the_title(self, block: TextBlock) -> bool:
        heading = self.document.headings.get(block.line - 1)
        if heading is None or heading.level > 1:
            return False
        is_alone = sum(other.level == 1 for other in self.document.outline.headings) == 1
        return is_alone or speaks_of_decisions(heading.text)

    def _introduces(self, block: TextBlock) -> bool:
        headings = self.document.outline.headings
        above = headings[: bisect_left(headings, block.line, key=lambda heading: heading.line)]
        if above and _ABOUT_THE_LOG.fullmatch(above[-1].text):
            return not block.table and not re.search(r"\d{4}-\d\d", block.text)
        is_a_heading = block.line - 1 in self.document.headings
        if block.table or is_a_heading or _ITEM_OR_ROW.match(block.text):
            return False
        return bool(_INTRODUCTION.search(block.text))


def statement(block: TextBlock, kind: LogKind = LogKind.DECISIONS) -> str:
    """What must survive a change of form. As in a record, a date and a status need not."""
    # GSD grades each decision in this column, from "Pending" to "Good".
    free_columns = (STATUS, DATE, "outcome") if kind is LogKind.PROJECT else (STATUS, DATE)
    text = protected_text(block, free_columns)
    if text.lstrip().startswith(("```", "~~~")):
        return text
    text = _SHORT_STATUS.sub("", text)
    return _STAMP_OR_LABEL.sub(lambda found: found["marker"] if not found.start() else "; ", text)
