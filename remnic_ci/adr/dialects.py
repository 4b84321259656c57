"""Outlines of AsciiDoc and reStructuredText: as much as a record's header needs."""

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.text.file import line_starts
from remnic_ci.text.outline import Heading, Outline, blank, markdown_outline

_ASCIIDOC_HEADING = lazy_pattern(r"(={1,6}|#{1,6}) +(\S.*)")
_ASCIIDOC_FENCE = lazy_pattern(r"(-{4,}|\.{4,}|/{4,}|\+{4,})$|(```)")
_ADORNMENT = lazy_pattern(r"""([=\-~^*#+"'`.:_])\1{2,}$""")
_RST_CODE = lazy_pattern(
    r"\s*\.\. (?:code|code-block|sourcecode|literalinclude|raw)::|(?!\s*\.\. ).*::$"
)
_RST_COMMENT = lazy_pattern(r"\s*\.\.(?: (?![\w:-]+::|[_\[|])|$)")


def outline_of(path: str, text: str, skip: int) -> Outline:
    """`skip` lines of frontmatter are left blank."""
    if not path.lower().endswith((".adoc", ".rst")):
        return markdown_outline(text, skip)
    lines = [blank(line) if n < skip else line for n, line in enumerate(text.split("\n"))]
    reader = _asciidoc if path.lower().endswith(".adoc") else _restructured_text
    headings, code = reader(lines)
    return Outline(lines, line_starts(text), headings, frozenset(code))


def _asciidoc(lines: list[str]) -> tuple[list[Heading], set[int]]:
    """Blanks out the comments in `lines` as it goes."""
    headings, code, fence = [], set(), ""
    for number, line in enumerate(lines):
        opened = _ASCIIDOC_FENCE.match(line.rstrip())
        inside = fence or (opened[0] if opened else "")
        if opened and fence in ("", opened[0]):
            fence = "" if fence else opened[0]
        if inside.startswith("/") or (not inside and line.startswith("//")):
            lines[number] = blank(line)
        elif inside:
            code.add(number)
        elif heading := _ASCIIDOC_HEADING.match(line):
            headings.append(Heading(len(heading[1]), heading[2].strip(), number, number + 1))
    return headings, code


def _restructured_text(lines: list[str]) -> tuple[list[Heading], set[int]]:
    """Blanks out the comments in `lines` as it goes."""
    headings: list[Heading] = []
    code, styles = set(), list[tuple[str, bool]]()
    block, block_indent = "", 0
    for number, line in enumerate(lines):
        indent = len(line) - len(line.lstrip())
        if line.strip() and indent <= block_indent:
            block = ""
        if not block and _RST_COMMENT.match(line):
            block, block_indent = "comment", indent
        if block == "comment":
            lines[number] = blank(line)
        elif block:
            code.add(number)
        elif _RST_CODE.match(line.rstrip()):
            block, block_indent = "code", indent
        elif number and _ADORNMENT.match(line.rstrip()) and lines[number - 1].strip():
            title = lines[number - 1].strip()
            style = (line[0], number > 1 and lines[number - 2].rstrip() == line.rstrip())
            styles += [style] if style not in styles else []
            if not _ADORNMENT.match(title):
                headings.append(Heading(styles.index(style) + 1, title, number - 1, number + 1))
    return headings, code
