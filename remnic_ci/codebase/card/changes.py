"""One structural change between two cards."""

from typing import Literal, NamedTuple

Action = Literal["added", "removed", "changed"]


class CardChange(NamedTuple):
    kind: str
    action: Action
    subject: str
    # The package that has it, and for an edge the package that it points to.
    manifest: str | None = None
    package: str | None = None
    target_manifest: str | None = None
    before: str | None = None
    after: str | None = None
