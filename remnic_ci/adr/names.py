"""What a record's file name says."""

import re
from typing import NamedTuple

from remnic_ci.core.paths import name_of, parent
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.statuses import fold

EXTENSIONS = (".md", ".mdx", ".adoc", ".rst")
_NUMBER = r"(?P<digits>[0-9]{1,18})(?P<suffix>[a-z](?![a-z])|\.[0-9]{1,2}(?![0-9]))?"
_SLUG = r"(?:[-_. ]+(?P<slug>.*))?$"
_DATE = r"(?:19|20)\d\d(?P<dash>-?)(?:0[1-9]|1[0-2])(?P=dash)[0-3]\d"
_DATED = lazy_pattern(
    rf"(?P<date>(?i:adr[-_])?{_DATE})(?:_(?P<digits>0\d{{1,3}}|\d{{3}}))?{_SLUG}", re.DOTALL
)
_NUMBERED = lazy_pattern(
    rf"(?:(?P<prefix>(?i:adr))[-_ ]?"
    r"|(?P<own>[A-Za-z][A-Za-z0-9]*(?:[-_][A-Za-z][A-Za-z0-9]*){0,4})[-_])?"
    rf"{_NUMBER}{_SLUG}",
    re.DOTALL,
)
_ID = lazy_pattern(rf"(?:(?P<prefix>[A-Za-z][A-Za-z_-]{{0,40}}?)[-_ ]?)?{_NUMBER}")
_NEVER_RECORDS = frozenset({"readme", "index", "_index", "toc", "summary"})


class Name(NamedTuple):
    id: str
    prefix: str = "ADR"
    number: int | None = None
    suffix: str = ""
    # Where the number and the slug are in the stem.
    digits: tuple[int, int] | None = None
    slug_start: int | None = None
    date: str = ""


def split(path: str) -> tuple[str, str, str]:
    """Folder, stem and ending. The ending of `007-x/index.md` is `/index.md`."""
    stem, dot, extension = name_of(path).rpartition(".")
    folder = parent(path)
    if stem.lower() == "index" and parse_name(name_of(folder)):
        return parent(folder), name_of(folder), f"/{name_of(path)}"
    return folder, stem, dot + extension


def parse_name(stem: str) -> Name | None:
    found = _DATED.match(stem) or _NUMBERED.match(stem)
    if found is None:
        return None
    parts = found.groupdict()
    slug_start = found.start("slug") if parts["slug"] else None
    digits, own = parts["digits"], parts.get("own")
    if digits is None:
        return Name(stem, slug_start=slug_start, date=parts["date"])
    # "phase-2-plan" and "notes-2024" have no prefix, only a number in their name.
    padded = len(digits) >= 3 and not re.fullmatch(r"(?:19|20)\d\d", digits)
    if own and not (own.isupper() or padded or "adr" in re.split("[-_]", own.lower())):
        return None
    prefix, suffix = own or "ADR", parts.get("suffix") or ""
    place = found.span("digits")
    return Name(
        f"{prefix}-{digits}{suffix}",
        prefix,
        int(digits),
        suffix,
        place,
        slug_start,
        parts.get("date") or "",
    )


def parse_id(written: str) -> Name | None:
    found = _ID.fullmatch(written)
    if found is None:
        return None
    prefix = "ADR" if (found["prefix"] or "adr").lower() == "adr" else found["prefix"]
    return Name(written, prefix, int(found["digits"]), found["suffix"] or "", found.span("digits"))


def is_never_a_record(stem: str) -> bool:
    """A README, an index or a template. `0012-use-a-template-engine` is a record."""
    if stem.lower().partition(".")[0] in _NEVER_RECORDS or re.match(
        r"(?i)(?:adr[-_]?)?(?:n{3,}|x{3,}|yyyymmdd)\b", stem
    ):
        return True
    name = parse_name(stem)
    slug = stem[name.slug_start or len(stem) :] if name else stem
    slug_words = re.findall("[a-z]+", fold(slug))
    if not {"template", "templates", "plantilla", "modele", "modelo", "vorlage"} & set(slug_words):
        return False
    return name is None or name.number in (0, 999, 9999) or len(slug_words) == 1
