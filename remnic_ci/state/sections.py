"""The level-2 sections of STATE.md."""

import re

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.statuses import fold
from remnic_ci.state.model import Section, SectionKind
from remnic_ci.text.file import Span
from remnic_ci.text.outline import Outline

_SECTION_LEVEL = 2
# Words that change nothing: "Recent Decisions" and "Decision log" are both the log.
_DECORATIONS = frozenset(
    """log logs record records register recent key architecture architectural project technical
    design made snapshot session current latest last note notes the of de do da ad ads adr adrs
    registro registradas recentes arquiteturais arquitetura projeto tecnicas tomadas sessao atual
    """.split()  # noqa: SIM905
)
_DECISIONS = ({"decisions"}, {"decision"}, {"decisoes"}, {"decisiones"})
_HANDOFF = ({"handoff"}, {"hand", "off"}, {"handover"}, {"passagem", "bastao"})
_EMOJI_CODE = lazy_pattern(r":\w+:")
# Where a remark starts, as in "Decisions (last 60 days)" or "Handoff — 6 May".
_REMARK = lazy_pattern(r"[(\[—–]|: | - ")
# A remark that opens with one of these names something else, as in "Handoff (previous)".
_SET_APART = lazy_pattern(
    r"open|pending|deferred|previous|prior|archiv|histor|older|pendente|anterior"
)
_OPENING_OF_A_REMARK = 12


def read_sections(outline: Outline) -> list[Section]:
    headings = [heading for heading in outline.headings if heading.level == _SECTION_LEVEL]
    ends = [heading.line for heading in headings[1:]] + [len(outline.lines)]
    sections = []
    for heading, end in zip(headings, ends, strict=False):
        start = outline.offset(heading.line)
        body = Span(outline.offset(heading.body), outline.offset(end))
        sections.append(Section(_kind(heading.text), heading.text, heading.line + 1, start, body))
    return sections


def _kind(title: str) -> SectionKind:
    name, *remark = _REMARK.split(fold(_EMOJI_CODE.sub("", title)), maxsplit=1)
    if remark and _SET_APART.search(remark[0][:_OPENING_OF_A_REMARK]):
        return "other"
    telling_words = set(re.findall(r"[a-z]+", name)) - _DECORATIONS
    if telling_words in _DECISIONS:
        return "decisions"
    if telling_words in _HANDOFF:
        return "handoff"
    return "other"
