"""A new record's frontmatter, with the keys of its model."""

import re
from collections.abc import Iterable

from remnic_ci.core.text.authoring import inert_line
from remnic_ci.core.text.phrases import one_line
from remnic_ci.decisions.adr.compare.numbering import with_number
from remnic_ci.decisions.adr.names import date_and_sequence, split
from remnic_ci.decisions.adr.read.syntax.fields import FieldPlace
from remnic_ci.decisions.adr.read.syntax.frontmatter import FrontValue
from remnic_ci.decisions.adr.write.compose.new_record import NewRecord
from remnic_ci.decisions.adr.write.markup import NUMBER_KEYS, assignment, scalar

# Frontmatter keys whose value is the same throughout a log.
_COPIED_KEYS = ("parent", "layout", "type")


def frontmatter_of(new: NewRecord) -> str:
    toml = new.document.is_toml
    pairs = {}
    for key, value in new.document.values.items():
        if followed := _value_like(new, key, value):
            pairs[value.key] = followed
    if FieldPlace.FRONTMATTER in new.status_places and "status" not in new.document.values:
        pairs["status"] = scalar(new.draft.status, quoted=toml)
    if new.draft.refs:
        pairs["entityRefs"] = _list_of(map(one_line, new.draft.refs), quoted=toml)
    replaced = [old.id for old in new.draft.supersedes]
    if len(replaced) == 1:
        pairs["supersedes"] = scalar(replaced[0], quoted=toml)
    elif replaced:
        pairs["supersedes"] = _list_of(replaced, quoted=toml)
    if new.draft.rules:
        pairs["enforce"] = _list_of(new.draft.rules, quoted=True)
    fence = "---"
    if toml:
        fence = "+++"
    lines = [assignment(key, value, toml=toml) for key, value in pairs.items()]
    return "\n".join([fence, *lines, fence])


def _value_like(new: NewRecord, key: str, model: FrontValue) -> str | None:
    """The new record's value for one of the model's keys, if we can know it."""
    has_quotes = new.document.written(model.span).startswith(("'", '"'))
    quoted = has_quotes or new.document.is_toml
    prose = {role.value: text for role, text in new.prose.items()}
    if key == "id":
        return _id_like(new, model, quoted=quoted)
    if key == "title":
        return scalar(new.numbered(model.text) + inert_line(new.draft.title), quoted=quoted)
    if key == "status":
        return scalar(new.status_like(model.text), quoted=quoted)
    if key == "date" and has_quotes:
        return f'"{new.draft.date}"'
    if key == "date":
        return new.draft.date
    if prose.get(key):
        return scalar(prose[key], quoted=True)
    if key in NUMBER_KEYS and model.text == str(new.model.number):
        return str(new.number)
    if key in _COPIED_KEYS and model.text:
        return scalar(model.text, quoted=quoted)
    return None


def _id_like(new: NewRecord, model: FrontValue, *, quoted: bool) -> str:
    new_id = split(new.path).stem
    if sequenced := date_and_sequence(new_id):
        new_id = new_id[: sequenced.digits.end]
    elif new.model.number is not None and re.search(r"\d", model.text):
        new_id = with_number(new.model, new.number)
    if new_id.isdigit() and not quoted:
        return new_id
    return scalar(new_id, quoted=quoted)


def _list_of(texts: Iterable[str], *, quoted: bool) -> str:
    return f"[{', '.join(scalar(text, quoted=quoted) for text in texts)}]"
