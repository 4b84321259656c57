"""A parsed record."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from remnic_ci.core.errors import Unreadable
from remnic_ci.core.paths import name_of, parent
from remnic_ci.decisions.adr.names import RecordName, parse_name, split
from remnic_ci.decisions.adr.read.fingerprint_text import entry_words, file_words
from remnic_ci.decisions.adr.read.syntax.document import RecordDocument
from remnic_ci.decisions.adr.read.syntax.roles import Role
from remnic_ci.decisions.adr.read.syntax.status_sources import StatusSource
from remnic_ci.decisions.model import Decision


class Designation(NamedTuple):
    """What makes ADR-7 and adr-0007 the same id."""

    # The prefix, or the whole id if it has no number. In lower case.
    name: str
    number: int | None
    suffix: str


class RecordSlot(NamedTuple):
    """What no two records may share."""

    scope: str
    designation: Designation


@dataclass(frozen=True, eq=False)
class Record(Decision):
    # What its file name says. A record in a single-file log has none.
    name: RecordName | None
    suffix: str
    # The first decides; the others should agree with it.
    statuses: tuple[StatusSource, ...]
    document: RecordDocument
    # Set if the frontmatter, or the whole file, could not be read.
    broken: Unreadable | None
    # What version 0.2.0 read in its place, if that differed. Stored waivers go by it.
    former: "Record | None" = None

    @cached_property
    def designation(self) -> Designation:
        if self.number is None:
            return Designation(self.id.lower(), None, "")
        return Designation(self.prefix.lower(), self.number, self.suffix)

    @cached_property
    def slot(self) -> RecordSlot:
        return RecordSlot(self.scope, self.designation)

    @cached_property
    def stem(self) -> str:
        return split(self.path).stem

    @property
    def has_own_file(self) -> bool:
        """False for a heading of a single-file log."""
        return self.key == self.path

    @property
    def is_folder_page(self) -> bool:
        """As `0007-queue/README.md` is: its folder bears its name."""
        return not name_of(self.path).startswith(self.stem)

    @cached_property
    def own_folder(self) -> str | None:
        """For `0007-queue/README.md` or `0007/0007-queue.md`."""
        folder = parent(self.path)
        if self.is_folder_page or is_named_for(name_of(folder), self.stem):
            return folder
        return None

    @property
    def has_slug(self) -> bool:
        """Whether its file name says more than a number or a date."""
        return self.name is not None and self.name.slug_start is not None

    @property
    def file_number(self) -> int | None:
        if self.name is None:
            return None
        return self.name.number

    @property
    def status_line(self) -> int:
        if self.statuses:
            return self.statuses[0].field.line
        return self.line

    @property
    def status_is_clear(self) -> bool:
        """Whether anything may be concluded from `status`."""
        if self.broken:
            return False
        return not self.statuses or self.statuses[0].reading.status is not None

    @property
    def has_known_status(self) -> bool:
        """It states one. That line may be legible even in broken frontmatter."""
        return bool(self.statuses) and self.statuses[0].reading.status is not None

    @property
    def is_only_named_as_one(self) -> bool:
        """It has no status and no Decision section, as notes and test reports have none."""
        return not (self.statuses or self.broken or self.document.has_section(Role.DECISION))

    @property
    def is_stated_proposal(self) -> bool:
        return self.has_known_status and self.status == "proposed"

    @cached_property
    def words(self) -> list[str]:
        if self.has_own_file:
            return file_words(self.document, self.title)
        return entry_words(self.title, self.document)


def is_named_for(folder: str, stem: str) -> bool:
    """The folder has the record's name, or just its number."""
    folder_name, name = parse_name(folder), parse_name(stem)
    if folder_name is None or name is None:
        return False
    is_only_a_number = folder_name.slug_start is None and folder_name.number is not None
    return folder == stem or (is_only_a_number and folder_name.id == name.id)
