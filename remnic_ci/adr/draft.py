"""What a new record will say, which record it is modelled on, and its file name."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from remnic_ci.adr.model import Record
from remnic_ci.adr.names import RecordName, is_never_a_record, slug_of, split, with_digits
from remnic_ci.adr.parser import parse_record
from remnic_ci.core.paths import join
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.statuses import fold

_OWN_FORMAT = "---\nid: ADR-0000\ntitle: x\nstatus: accepted\ndate: 2000-01-01\n---\n\n## Context\n"
_DAY = lazy_pattern(r"\d{4}(?P<dash>-?)\d\d-?\d\d")
_MOST_SLUG_BYTES = 80


class Draft(NamedTuple):
    title: str
    context: str
    decision: str
    consequences: str
    status: str
    refs: Sequence[str]
    date: str
    supersedes: Record | None = None


def model_record(records: Sequence[Record], folder: str) -> Record:
    """The record whose style a new one follows: the newest sound one, else our own format."""
    sound = [record for record in records if not record.broken]
    if sound:
        return max(sound, key=lambda record: (bool(record.name), record.number or 0, record.path))
    own = parse_record(join(folder, "0000-x.md"), folder, _OWN_FORMAT, {})
    assert own is not None
    return own


def new_path(model: Record, folder: str, number: int, draft: Draft) -> str:
    _, stem, ending = split(model.path)
    lead = ""
    if model.name:
        lead = _lead(stem, model.name, number, draft.date)
        if not model.has_slug and not model.name.date:
            return join(folder, lead + ending)
        if not model.has_slug:
            lead += "-"
    joiner = _joiner(slug_of(stem) or stem)
    slug = _slug(draft.title, joiner)
    if is_never_a_record(lead + slug):
        slug = f"use{joiner}{slug}"
    return join(folder, lead + slug + ending)


def _lead(stem: str, name: RecordName, number: int, date: str) -> str:
    """What precedes the model's slug, with the new number and date."""
    lead = stem[: name.slug_start]
    if name.digits:
        without_suffix = lead[: name.digits.end] + lead[name.digits.end + len(name.suffix) :]
        lead = with_digits(without_suffix, name.digits, number)
    if name.date:
        lead = _DAY.sub(lambda day: date.replace("-", day["dash"]), lead, count=1)
    return lead


def _joiner(model_slug: str) -> str:
    if model_slug.count("_") > model_slug.count("-"):
        return "_"
    return "-"


def _slug(title: str, joiner: str) -> str:
    title_words = re.findall(r"[^\W_]+", fold(title).replace("'", ""))
    shortened = joiner.join(title_words).encode()[:_MOST_SLUG_BYTES].decode(errors="ignore")
    return shortened.rstrip(joiner) or "decision"
