"""An entry as a list item or a bold paragraph: `- **AD-001**: Keep one ledger.`"""

import re

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.file import Span
from remnic_ci.core.text.outline import THEMATIC_BREAK, indent_of
from remnic_ci.decisions.state.ids import Id, heading_id
from remnic_ci.decisions.state.model import DECISION, TITLE, Entry, Field
from remnic_ci.decisions.state.read.document import StateText
from remnic_ci.decisions.state.read.forms.entry import build_entry
from remnic_ci.decisions.state.read.forms.extent import extent_of
from remnic_ci.decisions.state.read.remarks import after_id

BULLET = lazy_pattern(
    r"""
    [ ]{0,3}
    (?: (?: [-*+] | \d{1,9}[.)] ) [ \t]+ (?:\[[ xX]\][ ])?     # "- ", "1. ", "- [x] "
      | (?=\*\*)                                              # a bold paragraph
    )
    """,
    re.VERBOSE,
)
_ITEM_OR_ROW = lazy_pattern(r" ?(?:(?:[-*+]|\d{1,9}[.)]) |\|)")
# What follows an id that is being defined, as in "AD-001: …" or "AD-001 — …".
_DEFINES = lazy_pattern(r"[ \t]*(?:[:.—–(]|\\?\[|- |$)")
# UTF-8 and ISO-8601 look like ids.
_STANDARDS = ("UTF", "ISO", "SHA", "AES", "RFC", "CVE")
_USUAL_PREFIXES = ("AD", "ADR", "DEC", "D")


def bullet_entry(document: StateText, line: int, limit: int) -> Entry | None:
    identifier = bullet_id(document, line)
    if identifier is None:
        return None
    end = line + 1
    while end < limit and not _ends_entry(document, end, line):
        end += 1
    extent = extent_of(document, line, end)
    fields = _fields(document, Span(identifier.end, extent.span.end), line + 1)
    return build_entry(document, identifier, "bullet", extent, fields)


def bullet_id(document: StateText, line: int) -> Id | None:
    marker = BULLET.match(document.outline.prose(line))
    if not marker:
        return None
    start, end = document.line_span(line)
    found = heading_id(document.content, Span(start + marker.end(), end))
    if found is None:
        return None
    if _DEFINES.match(document.content, found.end, end) and found.slot.prefix not in _STANDARDS:
        return found
    if after_id(document.content, Span(found.end, end), line + 1).fields:
        return found
    emphasised = document.content[found.span.start - 1] in "*_`[" or found.end > found.span.end
    like_a_log_number = found.slot.prefix in _USUAL_PREFIXES or "-0" in found.text
    if emphasised and like_a_log_number:
        return found
    return None


def _fields(document: StateText, after_the_id: Span, line: int) -> list[Field]:
    remark = after_id(document.content, after_the_id, line)
    line += document.content.count("\n", after_the_id.start, remark.end)
    body = document.fields.read(Span(remark.end, after_the_id.end), line, DECISION, run_on=True)
    decisions = [field for field in body if field.name == DECISION]
    if len(decisions) > 1 and not body[0].label:
        # With a Decision of its own below, the words after the id are a title.
        body[0] = body[0]._replace(name=TITLE)
    return remark.fields + body


def _ends_entry(document: StateText, line: int, first: int) -> bool:
    lines = document.outline.lines
    text, opening = lines[line], lines[first]
    if not text.strip() or text.startswith("\t") or indent_of(text) > indent_of(opening) + 1:
        return False
    is_item = _ITEM_OR_ROW.match(text)
    # An entry that is a bold paragraph owns the list under it.
    if is_item and not opening.lstrip().startswith("**"):
        return True
    if line in document.headings or THEMATIC_BREAK.match(text) or bullet_id(document, line):
        return True
    return not is_item and not lines[line - 1].strip()
