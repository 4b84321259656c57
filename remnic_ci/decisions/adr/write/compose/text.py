"""A new record's parts, put together."""

from remnic_ci.core.text.templates import render
from remnic_ci.decisions.adr.write.compose.fields import fields_of
from remnic_ci.decisions.adr.write.compose.frontmatter import frontmatter_of
from remnic_ci.decisions.adr.write.compose.new_record import NewRecord
from remnic_ci.decisions.adr.write.compose.sections import sections_of


def text_of(new: NewRecord) -> str:
    blocks = [*_opening(new), fields_of(new), *sections_of(new)]
    return render("record.md", blocks=[block for block in blocks if block])


def _opening(new: NewRecord) -> list[str]:
    frontmatter = new.document.frontmatter
    if frontmatter is None:
        return [new.title()]
    blocks = [frontmatter_of(new), new.title()]
    title = new.document.header.title
    if title and title.line == frontmatter.lines:  # The model has no blank line there.
        return ["\n".join(blocks)]
    return blocks
