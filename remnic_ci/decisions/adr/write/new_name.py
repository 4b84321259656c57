"""A new record's file name, in the manner of the log's."""

import re
import unicodedata
from collections.abc import Sequence

from remnic_ci.core.paths import join, name_of
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.adr.names import (
    RecordName,
    date_and_sequence,
    is_never_a_record,
    slug_of,
    split,
    with_digits,
)
from remnic_ci.decisions.adr.read.model import Record
from remnic_ci.decisions.adr.write.draft import RecordDraft

# 2024-02-19, 20240219 or 2024-02
_YEAR_FIRST = lazy_pattern(r"(?<!\d)\d{4}(?P<mark>[-_.]?)\d\d?(?P<day>(?P=mark)\d\d?)?$")
_YEAR_LAST = lazy_pattern(r"\d\d?(?P<mark>[-_.])\d\d?[-_.]\d{4}$")
_YEAR_OF_A_PREFIX = lazy_pattern(r"(?:19|20)\d\d$")
_MOST_SLUG_BYTES = 80


def prefix_for(model: Record, date: str) -> str:
    """The model's, but ADR-2025 becomes ADR-2026 with the year."""
    year, _, _ = date.partition("-")
    return _YEAR_OF_A_PREFIX.sub(year, model.prefix)


def next_sequence(records: Sequence[Record], date: str) -> int:
    """For names such as ADR-20260105-002, which count on either for ever or for a day."""
    named = [found for record in records if (found := date_and_sequence(record.stem))]
    sequences = [found.sequence for found in named]
    starts_again_each_day = len(set(sequences)) < len(sequences)
    if starts_again_each_day:
        sequences = [found.sequence for found in named if found.date == date.replace("-", "")]
    return max(sequences, default=0) + 1


def new_path(model: Record, folder: str, number: int, draft: RecordDraft) -> str:
    stem = _new_stem(model, number, draft)
    if model.own_folder and not model.is_folder_page:
        own_folder = stem
        if model.name and model.name.digits and name_of(model.own_folder) != model.stem:
            own_folder = stem[: model.name.digits.end]
        folder = join(folder, own_folder)
    return join(folder, stem + split(model.path).ending)


def _new_stem(model: Record, number: int, draft: RecordDraft) -> str:
    lead = ""
    if model.name:
        lead, has_slug = _lead(model, model.name, number, draft.date)
        if not has_slug:
            return lead
    joiner = _joiner(slug_of(model.stem) or model.stem)
    slug = _slug(draft.title, joiner)
    if is_never_a_record(lead + slug):
        slug = f"use{joiner}{slug}"
    return lead + slug


def _lead(model: Record, name: RecordName, number: int, date: str) -> tuple[str, bool]:
    """What precedes the model's slug, with the new number and date; and whether a slug follows."""
    lead = model.stem[: name.slug_start]
    has_slug = model.has_slug
    if name.digits:
        without_suffix = lead[: name.digits.end] + lead[name.digits.end + len(name.suffix) :]
        lead = with_digits(without_suffix, name.digits, number)
        lead = lead.replace(model.prefix, prefix_for(model, date), 1)
    elif sequenced := date_and_sequence(model.stem):
        end = sequenced.digits.end
        lead = with_digits(model.stem[: end + 1], sequenced.digits, number)
        has_slug = len(model.stem) > end
    elif not has_slug:
        # A date alone would allow one record a day.
        lead, has_slug = f"{lead}-", True
    if name.date:
        lead = _dated_like(name.date, date) + lead.removeprefix(name.date)
    return lead, has_slug


def _dated_like(model: str, date: str) -> str:
    year, month, day = date.split("-")
    if found := _YEAR_LAST.search(model):
        parts = [day, month, year]
    elif (found := _YEAR_FIRST.search(model)) and not found["day"]:
        parts = [year, month]
    else:
        parts = [year, month, day]
    if found is None:
        return date
    return model[: found.start()] + found["mark"].join(parts)


def _joiner(model_slug: str) -> str:
    if model_slug.count("_") > model_slug.count("-"):
        return "_"
    return "-"


def _slug(title: str, joiner: str) -> str:
    """Letters keep their marks: without them, many a word is another word."""
    kept = ""
    for character in unicodedata.normalize("NFC", re.sub("['’]", "", title.lower())):
        is_a_letters_mark = unicodedata.category(character) in ("Mn", "Mc") and kept[-1:].strip()
        if character.isalnum() or is_a_letters_mark:
            kept += character
        else:
            kept += " "
    shortened = joiner.join(kept.split()).encode()[:_MOST_SLUG_BYTES].decode(errors="ignore")
    return shortened.rstrip(joiner) or "decision"
