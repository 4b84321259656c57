"""What a new record will say, which record it is modelled on, and its file name."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from remnic_ci.adr.model import Record
from remnic_ci.adr.names import is_never_a_record, split
from remnic_ci.adr.parser import parse_record
from remnic_ci.core.paths import join
from remnic_ci.decisions.statuses import fold

_OWN_FORMAT = "---\nid: ADR-0000\ntitle: x\nstatus: accepted\ndate: 2000-01-01\n---\n\n## Context\n"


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
    own = parse_record(join(folder, "0000-x.md"), folder, _OWN_FORMAT, {})
    return max(
        [*filter(None, [own]), *sound],
        key=lambda r: (r is not own, bool(r.name), r.number or 0, r.path),
    )


def new_path(model: Record, folder: str, number: int, draft: Draft) -> str:
    _, stem, ending = split(model.path)
    name = model.name
    lead = stem[: name.slug_start] if name else ""
    if name and name.digits:
        start, end = name.digits
        lead = f"{stem[:start]}{number:0{end - start}}{lead[end + len(name.suffix) :]}"
    if name and name.date:
        day = draft.date if "-" in name.date[-5:] else draft.date.replace("-", "")
        lead = re.sub(r"\d{4}-?\d\d-?\d\d", day, lead, count=1)
    if name and name.slug_start is None:
        if not name.date:
            return join(folder, lead + ending)
        lead += "-"
    old_slug = stem[name.slug_start or 0 :] if name else stem
    joiner = "_" if old_slug.count("_") > old_slug.count("-") else "-"
    slug = joiner.join(re.findall(r"[^\W_]+", fold(draft.title).replace("'", "")))
    slug = slug.encode()[:80].decode(errors="ignore").rstrip(joiner) or "decision"
    slug = (f"use{joiner}" if is_never_a_record(lead + slug) else "") + slug
    return join(folder, lead + slug + ending)
