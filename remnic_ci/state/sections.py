"""The level-2 sections of STATE.md."""

import re
from typing import Literal

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.statuses import fold
from remnic_ci.state.model import Section
from remnic_ci.text.file import Span
from remnic_ci.text.outline import Outline

_DECORATIONS = frozenset(
    """log logs record records register recent key architecture architectural project technical
    design made snapshot session current latest last note notes the of de do da ad ads adr adrs
    registro registradas recentes arquiteturais arquitetura projeto tecnicas tomadas sessao atual
    """.split()  # noqa: SIM905
)
_DECISIONS = ({"decisions"}, {"decision"}, {"decisoes"}, {"decisiones"})
_HANDOFF = ({"handoff"}, {"hand", "off"}, {"handover"}, {"passagem", "bastao"})
_SET_APART = lazy_pattern(
    r"open|pending|deferred|previous|prior|archiv|histor|older|pendente|anterior"
)


def read_sections(outline: Outline) -> list[Section]:
    headings = [heading for heading in outline.headings if heading.level == 2]
    ends = [*(heading.line for heading in headings[1:]), len(outline.lines)]
    return [
        Section(
            _kind(heading.text),
            heading.text,
            heading.line + 1,
            outline.offset(heading.line),
            Span(outline.offset(heading.body), outline.offset(end)),
        )
        for heading, end in zip(headings, ends, strict=False)
    ]


def _kind(title: str) -> Literal["decisions", "handoff", "other"]:
    name, *remark = re.split(r"[(\[—–]|: | - ", fold(re.sub(r":\w+:", "", title)), maxsplit=1)
    core = set(re.findall(r"[a-z]+", name)) - _DECORATIONS
    if remark and _SET_APART.search(remark[0][:12]):
        return "other"
    return "decisions" if core in _DECISIONS else "handoff" if core in _HANDOFF else "other"
