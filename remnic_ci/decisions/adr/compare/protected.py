"""The part of a record that may not change unseen: all but where it stands and what it cites."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import takewhile

from remnic_ci.core.errors import Unreadable
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.corrections import Corrected, Fix, corrected
from remnic_ci.core.text.equivalence import equivalent
from remnic_ci.core.text.file import Span
from remnic_ci.core.text.marks import in_prose, prose_of
from remnic_ci.core.text.outline import Outline, cells
from remnic_ci.core.text.tokens import words
from remnic_ci.decisions.adr.read.fingerprint_text import WORDED_KEYS, outside
from remnic_ci.decisions.adr.read.model import Record
from remnic_ci.decisions.adr.read.syntax.dialects import Markup, markup_of
from remnic_ci.decisions.adr.read.syntax.document import RecordDocument, read_document
from remnic_ci.decisions.adr.read.syntax.fields import (
    DATED_LINE,
    IN_A_TABLE,
    FieldPlace,
    HeaderField,
)
from remnic_ci.decisions.adr.read.syntax.roles import FIELD_ROLES, Role, heading_role
from remnic_ci.decisions.adr.read.syntax.titles import without_number
from remnic_ci.decisions.links import is_link_line, links_in
from remnic_ci.decisions.statuses import is_only_a_status, read_status

_SECTIONS_OF_FIELDS = (*FIELD_ROLES, Role.HEADER, Role.LINKS)
_LINK_TARGET = lazy_pattern(r"\b(?:link|xref):[^\s\[]{1,300}| <[^<>\s]+>(?=`_)")
_NEW_BLOCK = lazy_pattern(r"\s*(?:[-*+] |\d+[.)] |[|#]|>?\s*$)")
_UNFINISHED = lazy_pattern(r"(?:[:,]|\b(?:by|and)|\[[^\]]*)\W?\W?$")
_GOING_ON = ("by", "on", "and")
_NARROWEST_WRAP = 70
_MOST_BLOCKS_OF_A_FOOTER = 6
# Such a value ends with its line. Rules and references may fill several.
_ONE_LINE_ROLES = (Role.SUPERSEDES, Role.SUPERSEDED_BY)
# A formatter joins "**Scope:** EU" to the status above it. A reason or a link belongs there.
_JOINED_FIELD = lazy_pattern(
    r"(?<=\s)\*\*(?!Reason|Note|Super|Amend|Relat|Last|Updated)[A-Z][a-z -]{2,24}(?::\*\*|\*\*:)"
)
# "ADR 2. Use a queue" is one sentence.
_NEXT_SENTENCE = lazy_pattern(r"(?:[^\s\d]|-\d+)\. (?P<sentence>[A-Z][^\[\]()]{1,300}\.)\s*$")
_LAST_UPDATED = lazy_pattern(
    r"(?i)[\W_]*(?:last[ -])?(?:updated|modified|reviewed)[\W_]*\d[\d./-]{5,9}[\d\W_]*$"
)
# Fences, keys and their indented values, however malformed.
_FRONTMATTER_LINES = lazy_pattern(
    r"\s*(?:(?:---|\+\+\+|[\w\"'-]+ ?[:=]|[ \t]+\S|- ).*\n){0,200}",
)
_STANDING_KEY = lazy_pattern(r"(?im)^(?:status|date|super[\w-]+) ?[:=].*")
_ADDRESS = lazy_pattern(r"(?<!\]\()<?\b((?:https?://|www\.)[^\s<>()\[\]\"'|]*[\w/])>?")
_PATH = lazy_pattern(r"[\w./-]*\w")
_MARKUP = lazy_pattern(
    r"""(?x)
    </? (?: t[dhr] | table | thead | tbody | h[1-6r] | p | pre | su[bp] | div | center | small
          | mark | font | blockquote | figure | figcaption | picture ) (?:\s[^<>]{0,300})? /?>
    | <img \s (?: [^<>]{0,999}? \balt="(?P<alt>[^"]{0,300})" )? [^<>]{0,999} >
    | (?im: ^ [^\w\n]{0,9} (?:note|tip|important|warning|caution) [\]*_]{0,3} (?::[*_]*|$) )
    | \{% [^{}]{0,80} %\} | \{: [^{}]{0,80} \}        # Liquid, and kramdown's classes
    | (?<=\[) (?P<label>[^\s\[\]]{1,300}) (?=\]\((?P=label)\))     # [a.md](a.md)
    """
)


def without_corrections(old: str, new: str, moved_documents: Mapping[str, str]) -> Corrected:
    """In a record, markup and the address of a link are no more than spelling."""
    was, now = _ADDRESS.findall(prose_of(old)), _ADDRESS.findall(prose_of(new))
    moved = [Fix(*pair) for pair in zip(was, now, strict=False) if pair[0] != pair[1]]
    moved += [Fix(*move) for move in moved_documents.items() if move[0] in old and move[1] in new]

    def bare(text: str) -> str:
        text = _PATH.sub(lambda path: moved_documents.get(path[0], path[0]), text)
        return in_prose(text, lambda prose: _MARKUP.sub(r" \g<alt> ", _ADDRESS.sub("link", prose)))

    mended = corrected(bare(old), bare(new))
    return mended._replace(fixes=[*mended.fixes, *moved])


def protected_texts(old: Record, new: Record) -> tuple[str, str]:
    """What to compare of two versions of a record."""
    if old.broken and new.broken:
        return _STANDING_KEY.sub("", old.document.text), _STANDING_KEY.sub("", new.document.text)
    if old.broken:
        # Mending the frontmatter changes its words.
        return _below_frontmatter(old), _below_frontmatter(new)
    # Filling in a status takes the template's guidance away with it.
    was_filled_in = not any(source.fault for source in old.statuses)
    before, after = _protected(old, new, was_filled_in), _protected(new, old, was_filled_in)
    if not old.has_own_file:
        before = _without_a_moved_footer(before, after, new.document)
    return before, after


def _without_a_moved_footer(before: str, after: str, document: RecordDocument) -> str:
    """A single-file log's last lines read as its last record's, until a new one comes between."""
    below = document.file_text[document.span.end :].rstrip()
    kept = before.rstrip()
    for _ in range(_MOST_BLOCKS_OF_A_FOOTER):
        kept, _, block = kept.rpartition("\n\n")
        block = block.strip().removeprefix("---\n")
        if not below.endswith(block):
            break
        if equivalent(kept, after):
            return kept
        below = below.removesuffix(block).rstrip()
    return before


def _protected(record: Record, other: Record, with_status_section: bool) -> str:
    document = record.document
    parts = [
        _without_its_status(record.title),
        *(item.text for item in document.items(*WORDED_KEYS)),
    ]
    if record.has_own_file and (title := document.header.title):
        heading = without_number(title.text)
        if words(heading) != words(record.title):
            parts.append(heading)
    moved = _moved_to_frontmatter(document, other.document)
    parts.append(_body(document, moved, with_status_section=with_status_section))
    text = "\n\n".join(parts)
    if markup_of(record.path) is Markup.MARKDOWN:
        return text
    return _LINK_TARGET.sub("", text)


def _without_its_status(title: str) -> str:
    """As in "Use a queue — superseded by 9"."""
    rest, dash, ending = title.rpartition(" — ")
    is_a_status = is_only_a_status(ending) or (read_status(ending).status and is_link_line(ending))
    return rest if dash and is_a_status else title


def _below_frontmatter(record: Record) -> str:
    text = _FRONTMATTER_LINES.sub("", record.document.text, count=1)
    try:
        return _body(read_document(record.path, text, None), (), with_status_section=True)
    except Unreadable:
        return text


def _moved_to_frontmatter(document: RecordDocument, other: RecordDocument) -> Iterator[Span]:
    """Of a header table that the other version lacks: the labels, and what its frontmatter has."""
    rows = [field.line - 1 for field in document.header.fields if field.place in IN_A_TABLE]
    has_a_table = any(field.place in IN_A_TABLE for field in other.header.fields)
    if not rows or has_a_table or other.frontmatter is None:
        return
    kept = set(words(other.written(other.frontmatter.span)))
    lines = document.outline.lines
    top = rows[0]
    while top and "|" in lines[top - 1]:
        top -= 1
    has_labels_left = any(field.place is FieldPlace.ROW for field in document.header.fields)
    for line in takewhile(lambda line: "|" in lines[line], range(top, len(lines))):
        for column, (start, end) in enumerate(cells(lines[line])):
            is_a_label = line == top or (has_labels_left and column == 0)
            if is_a_label or kept.issuperset(words(lines[line][start:end])):
                yield Span(
                    document.outline.offset(line) + start, document.outline.offset(line) + end
                )


def _body(document: RecordDocument, moved: Iterable[Span], *, with_status_section: bool) -> str:
    header, outline = document.header, document.outline
    free = [*moved, *_free_lines(document)]
    if header.title:
        free.append(Span(outline.offset(header.title.line), outline.offset(header.title.body)))
    for field in header.fields:
        if field.role is Role.STATUS and not with_status_section:
            free.append(field.extent)
        elif field.role is not Role.LINKS or any(links_in(field.text, field.line)):
            free.append(_free_part(field, document))
    return "\n".join(outside(header.text, document.span, free))


def _free_part(field: HeaderField, document: RecordDocument) -> Span:
    """The field's label and value. Of a status or a date, that is one line."""
    if field.place not in (FieldPlace.SECTION, FieldPlace.LINE):
        return field.extent
    outline = document.outline
    start = field.extent.start
    first = field.line - 1
    # In a section, guidance or earlier statuses may stand between the heading and the value.
    if outline.offset(first) > start:
        start = outline.offset(first)
    has_one_line = field.role in _ONE_LINE_ROLES and field.place is FieldPlace.LINE
    if field.role not in (Role.STATUS, Role.DATE) and not has_one_line:
        return Span(start, field.span.end)
    first += document.file_text.count("\n", outline.offset(first), field.span.start)
    last = _last_wrapped(outline, first, document.header.lines.stop)
    end = min(field.span.end, outline.offset(last + 1))
    if joined := _JOINED_FIELD.search(document.header.text, field.span.start + 1, end):
        end = joined.start()
    return Span(start, end)


def _free_lines(document: RecordDocument) -> Iterator[Span]:
    """Links, dates and earlier statuses, in the parts of a record that are meant for them."""
    header, outline = document.header, document.outline
    sections = [heading for heading in header.headings if heading is not header.title]
    ends = [*(heading.line for heading in sections), header.lines.stop]
    yield from _pointers(outline, range(header.lines.start, ends[0]), None)
    for line in header.lines:
        if _LAST_UPDATED.match(outline.prose(line)):
            yield Span(outline.offset(line), outline.offset(line + 1))
    for heading, end in zip(sections, ends[1:], strict=True):
        role = heading_role(heading.text)
        if role in _SECTIONS_OF_FIELDS:
            yield Span(outline.offset(heading.line), outline.offset(heading.body))
            yield from _pointers(outline, range(heading.body, end), role)


def _pointers(outline: Outline, lines: range, role: Role | None) -> Iterator[Span]:
    line = lines.start
    while line < lines.stop:
        last = _last_wrapped(outline, line, lines.stop)
        text = " ".join(outline.prose(number) for number in range(line, last + 1))
        if _is_only_a_link(text) or (role is Role.STATUS and _is_a_status_line(text)):
            yield Span(outline.offset(line), outline.offset(last + 1))
        line = last + 1


def _is_only_a_link(text: str) -> bool:
    """Not "See ADR-2. Never store card data.", which says something of its own."""
    if not is_link_line(text):
        return False
    more = _NEXT_SENTENCE.search(text)
    return more is None or is_link_line(more["sentence"])


def _is_a_status_line(text: str) -> bool:
    is_history = DATED_LINE.match(text) and read_status(text).status
    return bool(is_history) or is_only_a_status(text)


def _last_wrapped(outline: Outline, line: int, end: int) -> int:
    """A line goes on below where wrapping broke it in the middle of a sentence."""
    while line + 1 < end and _goes_on(outline.prose(line), outline.prose(line + 1)):
        line += 1
    return line


def _goes_on(text: str, below: str) -> bool:
    if not text.strip() or text.endswith((".", "!", "  ", "\\")) or _NEW_BLOCK.match(below):
        return False
    next_word = below.split()[0]
    starts_no_sentence = next_word.startswith(("[", "(")) or next_word in _GOING_ON
    if _UNFINISHED.search(text[-_NARROWEST_WRAP:]) or starts_no_sentence:
        return True
    return len(f"{text} {next_word}") > _NARROWEST_WRAP
