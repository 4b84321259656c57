"""One thing that a rule found."""

import hashlib
from dataclasses import dataclass

from remnic_ci.core.errors import Unreadable


@dataclass(frozen=True)
class Finding:
    rule: str
    path: str
    line: int
    message: str
    hint: str
    decision: str | None = None
    # The record, entry or package that has it. Inheritance follows this through renames.
    owner: str = ""
    # What tells two findings of one rule and owner apart: a field, an edge, the changed words.
    detail: str = ""

    @property
    def fingerprint(self) -> str:
        """Users store these in waivers, so the recipe and its inputs must never change."""
        subject = "\0".join((self.rule, self.owner, self.detail))
        return hashlib.sha256(subject.encode("utf-8", "surrogatepass")).hexdigest()[:12]


def unreadable_file(path: str, error: Unreadable, decision: str | None = None) -> Finding:
    message = f"This file cannot be read, so nothing in it is checked: {error.reason}."
    hint = "Save it as UTF-8 text of at most 4 MiB, without deep nesting."
    return Finding("file-unreadable", path, error.line, message, hint, decision, owner=path)
