"""The snapshot: the part of the Handoff that each pause replaces."""

import re
from typing import NamedTuple

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.file import Edit, Span
from remnic_ci.core.text.outline import Outline, markdown_outline
from remnic_ci.decisions.state.model import Entry, StateFile
from remnic_ci.decisions.state.read.misplaced import misplaced_entries
from remnic_ci.decisions.state.titles import speaks_of_decisions
from remnic_ci.decisions.state.write.edits import gap_before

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
    # A comment above the snapshot tells how to write it, and stays above.
    is_comment: bool = False


def snapshot_text(state: StateFile) -> str:
    pieces = (state.text[start:end].strip() for start, end in _snapshot_spans(state))
    return "\n\n".join(piece for piece in pieces if piece)


def entries_only_in_the_snapshot(state: StateFile) -> list[Entry]:
    spans = _snapshot_spans(state)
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
        if text[span.start : span.end].strip():
            edits.append(_replacement(text, span, ""))
    return edits


def _replacement(text: str, span: Span, lines: str) -> Edit:
    if not text.endswith("\n", 0, span.start):
        lines = "\n" + lines
    if span.end < len(text):
        lines += "\n"
    return Edit(*span, lines)


def _snapshot_spans(state: StateFile) -> list[Span]:
    """What lies between the spared parts. The first, maybe empty, is where a snapshot goes."""
    section = state.section("handoff")
    if section is None:
        return []
    body = state.text[section.body.start : section.body.end]
    gaps: list[Span] = []
    start = 0
    for spared in _spared(body, above=state.text[: section.body.start]):
        if spared.span.start >= start:
            opens_the_section = not gaps and not body[start : spared.span.start].strip()
            if not (spared.is_comment and opens_the_section):
                gaps.append(Span(start, spared.span.start))
        start = max(start, spared.span.end)
    if start < len(body) or not gaps:
        gaps.append(Span(start, len(body)))
    return [Span(section.body.start + gap.start, section.body.start + gap.end) for gap in gaps]


def _spared(body: str, above: str) -> list[_Spared]:
    """Whole lines, in order. They may overlap."""
    outline = markdown_outline(body)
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
            found.append(_Spared(with_line_end, is_comment=bool(match["comment"])))
    return sorted(found)


def _spared_chapters(outline: Outline) -> list[_Spared]:
    chapters = []
    for index, heading in enumerate(outline.headings):
        if speaks_of_decisions(heading.text):
            end = outline.offset(outline.section_end(index))
            chapters.append(_Spared(Span(outline.offset(heading.line), end)))
    return chapters
