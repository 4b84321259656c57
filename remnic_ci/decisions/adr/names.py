"""What a record's file name says."""

import re
from functools import lru_cache
from typing import NamedTuple

from remnic_ci.core.paths import name_of, parent
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.file import Span
from remnic_ci.decisions.vocabulary import fold

EXTENSIONS = (".md", ".mdx", ".adoc", ".rst")

# 0007, 7a or 7.1
_NUMBER = r"(?P<digits>[0-9]{1,18})(?P<suffix>[a-z](?![a-z])|\.[0-9]{1,2}(?![0-9]))?"
_SLUG = r"(?:[-_.\ ]+(?P<slug>.*))?$"
_YEAR_DIGITS = r"(?:19|20)\d\d"
_MONTH = r"(?:0?[1-9]|1[0-2])"
_DAY = r"(?:[0-2]?\d|3[01])"
_DATED = lazy_pattern(
    rf"""(?P<date>(?i:adr[-_])?(?:
        {_YEAR_DIGITS}(?:0[1-9]|1[0-2])[0-3]\d          # 20240219
        | {_YEAR_DIGITS}[-_.]{_MONTH}[-_.]{_DAY}        # 2024-02-19 or 2024-2-9
        | {_DAY}[-_.]{_DAY}[-_.]{_YEAR_DIGITS}          # 19-02-2024
        | {_YEAR_DIGITS}(?:[-_.]{_MONTH}|0[1-9]|1[0-2]) # 2024-02, 2024-2 or 202402
    ))
    (?:_(?P<digits>0\d{{1,3}}|\d{{3}}))?{_SLUG}""",
    re.DOTALL | re.VERBOSE,
)
# ADR-2026-001-use-a-queue: each year counts from 1.
_YEARLY = lazy_pattern(
    rf"(?P<prefix>(?:[A-Za-z]{{1,10}}[-_])?{_YEAR_DIGITS})[-_](?=0\d\d|\d{{3}}\b){_NUMBER}{_SLUG}",
    re.DOTALL,
)
_NUMBERED = lazy_pattern(
    rf"""(?:
        (?i:adr)[-_\ ]?                                                         # adr007
        | (?P<prefix>[A-Za-z][A-Za-z0-9]*(?:[-_][A-Za-z][A-Za-z0-9]*){{0,4}})[-_]   # API-0007
        | (?P<joined>[A-Z]{{1,6}}(?=0\d) | [A-Z]{{0,3}}DR | [a-z]{{0,3}}dr(?=\d\d\d))    # DR007
    )?{_NUMBER}{_SLUG}""",
    re.DOTALL | re.VERBOSE,
)
# "ADR-20260105-002" or "2026-001", at the start of a name or a heading.
_DATE_AND_SEQUENCE = lazy_pattern(
    rf"""[\[*]*(?:[A-Za-z]{{1,10}}[-_\ ])?
    (?P<date>{_YEAR_DIGITS}(?:-?\d\d-?\d\d|(?=[-_]\d\d\d)))[-_]
    (?P<sequence>0\d{{1,3}}|\d{{3}}|\d\d?)(?![^\W_]|-\d)""",
    re.VERBOSE,
)
_ID = lazy_pattern(rf"(?:(?P<prefix>[A-Za-z][A-Za-z_-]{{0,40}}?)[-_ ]?)?{_NUMBER}")
_YEAR = lazy_pattern(_YEAR_DIGITS)
_PADDED_WIDTH = 3

INDEX_STEMS = frozenset({"readme", "index", "_index", "toc", "summary"})
_FOLDER_PAGES = ("index", "readme")
_SINGLE_FILE_LOG = lazy_pattern(
    r"(?:(?:architecture[-_])?decisions|decisions?[-_]?log|adrs)\.(?:mdx?|adoc|rst)$", re.IGNORECASE
)
# NNNN-title, adr-xxx or YYYYMMDD-title
_BLANK_NUMBER = lazy_pattern(r"(?:adr[-_]?)?(?:n{3,}|x{3,}|yyyymmdd)\b", re.IGNORECASE)
_TEMPLATE_WORDS = frozenset({"template", "templates", "plantilla", "modele", "modelo", "vorlage"})
_TEMPLATE_NUMBERS = (0, 999, 9999)


class RecordName(NamedTuple):
    id: str
    prefix: str = "ADR"
    number: int | None = None
    suffix: str = ""
    # Where the number and the slug are in the stem.
    digits: Span | None = None
    slug_start: int | None = None
    date: str = ""


class DateAndSequence(NamedTuple):
    # Its digits alone.
    date: str
    sequence: int
    # Where the sequence's digits are.
    digits: Span


class PathParts(NamedTuple):
    folder: str
    stem: str
    # ".md", or "/index.md" for a record in a folder of its own.
    ending: str


def split(path: str) -> PathParts:
    stem, dot, extension = name_of(path).rpartition(".")
    folder = parent(path)
    is_a_year = _YEAR.fullmatch(name_of(folder))
    if stem.lower() in _FOLDER_PAGES and parse_name(name_of(folder)) and not is_a_year:
        return PathParts(parent(folder), name_of(folder), f"/{name_of(path)}")
    return PathParts(folder, stem, dot + extension)


@lru_cache(maxsize=16384)
def parse_name(stem: str) -> RecordName | None:
    found = _DATED.match(stem) or _YEARLY.match(stem) or _NUMBERED.match(stem)
    if found is None:
        return None
    parts = found.groupdict(default="")
    slug_start = None
    if parts["slug"]:
        slug_start = found.start("slug")
    date = parts.get("date", "")
    digits = parts["digits"]
    if not digits:
        return RecordName(stem, slug_start=slug_start, date=date)

    prefix = parts.get("prefix") or parts.get("joined") or "ADR"
    if not _is_a_prefix(prefix, digits):
        return None
    suffix = parts.get("suffix", "")
    return RecordName(
        id=f"{prefix}-{digits}{suffix}",
        prefix=prefix,
        number=int(digits),
        suffix=suffix,
        digits=Span(*found.span("digits")),
        slug_start=slug_start,
        date=date,
    )


def as_formerly_numbered(stem: str) -> tuple[str, str] | None:
    """The id and the slug that version 0.2.0 read in `2024-3-vans`: its year was a number."""
    name, numbered = parse_name(stem), _NUMBERED.match(stem)
    if not (name and numbered and re.fullmatch(r"\D*\d{4}(?:[-_]\d|\.?\d\d?)", name.date)):
        return None
    return f"ADR-{numbered['digits']}{numbered['suffix'] or ''}", numbered["slug"] or stem


def parse_id(written: str) -> RecordName | None:
    found = _ID.fullmatch(written)
    if found is None:
        return None
    prefix = found["prefix"] or "ADR"
    if prefix.lower() == "adr":
        prefix = "ADR"
    digits = Span(*found.span("digits"))
    return RecordName(written, prefix, int(found["digits"]), found["suffix"] or "", digits)


def date_and_sequence(text: str) -> DateAndSequence | None:
    found = _DATE_AND_SEQUENCE.match(text)
    if found is None:
        return None
    date = found["date"].replace("-", "")
    return DateAndSequence(date, int(found["sequence"]), Span(*found.span("sequence")))


def slug_of(stem: str) -> str:
    """What follows the number or date. A name that has neither is all slug."""
    name = parse_name(stem)
    if name is None:
        return stem
    if name.slug_start is None:
        return ""
    return stem[name.slug_start :]


def with_digits(text: str, digits: Span, number: int) -> str:
    """The text with another number in that place, padded to the same width."""
    width = digits.end - digits.start
    return text[: digits.start] + str(number).zfill(width) + text[digits.end :]


def is_single_file_log(path: str) -> bool:
    """By its name alone: `DECISIONS.md` or `decision-log.md`."""
    return bool(_SINGLE_FILE_LOG.match(name_of(path)))


def is_never_a_record(stem: str) -> bool:
    """A README, an index or a template."""
    return is_index_name(stem) or is_template_name(stem)


def is_index_name(stem: str) -> bool:
    """`README`, `index.fr` or `0000-index`."""
    name = parse_name(stem)
    if name and name.number == 0:
        stem = slug_of(stem)
    return stem.lower().partition(".")[0] in INDEX_STEMS


def is_template_name(stem: str) -> bool:
    """`0012-use-a-template-engine` is none."""
    if _BLANK_NUMBER.match(stem):
        return True
    slug_words = re.findall("[a-z]+", fold(slug_of(stem)))
    if _TEMPLATE_WORDS.isdisjoint(slug_words):
        return False
    name = parse_name(stem)
    return name is None or name.number in _TEMPLATE_NUMBERS or len(slug_words) == 1


def _is_a_prefix(word: str, digits: str) -> bool:
    """In `phase-2-plan` and `notes-2024` there is no prefix, only a number in the name."""
    is_padded = len(digits) >= _PADDED_WIDTH and not _YEAR.fullmatch(digits)
    return word.isupper() or is_padded or "adr" in re.split("[-_]", word.lower())
