"""A new record's status, date, links and rules, where its log has no frontmatter for them."""

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.authoring import inert_line, list_item_value
from remnic_ci.core.text.outline import with_escaped_bars
from remnic_ci.decisions.adr.read.syntax.dialects import Markup
from remnic_ci.decisions.adr.read.syntax.fields import IN_A_TABLE, FieldPlace, HeaderField
from remnic_ci.decisions.adr.read.syntax.roles import Role
from remnic_ci.decisions.adr.write.compose.new_record import NewRecord
from remnic_ci.decisions.adr.write.markup import code_span, link_to

_LABEL_WORDS = lazy_pattern(r"[^\W_][\w ]*")
_BULLET_OR_ATTRIBUTE = lazy_pattern(r"[-*+] |:")


def fields_of(new: NewRecord) -> str:
    """The lines or the table between the title and the first section."""
    followed = _followed_fields(new)
    extra = _extra_fields(new)
    if any(field.place in IN_A_TABLE for field in followed):
        values = {field.role.value.capitalize(): _value_of(new, field) for field in followed}
        return _table(values | extra, followed[0].place)

    lines = [_label_of(new, field) + _value_of(new, field) for field in followed]
    if followed:
        model_label = _label_of(new, followed[0])
    elif new.has_prose_on_lines():
        model_label = "- **Label**: "
    elif new.markup is Markup.MARKDOWN:
        model_label = "Label: "
    else:
        model_label = ":label: "
    for name, value in extra.items():
        lines.append(_LABEL_WORDS.sub(name, model_label, count=1) + value)
    if new.has_prose_on_lines():
        for role, text in new.prose.items():
            if text:
                label = _LABEL_WORDS.sub(role.value.capitalize(), model_label, count=1)
                lines.append(label + list_item_value(text, label))
    if _BULLET_OR_ATTRIBUTE.match(model_label):
        return "\n".join(lines)
    return "\n\n".join(lines)


def _followed_fields(new: NewRecord) -> list[HeaderField]:
    followed = []
    for role in (Role.STATUS, Role.DATE):
        fields = new.document.header.with_role(role)
        if fields and fields[0].place not in (FieldPlace.SECTION, FieldPlace.BADGE):
            followed.append(fields[0])
    return sorted(followed, key=lambda field: field.span)


def _extra_fields(new: NewRecord) -> dict[str, str]:
    """What frontmatter would hold, if the log had any."""
    if new.document.frontmatter:
        return {}
    extra = {}
    has_status_section = FieldPlace.SECTION in new.status_places and not new.has_prose_on_lines()
    has_status_field = any(field.role is Role.STATUS for field in _followed_fields(new))
    if not has_status_section and not has_status_field:
        extra["Status"] = new.draft.status.capitalize()
    if new.draft.supersedes and not has_status_section:
        extra["Supersedes"] = _links_to_replaced(new)
    if new.draft.refs:
        extra["Entity refs"] = ", ".join(f"`{inert_line(ref)}`" for ref in new.draft.refs)
    if new.draft.rules:
        extra["Enforce"] = "; ".join(code_span(rule, new.markup) for rule in new.draft.rules)
    return extra


def _links_to_replaced(new: NewRecord) -> str:
    return ", ".join(link_to(old, new.path) for old in new.draft.supersedes)


def _label_of(new: NewRecord, field: HeaderField) -> str:
    label = new.document.file_text[field.extent.start : field.span.start].lstrip(" |·•;—")
    if "\n" in label:
        return f"{field.role.value.capitalize()}: "
    return f"{label.strip()} "


def _value_of(new: NewRecord, field: HeaderField) -> str:
    if field.role is Role.DATE:
        return new.draft.date
    return new.status_like(field.text)


def _table(fields: dict[str, str], layout: FieldPlace) -> str:
    if layout is FieldPlace.COLUMN:
        head = list(fields)
        body = [list(fields.values())]
    else:
        head = ["Field", "Value"]
        body = [[label, value] for label, value in fields.items()]
    rule = ["---"] * len(head)
    lines = []
    for row in [head, rule, *body]:
        escaped = map(with_escaped_bars, row)
        lines.append(f"| {' | '.join(escaped)} |")
    return "\n".join(lines)
