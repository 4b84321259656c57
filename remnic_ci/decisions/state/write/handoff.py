"""The snapshot: the part of the Handoff that each pause replaces.

That is its fields. A Handoff that has none is all snapshot, but for what serves the whole file.
"""

import re
from typing import NamedTuple

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.file import Edit, Span
from remnic_ci.core.text.outline import Outline, markdown_outline
from remnic_ci.decisions.state.model import Entry, StateFile
from remnic_ci.decisions.state.read.misplaced import misplaced_entries
from remnic_ci.decisions.state.titles import speaks_of_decisions
from remnic_ci.decisions.state.write.edits import gap_before
from remnic_ci.decisions.state.write.handoff_fields import lines_of_fields

# What stands in the Handoff, but serves the whole file.
_SPARED = lazy_pattern(
    r"""
    ^[ \t]* \[\^ [^\]\n]+ \]: .*                          # [^1]: A footnote,
        (?: \n (?! [-*+][ \t] | \d+[.)][ \t] | \#+[ \t] | \| | </ | <!-- | \[[^\]\n]+\]: )
            [ \t]* \S.*                                   # its wrapped lines
          | (?:\n[ \t]*)+? \n (?:[ ]{2}|\t) [ \t]* \S.*   # and its further paragraphs
        )*
    | ^[ \t]* (?: \[//\] | \*\[ [^\]\n]+ \] ): .*         # [//]: # (a comment), *[API]: its words
    | ^[ \t>]* \[ (?: \\. | [^\[\]\\] ){1,999} \]: [ \t]* (?:\n[ \t]*)?   # [spec]:
        (?: <[^<>\n]*> | \S+ )                            # docs/spec.md
        (?: (?: [ \t]+ | [ \t]*\n[ \t]* )                 # "A title"
            (?: " (?:\\.|[^"\\]){0,999} " | ' (?:\\.|[^'\\]){0,999} ' | \([^()]{0,999}\) )
        )? [ \t]* $
    | ^[-*+ \t>]* (?P<label> \[ [^\[\]\n]+ \] ): .*       # - [spec]: {{ site.url }}/spec
    | ^[ ]{0,3} (?P<comment> <!-- (?: (?!-->|<!--) [\s\S] )* --> ) [ \t]* $
    | ^[ ]{0,3} <[hH][12][ >] [\s\S]*                        # a chapter with an HTML heading
    | ^ </ (?P<closed_tag> [a-z]+ ) > [ \t]* $            # the end of a wrapper
    | (?<=\n\n) (?: -{3,} | \*{3,} | _{3,} ) (?=\s*\Z)    # the rule above the next section
    """,
    re.VERBOSE | re.MULTILINE,
)


class _Spared(NamedTuple):
    span: Span
    # A comment or note above the snapshot may introduce it, and stays above.
    may_introduce: bool = False


def snapshot_text(state: StateFile) -> str:
    pieces = (state.text[start:end].strip() for start, end in _snapshot_spans(state))
    return "\n\n".join(piece for piece in pieces if piece)


def entries_only_in_the_snapshot(state: StateFile) -> list[Entry]:
    spans = _snapshot_spans(state, only_fields=False)
    found = []
    for entry in misplaced_entries(state):
        if any(start <= entry.span.start < end for start, end in spans):
            found.append(entry)
    return found


def snapshot_edits(state: StateFile, snapshot: str) -> list[Edit]:
    """Replace the snapshot, or add the section at the end."""
    text = state.text
    paragraphs = snapshot.strip("\n")
    if paragraphs:
        paragraphs = f"\n{paragraphs}\n"
    spans = _snapshot_spans(state)
    if not spans:
        return [
            Edit(len(text), len(text), f"{gap_before(text, len(text))}## Handoff\n{paragraphs}")
        ]
    first, *others = spans
    edits = [_replacement(text, first, paragraphs)]
    for span in others:
        old = text[span.start : span.end]
        if "\n\n" in f"\n{old}" and old.strip():
            edits.append(_replacement(text, span, ""))
        elif old.strip():
            # The rows or items around it close up.
            edits.append(Edit(*span, "", drops=old))
    return edits


def _replacement(text: str, span: Span, lines: str) -> Edit:
    if not text.endswith("\n", 0, span.start):
        lines = "\n" + lines
    if span.end < len(text):
        lines += "\n"
    return Edit(*span, lines, drops=text[span.start : span.end])


def _snapshot_spans(state: StateFile, *, only_fields: bool = True) -> list[Span]:
    """What lies between the spared parts. The first, maybe empty, is where a snapshot goes."""
    section = state.section("handoff")
    if section is None:
        return []
    body = state.text[section.body.start : section.body.end]
    gaps: list[Span] = []
    start = 0
    outline = markdown_outline(body)
    staying = _spared(body, outline, above=state.text[: section.body.start])
    if only_fields:
        staying += _beside_the_fields(body, outline)
    for spared in sorted(staying):
        if spared.span.start >= start:
            opens_the_section = not gaps and not body[start : spared.span.start].strip()
            if not (spared.may_introduce and opens_the_section):
                gaps.append(Span(start, spared.span.start))
        start = max(start, spared.span.end)
    if start < len(body) or not gaps:
        gaps.append(Span(start, len(body)))
    return [Span(section.body.start + gap.start, section.body.start + gap.end) for gap in gaps]


def _beside_the_fields(body: str, outline: Outline) -> list[_Spared]:
    own = lines_of_fields(outline)
    beside = []
    for number, line in enumerate(body.split("\n")):
        if own and number not in own and line.strip():
            span = Span(outline.offset(number), outline.offset(number + 1))
            # The new fields are a list, which would split a table.
            beside.append(_Spared(span, may_introduce="|" not in line))
    return beside


def _spared(body: str, outline: Outline, above: str) -> list[_Spared]:
    """Whole lines. They may overlap."""
    found = _spared_chapters(outline)
    code_starts = {outline.starts[line] for line in outline.code}
    opened_tags = set(re.findall(r"<([a-z]+)", body))
    labels_in_use = set(re.findall(r"\[[^\[\]\n]+\]", above.lower()))
    for match in _SPARED.finditer(body):
        # In so loose a form, only its use tells a definition from a note such as `[WIP]: soon`.
        if match["label"] and match["label"].lower() not in labels_in_use:
            continue
        opened_in_the_snapshot = match["closed_tag"] in opened_tags
        if match.start() not in code_starts and not opened_in_the_snapshot:
            with_line_end = Span(match.start(), min(match.end() + 1, len(body)))
            found.append(_Spared(with_line_end, may_introduce=bool(match["comment"])))
    return found


def _spared_chapters(outline: Outline) -> list[_Spared]:
    chapters = []
    for index, heading in enumerate(outline.headings):
        if speaks_of_decisions(heading.text):
            end = outline.offset(outline.section_end(index))
            chapters.append(_Spared(Span(outline.offset(heading.line), end)))
    return chapters
