"""One thing that a rule found."""

import hashlib
from dataclasses import dataclass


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
