"""A new record's text, in the layout of the log that it joins."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from remnic_ci.adr.dialects import Markup, markup_of
from remnic_ci.adr.draft import Draft
from remnic_ci.adr.fields import IN_A_TABLE, HeaderField, Place
from remnic_ci.adr.front import FrontValue
from remnic_ci.adr.markup import NUMBER_KEYS, assignment, code_span, link_to, scalar
from remnic_ci.adr.model import Record
from remnic_ci.adr.names import date_and_sequence, split, with_digits
from remnic_ci.adr.numbering import with_number
from remnic_ci.adr.roles import Role, heading_role, role_of
from remnic_ci.adr.single_file import entry_name
from remnic_ci.adr.titles import title_number, without_number
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.text.authoring import inert_block, inert_line
from remnic_ci.text.outline import Heading
from remnic_ci.text.phrases import one_line
from remnic_ci.text.templates import render

_SECTIONS = (Role.CONTEXT, Role.DECISION, Role.CONSEQUENCES)
# Frontmatter keys whose value is the same throughout a log.
_COPIED_KEYS = ("parent", "layout", "type")
_LABEL_WORDS = lazy_pattern(r"[^\W_][\w ]*")
_BULLET_OR_ATTRIBUTE = lazy_pattern(r"[-*+] |:")
_RST_MARKS = {1: "=", 2: "-", 3: "~"}
_SHORTEST_UNDERLINE = 4


class _Section(NamedTuple):
    role: Role | None
    title: str
    level: int


class Composer:
    def __init__(
        self, model: Record, path: str, number: int, draft: Draft, template: Sequence[Heading]
    ) -> None:
        """`template` has the sections that the log's template asks for, if it has one."""
        self._template = template
        self._model = model
        self._document = model.document
        self._path = path
        self._markup = markup_of(path)
        self._number = number
        self._draft = draft
        self._prose = {
            Role.CONTEXT: inert_block(draft.context),
            Role.DECISION: inert_block(draft.decision),
            Role.CONSEQUENCES: inert_block(draft.consequences),
        }
        self._status_places = _status_places(model)

    def text(self) -> str:
        blocks = [*self._opening(), self._fields(), *self._sections()]
        return render("record.md", blocks=[block for block in blocks if block])

    def _opening(self) -> list[str]:
        frontmatter = self._document.frontmatter
        if frontmatter is None:
            return [self._title()]
        blocks = [self._frontmatter(), self._title()]
        title = self._document.header.title
        if title and title.line == frontmatter.lines:  # The model has no blank line there.
            return ["\n".join(blocks)]
        return blocks

    def _frontmatter(self) -> str:
        toml = self._document.is_toml
        pairs = {}
        for key, value in self._document.values.items():
            if followed := self._value_like(key, value):
                pairs[value.key] = followed
        if Place.FRONTMATTER in self._status_places and "status" not in self._document.values:
            pairs["status"] = scalar(self._draft.status, quoted=toml)
        if self._draft.refs:
            pairs["entityRefs"] = _list_of(map(one_line, self._draft.refs), quoted=toml)
        replaced = [old.id for old in self._draft.supersedes]
        if len(replaced) == 1:
            pairs["supersedes"] = scalar(replaced[0], quoted=toml)
        elif replaced:
            pairs["supersedes"] = _list_of(replaced, quoted=toml)
        if self._draft.rules:
            pairs["enforce"] = _list_of(self._draft.rules, quoted=True)
        fence = "---"
        if toml:
            fence = "+++"
        lines = [assignment(key, value, toml=toml) for key, value in pairs.items()]
        return "\n".join([fence, *lines, fence])

    def _value_like(self, key: str, model: FrontValue) -> str | None:
        """The new record's value for one of the model's keys, if we can know it."""
        has_quotes = self._document.written(model.span).startswith(("'", '"'))
        quoted = has_quotes or self._document.is_toml
        prose = {role.value: text for role, text in self._prose.items()}
        if key == "id":
            return self._id_like(model, quoted=quoted)
        if key == "title":
            return scalar(self._numbered(model.text) + inert_line(self._draft.title), quoted=quoted)
        if key == "status":
            return scalar(self._status_like(model.text), quoted=quoted)
        if key == "date" and has_quotes:
            return f'"{self._draft.date}"'
        if key == "date":
            return self._draft.date
        if prose.get(key):
            return scalar(prose[key], quoted=True)
        if key in NUMBER_KEYS and model.text == str(self._model.number):
            return str(self._number)
        if key in _COPIED_KEYS and model.text:
            return scalar(model.text, quoted=quoted)
        return None

    def _id_like(self, model: FrontValue, *, quoted: bool) -> str:
        new_id = split(self._path).stem
        if sequenced := date_and_sequence(new_id):
            new_id = new_id[: sequenced.digits.end]
        elif self._model.number is not None and re.search(r"\d", model.text):
            new_id = with_number(self._model, self._number)
        if new_id.isdigit() and not quoted:
            return new_id
        return scalar(new_id, quoted=quoted)

    def _title(self) -> str:
        # Hashes at its end would be read as the heading's closing mark.
        title = re.sub(r"(#+)$", r"\\\1", inert_line(self._draft.title))
        heading = self._document.header.title
        # Below a `title` key, a first heading such as "## Abstract" is a section.
        if "title" in self._document.values and not (heading and self._is_the_title(heading)):
            return ""
        if heading:
            return self._heading(self._numbered(heading.text) + title, heading, level=1)
        return self._heading(title, None, level=1)

    def _is_the_title(self, heading: Heading) -> bool:
        return heading.level == 1 or without_number(heading.text) == self._model.title

    def _numbered(self, model_title: str) -> str:
        """The model's "7. " or "ADR-007: ", with the new number."""
        lead = self._lead_like(model_title)
        if lead[-1:].isalnum():  # The model has a number and no title.
            return f"{lead}: "
        return lead

    def _lead_like(self, model_title: str) -> str:
        if not self._model.has_own_file:
            model_title = model_title.replace("*", "")
            name = entry_name(model_title)
            if name and name.digits:
                return with_digits(model_title[: name.slug_start], name.digits, self._number)
        stem = split(self._path).stem
        old, new = date_and_sequence(model_title), date_and_sequence(stem)
        if old and new:
            after_number = model_title[old.digits.end :]
            separator = after_number.removesuffix(after_number.lstrip(" :.–—-"))
            return stem[: new.digits.end] + separator
        numbered = title_number(model_title)
        if numbered is None:
            return ""
        return with_digits(numbered.lead, numbered.digits, self._number).lstrip("*")

    def _fields(self) -> str:
        """The lines or the table between the title and the first section."""
        followed = self._followed_fields()
        extra = self._extra_fields()
        if any(field.place in IN_A_TABLE for field in followed):
            values = {field.role.value.capitalize(): self._value_of(field) for field in followed}
            return _table(values | extra, followed[0].place)

        lines = [self._label_of(field) + self._value_of(field) for field in followed]
        if followed:
            model_label = self._label_of(followed[0])
        elif self._has_prose_on_lines():
            model_label = "- **Label**: "
        elif self._markup is Markup.MARKDOWN:
            model_label = "Label: "
        else:
            model_label = ":label: "
        for name, value in extra.items():
            lines.append(_LABEL_WORDS.sub(name, model_label, count=1) + value)
        if self._has_prose_on_lines():
            for role, text in self._prose.items():
                if text:
                    label = _LABEL_WORDS.sub(role.value.capitalize(), model_label, count=1)
                    lines.append(label + one_line(text))
        if _BULLET_OR_ATTRIBUTE.match(model_label):
            return "\n".join(lines)
        return "\n\n".join(lines)

    def _has_prose_on_lines(self) -> bool:
        """As in a single-file log whose entries have no headings of their own."""
        return not self._model.has_own_file and len(self._document.header.headings) == 1

    def _followed_fields(self) -> list[HeaderField]:
        followed = []
        for role in (Role.STATUS, Role.DATE):
            fields = self._document.header.with_role(role)
            if fields and fields[0].place not in (Place.SECTION, Place.BADGE):
                followed.append(fields[0])
        return sorted(followed, key=lambda field: field.span)

    def _extra_fields(self) -> dict[str, str]:
        """What frontmatter would hold, if the log had any."""
        if self._document.frontmatter:
            return {}
        extra = {}
        has_status_section = Place.SECTION in self._status_places and not self._has_prose_on_lines()
        has_status_field = any(field.role is Role.STATUS for field in self._followed_fields())
        if not has_status_section and not has_status_field:
            extra["Status"] = self._draft.status.capitalize()
        if self._draft.supersedes and not has_status_section:
            extra["Supersedes"] = self._links_to_replaced()
        if self._draft.refs:
            extra["Entity refs"] = ", ".join(f"`{inert_line(ref)}`" for ref in self._draft.refs)
        if self._draft.rules:
            extra["Enforce"] = "; ".join(
                code_span(rule, self._markup) for rule in self._draft.rules
            )
        return extra

    def _links_to_replaced(self) -> str:
        return ", ".join(link_to(old, self._path) for old in self._draft.supersedes)

    def _label_of(self, field: HeaderField) -> str:
        label = self._document.file_text[field.extent.start : field.span.start].lstrip(" |·•;—")
        if "\n" in label:
            return f"{field.role.value.capitalize()}: "
        return f"{label.strip()} "

    def _value_of(self, field: HeaderField) -> str:
        if field.role is Role.DATE:
            return self._draft.date
        return self._status_like(field.text)

    def _sections(self) -> Iterator[str]:
        if self._has_prose_on_lines():
            return
        bodies = self._section_bodies()
        headings = self._model_headings()
        for role, title, level in self._with_the_templates(self._own_sections(bodies, headings)):
            like = next((h for h in headings.values() if h.level == level), None)
            heading = self._heading(title, like, level)
            if role is Role.DATE:
                yield f"{heading}\n\n{self._draft.date}"
            elif role and role in bodies:
                yield f"{heading}\n\n{bodies[role]}"
            else:
                yield heading

    def _own_sections(
        self, bodies: dict[Role, str], headings: dict[Role, Heading]
    ) -> list[_Section]:
        """Those that we have words for, named and ordered as the model has them."""
        level = next((headings[role].level for role in _SECTIONS if role in headings), 2)
        if (title := self._document.header.title) and not self._model.has_own_file:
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

    def _with_the_templates(self, own: list[_Section]) -> list[_Section]:
        """The template's sections in its order, and each of ours that it lacks after the last."""
        unplaced = {section.role: section for section in own}
        sections = []
        for heading in self._template:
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

    def _section_bodies(self) -> dict[Role, str]:
        bodies = {}
        if Place.SECTION in self._status_places:
            bodies[Role.STATUS] = self._status_section()
        for role, text in self._prose.items():
            if text and role.value not in self._document.values:
                bodies[role] = text
        return bodies

    def _status_section(self) -> str:
        status = self._draft.status.capitalize()
        for source in self._model.statuses:
            if source.field.place is Place.SECTION:
                status = self._status_like(source.field.text)
                break
        if self._draft.supersedes and not self._document.frontmatter:
            for old in self._draft.supersedes:
                status += f"\n\nSupersedes {link_to(old, self._path)}"
        return status

    def _model_headings(self) -> dict[Role, Heading]:
        headings: dict[Role, Heading] = {}
        for heading in self._document.header.headings:
            if role := role_of(heading.text):
                headings.setdefault(role, heading)
        outcome = headings.get(Role.DECISION)
        if outcome and "Outcome" in outcome.text:
            # MADR keeps the consequences inside the outcome.
            inside = outcome._replace(text="Consequences", level=outcome.level + 1)
            headings.setdefault(Role.CONSEQUENCES, inside)
        return headings

    def _heading(self, text: str, like: Heading | None, level: int) -> str:
        """`level` counts only where there is no heading to follow."""
        if self._markup is Markup.RST:
            mark = _RST_MARKS[min(level, len(_RST_MARKS))]
            if like:
                mark = self._document.outline.lines[like.body - 1][0]
            return f"{text}\n{mark * max(len(text), _SHORTEST_UNDERLINE)}"
        if like:
            level = like.level
        if self._markup is Markup.ASCIIDOC:
            return f"{'=' * level} {text}"
        return f"{'#' * level} {text}"

    def _status_like(self, model_status: str) -> str:
        first_letter = next(filter(str.isalpha, model_status), "")
        if first_letter.isupper():
            return self._draft.status.capitalize()
        return self._draft.status


def _status_places(model: Record) -> set[Place]:
    if places := {source.field.place for source in model.statuses} - {Place.BADGE}:
        return places
    if model.document.frontmatter:
        return {Place.FRONTMATTER}
    return {Place.SECTION}


def _table(fields: dict[str, str], layout: Place) -> str:
    if layout is Place.COLUMN:
        head = list(fields)
        body = [list(fields.values())]
    else:
        head = ["Field", "Value"]
        body = [[label, value] for label, value in fields.items()]
    rule = ["---"] * len(head)
    lines = []
    for row in [head, rule, *body]:
        escaped = [cell.replace("|", "\\|") for cell in row]
        lines.append(f"| {' | '.join(escaped)} |")
    return "\n".join(lines)


def _list_of(texts: Iterable[str], *, quoted: bool) -> str:
    return f"[{', '.join(scalar(text, quoted=quoted) for text in texts)}]"
