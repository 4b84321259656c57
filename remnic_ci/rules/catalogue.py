"""Every rule, with its default severity. `rule_pages.toml` holds the longer text."""

from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

Severity = Literal["error", "warning", "notice"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "notice")


class Rule(NamedTuple):
    severity: Severity
    summary: str
    # It judges a change, not a state, so the base cannot have had the same finding.
    compares: bool = False


RULES = {
    "adr-broken-link": Rule("warning", "A link to a record leads nowhere"),
    "adr-cycle": Rule("error", "A record supersedes itself"),
    "adr-duplicate-id": Rule("error", "Two records share an id"),
    "adr-edited": Rule("warning", "The words of an accepted record changed", compares=True),
    "adr-field": Rule("error", "A record's field is missing or invalid"),
    "adr-frontmatter": Rule("error", "A record's frontmatter cannot be parsed"),
    "adr-id-mismatch": Rule("warning", "A record's number differs from its file name's"),
    "adr-no-successor": Rule("error", "A record is superseded by nothing"),
    "adr-not-superseded": Rule("error", "A replaced record still reads as active"),
    "adr-removed": Rule("error", "A record is gone", compares=True),
    "adr-status": Rule("error", "A record's status is empty, a placeholder or invalid"),
    "adr-status-conflict": Rule("warning", "A record's statuses disagree"),
    "adr-status-unknown": Rule("warning", "A record's status is a word of the team's own"),
    "adr-transition": Rule("error", "A record's status moved backwards", compares=True),
    "adr-unknown-target": Rule("error", "Supersession names a record that does not exist"),
    "card-cycle": Rule("warning", "Packages depend on each other in a cycle"),
    "card-manifest": Rule("warning", "A manifest cannot be parsed"),
    "card-stale": Rule("warning", "The stored architecture card is out of date"),
    "config-loosened": Rule("warning", "The change weakens its own check", compares=True),
    "decision-stale-ref": Rule("warning", "A decision names a path that is gone", compares=True),
    "decision-violated": Rule("error", "A package has a dependency that a decision forbids"),
    "file-unreadable": Rule("error", "A record or STATE.md cannot be read"),
    "state-duplicate-id": Rule("error", "Two entries share a number"),
    "state-edited": Rule("warning", "An entry's paths or citations changed", compares=True),
    "state-fields": Rule("warning", "An entry lacks a field, or its date is not a date"),
    "state-forbid": Rule("error", "An entry's Forbid field cannot be read"),
    "state-handoff": Rule("warning", "The Handoff is missing, too long or stacked"),
    "state-misplaced": Rule("error", "An entry stands outside Decisions"),
    "state-numbering": Rule("warning", "The entries' numbers have a gap"),
    "state-removed": Rule("error", "An entry is gone", compares=True),
    "state-reordered": Rule("error", "Entries changed order", compares=True),
    "state-rewritten": Rule("error", "An entry's words or number changed", compares=True),
    "state-sections": Rule("error", "A section is missing, repeated or in conflict"),
    "state-status": Rule("error", "An entry's status is an unknown word"),
    "state-supersession": Rule("error", "An entry's successor is missing, circular or undone"),
    "state-unreadable": Rule("warning", "Decisions has content but no entry"),
}
UNWAIVABLE = "config-loosened"


@cache
def rule_pages() -> dict[str, dict[str, Any]]:
    """For each rule: `what`, `why`, `fix`, and the files `base`, `before` and `after`."""
    import tomli

    return tomli.loads(Path(__file__).with_name("rule_pages.toml").read_text("utf-8"))
