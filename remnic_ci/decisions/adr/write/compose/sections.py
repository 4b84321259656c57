"""A new record's sections, named as its model and its log's template name them."""

from collections.abc import Iterator
from typing import NamedTuple

from remnic_ci.core.text.outline import Heading
from remnic_ci.decisions.adr.read.syntax.fields import FieldPlace
from remnic_ci.decisions.adr.read.syntax.roles import Role, heading_role, role_of
from remnic_ci.decisions.adr.write.compose.new_record import NewRecord
from remnic_ci.decisions.adr.write.markup import link_to

_SECTIONS = (Role.CONTEXT, Role.DECISION, Role.CONSEQUENCES)


class _Section(NamedTuple):
    role: Role | None
    title: str
    level: int


def sections_of(new: NewRecord) -> Iterator[str]:
    if new.has_prose_on_lines():
        return
    bodies = _section_bodies(new)
    headings = _model_headings(new)
    for role, title, level in _with_the_templates(new, _own_sections(new, bodies, headings)):
        like = next((h for h in headings.values() if h.level == level), None)
        heading = new.heading(title, like, level)
        if role is Role.DATE:
            yield f"{heading}\n\n{new.draft.date}"
        elif role and role in bodies:
            yield f"{heading}\n\n{bodies[role]}"
        else:
            yield heading


def _own_sections(
    new: NewRecord, bodies: dict[Role, str], headings: dict[Role, Heading]
) -> list[_Section]:
    """Those that we have words for, named and ordered as the model has them."""
    level = next((headings[role].level for role in _SECTIONS if role in headings), 2)
    if (title := new.document.header.title) and not new.model.has_own_file:
        level = title.level + 1
    order = list(bodies)
    if all(role in headings for role in order):
        order.sort(key=lambda role: headings[role].line)
    sections = []
    for role in order:
        if role in headings and role_of(headings[role].text):
            sections.append(_Section(role, headings[role].text, headings[role].level))
        else:
            sections.append(_Section(role, role.value.capitalize(), level))
    return sections


def _with_the_templates(new: NewRecord, own: list[_Section]) -> list[_Section]:
    """The template's sections in its order, and each of ours that it lacks after the last."""
    unplaced = {section.role: section for section in own}
    sections = []
    for heading in new.template:
        role = heading_role(heading.text)
        if role in unplaced:
            section = unplaced.pop(role)
            if role_of(heading.text):
                section = _Section(role, heading.text, heading.level)
            sections.append(section)
        elif role is not Role.STATUS and role not in [s.role for s in own]:
            sections.append(_Section(role, heading.text, heading.level))
    position = 0
    for section in own:
        if section.role in unplaced:
            sections.insert(position, section)
        position = [s.role for s in sections].index(section.role) + 1
    return sections


def _section_bodies(new: NewRecord) -> dict[Role, str]:
    bodies = {}
    if FieldPlace.SECTION in new.status_places:
        bodies[Role.STATUS] = _status_section(new)
    for role, text in new.prose.items():
        if text and role.value not in new.document.values:
            bodies[role] = text
    return bodies


def _status_section(new: NewRecord) -> str:
    status = new.draft.status.capitalize()
    for source in new.model.statuses:
        if source.field.place is FieldPlace.SECTION:
            status = new.status_like(source.field.text)
            break
    if new.draft.supersedes and not new.document.frontmatter:
        for old in new.draft.supersedes:
            status += f"\n\nSupersedes {link_to(old, new.path)}"
    return status


def _model_headings(new: NewRecord) -> dict[Role, Heading]:
    headings: dict[Role, Heading] = {}
    for heading in new.document.header.headings:
        if role := role_of(heading.text):
            headings.setdefault(role, heading)
    outcome = headings.get(Role.DECISION)
    if outcome and "Outcome" in outcome.text:
        # MADR keeps the consequences inside the outcome.
        inside = outcome._replace(text="Consequences", level=outcome.level + 1)
        headings.setdefault(Role.CONSEQUENCES, inside)
    return headings
