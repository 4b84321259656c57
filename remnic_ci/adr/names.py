"""What a record's file name says."""

import re
from typing import NamedTuple

from remnic_ci.core.paths import name_of, parent
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.statuses import fold
from remnic_ci.text.file import Span

EXTENSIONS = (".md", ".mdx", ".adoc", ".rst")

# 0007, 7a or 7.1
_NUMBER = r"(?P<digits>[0-9]{1,18})(?P<suffix>[a-z](?![a-z])|\.[0-9]{1,2}(?![0-9]))?"
_SLUG = r"(?:[-_.\ ]+(?P<slug>.*))?$"
# 20240219 or 2024-02-19
_DATE = r"(?:19|20)\d\d(?P<dash>-?)(?:0[1-9]|1[0-2])(?P=dash)[0-3]\d"
# 20240219-use-a-queue or 2024-02-19_001-use-a-queue
_DATED = lazy_pattern(
    rf"(?P<date>(?i:adr[-_])?{_DATE})(?:_(?P<digits>0\d{{1,3}}|\d{{3}}))?{_SLUG}", re.DOTALL
)
# 0007-use-a-queue, adr007-use-a-queue or API-0007
_NUMBERED = lazy_pattern(
    rf"""(?:
        (?i:adr)[-_\ ]?
        | (?P<prefix>[A-Za-z][A-Za-z0-9]*(?:[-_][A-Za-z][A-Za-z0-9]*){{0,4}})[-_]
    )?{_NUMBER}{_SLUG}""",
    re.DOTALL | re.VERBOSE,
)
_ID = lazy_pattern(rf"(?:(?P<prefix>[A-Za-z][A-Za-z_-]{{0,40}}?)[-_ ]?)?{_NUMBER}")
_YEAR = lazy_pattern(r"(?:19|20)\d\d")
_PADDED_WIDTH = 3

_NEVER_RECORDS = frozenset({"readme", "index", "_index", "toc", "summary"})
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


class PathParts(NamedTuple):
    folder: str
    stem: str
    # ".md", or "/index.md" for a record in a folder of its own.
    ending: str


def split(path: str) -> PathParts:
    stem, dot, extension = name_of(path).rpartition(".")
    folder = parent(path)
    if stem.lower() == "index" and parse_name(name_of(folder)):
        return PathParts(parent(folder), name_of(folder), f"/{name_of(path)}")
    return PathParts(folder, stem, dot + extension)


def parse_name(stem: str) -> RecordName | None:
    found = _DATED.match(stem) or _NUMBERED.match(stem)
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

    prefix = parts.get("prefix") or "ADR"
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


def parse_id(written: str) -> RecordName | None:
    found = _ID.fullmatch(written)
    if found is None:
        return None
    prefix = found["prefix"] or "ADR"
    if prefix.lower() == "adr":
        prefix = "ADR"
    digits = Span(*found.span("digits"))
    return RecordName(written, prefix, int(found["digits"]), found["suffix"] or "", digits)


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


def is_never_a_record(stem: str) -> bool:
    """A README, an index or a template. `0012-use-a-template-engine` is a record."""
    if stem.lower().partition(".")[0] in _NEVER_RECORDS or _BLANK_NUMBER.match(stem):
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
