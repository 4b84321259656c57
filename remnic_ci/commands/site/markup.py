"""The repository's text as HTML that runs nothing and loads nothing."""

import re
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from html import escape
from itertools import groupby
from urllib.parse import quote, unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from remnic_ci.core.errors import Unreadable
from remnic_ci.core.paths import join, parent
from remnic_ci.core.text.escaping import fenced
from remnic_ci.core.text.outline import cells
from remnic_ci.decisions.adr.read.model import Record
from remnic_ci.decisions.adr.read.syntax import dialects
from remnic_ci.decisions.model import Decision
from remnic_ci.decisions.references import Reference
from remnic_ci.decisions.state.model import Entry
from remnic_ci.review.sides.decision_text import text_of
from remnic_ci.review.sides.side import Side

_IMAGE_TYPES = {"jpg": "jpeg", "svg": "svg+xml"} | {t: t for t in ("png", "jpeg", "gif", "webp")}
_LONGEST_TITLE = 160
_BYTES_FOR_IMAGES = 8_000_000
_OUTSIDE = re.compile(r"(?i)https?://|mailto:")
_URL_OR_ID = re.compile(r"(https?://[^\s<>]*[^\s<>.,;:!?)\]'\"]|\b[A-Z]{2,10}-\d{1,9}\b)")
_LINE_BREAK = re.compile(r"(?i)<br ?/?>")
# The commonest links and lists of AsciiDoc and reStructuredText, as Markdown has them.
_AS_MARKDOWN = {
    r"image::?([^\s\[]{1,300})\[([^\],]{0,300})[^\]]{0,300}\]": r"![\2](\1)",
    r"(?:link:|xref:|(?=https?://))([^\s\[]{1,300})\[([^\]]{1,300})\]": r"[\2](\1)",
    r"<<([^\s<>,]{1,300}), ?([^<>]{1,300})>>": r"[\2](\1)",
    r"`([^`<]{1,300}) <([^`<>]{1,300})>`_{1,2}": r"[\1](\2)",
    r"`([^`\n]{1,300})`_{1,2}(?!\w)": r"[\1]",
    r"^\.\. _([^:\n]{1,300}): +(\S+)$": r"\n[\1]: \2",
    r"^\.\. _.*:$|^\[source.*\]$": "",
    r":(?:doc|ref):`([^`<>]{1,300})`": r"[\1](<\1>)",
    r"^(?:#?\.|\*\*+) (?=\S)": "- ",
}


@cache
def href(address: str) -> str:
    return "#" + quote(address, safe="/:@", errors="replace")


class Prose:
    def __init__(
        self, side: Side, decisions: Mapping[Decision, str], places: Mapping[str, str], url: str
    ) -> None:
        """`decisions` and `places` have the addresses in the page; `url` leads to the files."""
        self._side, self._decisions, self._places, self._url = side, decisions, places, url
        self._bytes_left = _BYTES_FOR_IMAGES
        # Tags are parsed only to be told from the words: `_inline` makes text of them.
        self._parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
        self._parser.disable("html_block")

    def of_decision(self, decision: Decision) -> Markup:
        return self.html(_markdown_of(decision), decision.path, decision)

    def html(self, markdown: str, path: str = "", decision: Decision | None = None) -> Markup:
        tokens = self._parser.parse(markdown)
        for token in tokens:
            # The content security policy allows no `style`.
            if style := token.attrs.pop("style", None):
                token.attrs["align"] = str(style).removeprefix("text-align:")
            if token.type.startswith("heading"):
                token.tag = f"h{min(max(int(token.tag[1]) + 1, 3), 6)}"
            if token.children:
                token.children = list(self._inline(token.children, parent(path), decision))
        return Markup(self._parser.renderer.render(tokens, self._parser.options, {}))

    def line(self, markdown: str) -> Markup:
        """A title or a message, which may hold code marks but no link."""
        pieces = markdown.split("`")
        pieces[1::2] = [Markup("<code>{}</code>").format(piece) for piece in pieces[1::2]]
        return Markup().join(pieces) if len(pieces) % 2 else Markup.escape(markdown)

    def file_url(self, path: str) -> str:
        return self._url and f"{self._url.rstrip('/')}/{quote(path, errors='replace')}"

    def _inline(
        self, tokens: Sequence[Token], folder: str, decision: Decision | None
    ) -> Iterator[Token]:
        in_link = False
        named_folder = ""  # As in "`src/`: `orders`, `billing`".
        for token in tokens:
            html, text = None, token.content
            if token.type == "link_open":
                in_link = True
                html = _link(self._target(str(token.attrs["href"]), folder, decision))
            elif token.type == "link_close":
                in_link = False
            elif token.type == "image":
                html = self._image(str(token.attrs["src"]), text, folder, in_link=in_link)
            elif token.type == "html_inline":
                html = _tag_as_text(text)
            elif token.type == "text" and not in_link and _URL_OR_ID.search(text):
                html = self._with_links(text, decision)
            elif token.type == "code_inline" and not in_link:
                if text.endswith("/"):
                    named_folder = text
                path = text.rstrip("/")
                if place := self._places.get(named_folder + path) or self._places.get(path):
                    html = f"{_link(href(place))}<code>{escape(text)}</code></a>"
            yield token if html is None else Token("html_inline", "", 0, content=html)

    def _target(self, written: str, folder: str, decision: Decision | None) -> str:
        """Where a link leads, if that is a place in the page, on the web or in the repository."""
        path = _path_of(written, folder)
        is_outside = _OUTSIDE.match(written)
        # Another project's log may have a record of the same name.
        if not is_outside or (decision and written.partition("#")[0].endswith(decision.path)):
            for found in self._side.graph.resolver.candidates(Reference("", written), decision)[:1]:
                if not self._side.has(path) or found.path.startswith(path):
                    return href(self._decisions[found])
        if is_outside:
            return written
        if path in self._places:
            return href(self._places[path])
        return self.file_url(path) if self._side.has(path) else ""

    def _with_links(self, text: str, decision: Decision | None) -> str:
        written = _URL_OR_ID.split(text)
        pieces = list(map(escape, written))
        for index in range(1, len(pieces), 2):
            piece = target = written[index]
            if not _OUTSIDE.match(piece):
                found = self._side.graph.resolver.candidates(Reference(piece), decision)
                is_clear = len(found) == 1 and found[0] is not decision
                target = href(self._decisions[found[0]]) if is_clear else ""
            if target:
                pieces[index] = f"{_link(target)}{pieces[index]}</a>"
        return "".join(pieces)

    def _image(self, source: str, label: str, folder: str, *, in_link: bool) -> str:
        """One of the repository is held in the page. Any other is only named."""
        path = _path_of(source, folder)
        kind = _IMAGE_TYPES.get(path.rpartition(".")[2].lower())
        if kind and path in self._side.snapshot:
            with suppress(Unreadable):
                content = self._side.snapshot.read(path)
                if len(content) <= self._bytes_left:
                    self._bytes_left -= len(content)
                    data = f"data:image/{kind};base64,{b64encode(content).decode()}"
                    return f'<img alt="{escape(label)}" src="{data}">'
        named = escape(f"[Image: {label or source}]")
        if in_link:
            return named
        return f"{_link(self._target(source, folder, None))}{named}</a>"


def _link(target: str) -> str:
    """With no target it is a placeholder, which looks like the words around it."""
    return f'<a href="{escape(target)}">' if target else "<a>"


def _tag_as_text(tag: str) -> str:
    if _LINE_BREAK.fullmatch(tag):
        return "<br>"
    return "" if tag.startswith("<!--") else f'<span class="tag">{escape(tag)}</span>'


def _path_of(link: str, folder: str) -> str:
    path = unquote(re.split("[#?]", link)[0])
    return join("" if path.startswith("/") else folder, path.lstrip("/"))


def _markdown_of(decision: Decision) -> str:
    if isinstance(decision, Record):
        return _record_markdown(decision)
    if isinstance(decision, Entry) and decision.table:
        fields = decision.fields.values()
        return "\n".join(f"- **{each.name.capitalize()}**: {each.text}" for each in fields)
    text = decision.visible if isinstance(decision, Entry) else text_of(decision)
    if text.startswith("|"):
        return "\n".join(f"- {text[start:end]}" for start, end in cells(text.rstrip()))
    # Its heading is the title that stands above it, unless that had to be cut.
    heading, _, body = text.partition("\n")
    return body if heading.startswith("#") and len(heading) < _LONGEST_TITLE else text


def _record_markdown(record: Record) -> str:
    """Without its frontmatter, comments and title."""
    outline, header = record.document.outline, record.document.header
    if record.broken:
        return fenced(record.document.file_text)
    numbers = list(header.lines)
    if header.title:
        numbers = [n for n in numbers if not header.title.line <= n < header.title.body]
    lines = {number: outline.lines[number] for number in numbers}
    if dialects.markup_of(record.path) is dialects.Markup.MARKDOWN:
        return "\n".join(lines.values())
    for heading in header.headings:
        if heading is not header.title:
            lines |= dict.fromkeys(range(heading.line, heading.body), "")
            lines[heading.line] = f"\n{'#' * min(heading.level, 6)} {heading.text}\n"
    blocks = []
    for is_code, group in groupby(lines, outline.code.__contains__):
        block = "\n".join(lines[number] for number in group)
        if not is_code:
            for pattern, replacement in _AS_MARKDOWN.items():
                block = re.sub(pattern, replacement, block, flags=re.MULTILINE)
        blocks.append(fenced(block.strip("\n-.")) if is_code else block)
    return "\n".join(blocks)
