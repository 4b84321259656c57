"""What a record and a STATE.md entry have in common."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from remnic_ci.decisions.links import Link
from remnic_ci.decisions.statuses import ACTIVE
from remnic_ci.rules.finding import Finding
from remnic_ci.rules.model import Rule


class Located(NamedTuple):
    """A value, and the line that states it."""

    text: str
    line: int


@dataclass(frozen=True, eq=False)
class Decision:
    # Unique in one snapshot, where the id need not be.
    key: str
    id: str
    source: Literal["adr", "state", "log"]
    path: str
    line: int
    title: str
    status: str
    # Numbers are unique within a `scope` and `prefix`; a bare one never leaves its `log`.
    prefix: str
    number: int | None
    scope: str
    log: str
    links: tuple[Link, ...]
    refs: tuple[Located, ...]
    # `forbids` and `enforces` are as written: one text may hold several rules, joined by `;`.
    forbids: tuple[Located, ...]
    enforces: tuple[Located, ...] = field(default=(), kw_only=True)
    # As written.
    date: str | None = field(default=None, kw_only=True)
    # False where `status` is only what an unstated status counts as.
    states_status: bool = field(default=True, kw_only=True)

    @property
    def active(self) -> bool:
        return self.status in ACTIVE

    def finding(self, rule: Rule, line: int, message: str, hint: str, detail: str = "") -> Finding:
        return Finding(rule, self.path, line, message, hint, self.id, self.key, detail)
