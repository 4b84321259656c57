"""What every part of a new record needs: its words, and its model's habits."""

import datetime
import re
import textwrap
from collections.abc import Sequence

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.authoring import inert_block, inert_line
from remnic_ci.core.text.outline import Heading
from remnic_ci.decisions.adr.names import date_and_sequence, split, with_digits
from remnic_ci.decisions.adr.read.model import Record
from remnic_ci.decisions.adr.read.single_file import entry_name
from remnic_ci.decisions.adr.read.syntax.dialects import Markup, markup_of
from remnic_ci.decisions.adr.read.syntax.fields import FieldPlace
from remnic_ci.decisions.adr.read.syntax.roles import Role
from remnic_ci.decisions.adr.read.syntax.titles import title_number, without_number
from remnic_ci.decisions.adr.write.draft import RecordDraft

_RST_MARKS = {1: "=", 2: "-", 3: "~"}
_SHORTEST_UNDERLINE = 4
_FENCED = lazy_pattern(
    r"(?m)^(?P<fence>`{3,}|~{3,}) ?(?P<language>\w*).*\n(?P<code>(?:.*\n)*?)(?P=fence)$"
)


class NewRecord:
    def __init__(
        self, model: Record, path: str, number: int, draft: RecordDraft, template: Sequence[Heading]
    ) -> None:
        """`template` has the sections that the log's template asks for, if it has one."""
        self.template = template
        self.model = model
        self.document = model.document
        self.path = path
        self.markup = markup_of(path)
        self.number = number
        self.draft = draft
        self.prose = {
            Role.CONTEXT: _prose(draft.context, self.markup),
            Role.DECISION: _prose(draft.decision, self.markup),
            Role.CONSEQUENCES: _prose(draft.consequences, self.markup),
        }
        self.status_places = _status_places(model)

    def title(self) -> str:
        # Hashes at its end would be read as the heading's closing mark.
        title = re.sub(r"(#+)$", r"\\\1", inert_line(self.draft.title))
        heading = self.document.header.title
        # Below a `title` key, a first heading such as "## Abstract" is a section.
        if "title" in self.document.values and not (heading and self._is_the_title(heading)):
            return ""
        if heading:
            return self.heading(self.numbered(heading.text) + title, heading, level=1)
        return self.heading(title, None, level=1)

    def _is_the_title(self, heading: Heading) -> bool:
        return heading.level == 1 or without_number(heading.text) == self.model.title

    def numbered(self, model_title: str) -> str:
        """The model's "7. " or "ADR-007: ", with the new number."""
        lead = self._lead_like(model_title)
        if lead[-1:].isalnum():  # The model has a number and no title.
            return f"{lead}: "
        return lead

    def _lead_like(self, model_title: str) -> str:
        if not self.model.has_own_file:
            model_title = model_title.replace("*", "")
            name = entry_name(model_title)
            if name and name.digits:
                lead = with_digits(model_title[: name.slug_start], name.digits, self.number)
                if name.date:
                    return lead.replace(name.date, datetime.date.today().isoformat(), 1)
                return lead
        stem = split(self.path).stem
        old, new = date_and_sequence(model_title), date_and_sequence(stem)
        if old and new:
            after_number = model_title[old.digits.end :]
            separator = after_number.removesuffix(after_number.lstrip(" :.–—-"))
            return stem[: new.digits.end] + separator
        numbered = title_number(model_title)
        if numbered is None:
            return ""
        return with_digits(numbered.lead, numbered.digits, self.number).lstrip("*")

    def heading(self, text: str, like: Heading | None, level: int) -> str:
        """`level` counts only where there is no heading to follow."""
        if self.markup is Markup.RST:
            mark = _RST_MARKS[min(level, len(_RST_MARKS))]
            if like:
                mark = self.document.outline.lines[like.body - 1][0]
            return f"{text}\n{mark * max(len(text), _SHORTEST_UNDERLINE)}"
        if like:
            level = like.level
        if self.markup is Markup.ASCIIDOC:
            return f"{'=' * level} {text}"
        return f"{'#' * level} {text}"

    def status_like(self, model_status: str) -> str:
        first_letter = next(filter(str.isalpha, model_status), "")
        if first_letter.isupper():
            return self.draft.status.capitalize()
        return self.draft.status

    def has_prose_on_lines(self) -> bool:
        """As in a single-file log whose entries have no headings of their own."""
        return not self.model.has_own_file and len(self.document.header.headings) == 1


def _prose(text: str, markup: Markup) -> str:
    """Authors write Markdown's fences, which AsciiDoc reads too."""
    block = inert_block(text)
    if markup is Markup.RST:
        return _FENCED.sub(_as_a_directive, block)
    return block


def _as_a_directive(fenced: re.Match[str]) -> str:
    directive = f".. code-block:: {fenced['language']}".rstrip()
    return f"\n{directive}\n\n{textwrap.indent(fenced['code'], '    ')}"


def _status_places(model: Record) -> set[FieldPlace]:
    if places := {source.field.place for source in model.statuses} - {FieldPlace.BADGE}:
        return places
    if model.document.frontmatter:
        return {FieldPlace.FRONTMATTER}
    return {FieldPlace.SECTION}
