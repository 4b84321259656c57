"""The links in an index or a record, in any of our markups."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.file import Span
from remnic_ci.core.text.outline import Outline, blank

_LABEL = r"(?P<label>(?:[^\[\]\\]|\\.|\[[^\[\]]{0,99}\]){0,300})"
_FORMS = [
    lazy_pattern(source, re.MULTILINE | re.VERBOSE)
    for source in (
        # [label](target), [label](<target>) or Hugo's [label]({{< ref "target" >}})
        rf"""(?<!!)\[{_LABEL}\]\(\s*(?:<|\{{\{{[<%]\s*(?:rel)?ref\s+")?
        (?P<target>(?<=[<"])[^<>"\n\#]{{1,300}} | (?:[^()\s\#]|\([^()\s]{{0,99}}\)){{1,300}})
        (?:[\s\#">][^()]{{0,200}})?\)""",
        r"""<a\s[^<>]{0,99}?href="(?P<target>[^"\#]{1,300})["\#][^<>]{0,200}>
        (?P<label>[^<>]{0,300})</a>""",
        # AsciiDoc: xref:target[label] or <<target#,label>>
        r"""\b(?:link:|xref:|include::)(?P<target>[^\s\[\#]{1,300})(?:\#[^\s\[]{0,99})?
        \[(?P<label>[^\]]{0,300})\]""",
        r"<<(?P<target>[^<>,\#]{1,300})(?:\#[^<>,]{0,99})?,\ ?(?P<label>[^<>]{0,300})>>",
        # reStructuredText: `label <target>`_ or :doc:`target`
        r"(?::doc:`|`)(?P<label>[^`<]{1,300})\ <(?P<target>[^`<>\#]{1,300})>`_{0,2}",
        r":doc:`(?P<label>)(?P<target>[^`<>]{1,300})`",
    )
]
_DEFINITION = lazy_pattern(r"(?m)^ {0,3}\[(?P<name>[^\[\]^]{1,200})\]:\s*<?(?P<target>[^\s<>#]+).*")
# [label][name] or [name]
_BY_NAME = lazy_pattern(rf"\[{_LABEL}\](?:\[(?P<name>[^\[\]]{{0,200}})\])?(?![(:])")
_CODE_SPAN = lazy_pattern(r"`[^`\n]*`")
_TOCTREE = lazy_pattern(r"(?m)^\.\. toctree::.*\n(?:(?:[ \t].*)?\n|[ \t].*\Z)*")
# "   0007-queue" or "   Use a queue <0007-queue>"
_TOCTREE_ENTRY = lazy_pattern(
    r"(?m)(?<=[ \t])(?![:\s])(?P<label>[^<\n]{1,300}(?= <)|)(?: <)?(?P<target>[^\s<>*]+)>?$"
)


class IndexLink(NamedTuple):
    span: Span
    label: Span
    # In the link itself, or in a definition elsewhere.
    target: Span

    @property
    def is_inline(self) -> bool:
        return self.span.start <= self.target.start < self.span.end


def without_examples(outline: Outline) -> str:
    """A link in code is none. Other code may be a label, or a link in reStructuredText."""
    text = outline.without_code()
    return _CODE_SPAN.sub(lambda code: blank(code[0]) if "](" in code[0] else code[0], text)


def links_of(text: str) -> list[IndexLink]:
    """In their order. `text` has its code and comments blanked out."""
    found = list(_named_links(text))
    for form in _FORMS:
        found += map(_link, form.finditer(text))
    for tree in _TOCTREE.finditer(text):
        first_entry = text.index("\n", tree.start())
        found += map(_link, _TOCTREE_ENTRY.finditer(text, first_entry, tree.end()))
    return sorted(found)


def _link(found: re.Match[str]) -> IndexLink:
    return IndexLink(Span(*found.span()), Span(*found.span("label")), Span(*found.span("target")))


def _named_links(text: str) -> Iterator[IndexLink]:
    targets = {}
    for definition in _DEFINITION.finditer(text):
        targets[definition["name"].lower()] = Span(*definition.span("target"))
    if not targets:
        return
    for found in _BY_NAME.finditer(text):
        if target := targets.get((found["name"] or found["label"]).lower()):
            yield IndexLink(Span(*found.span()), Span(*found.span("label")), target)
