"""The rules about STATE.md."""

from remnic_ci.rules.model import Rule

STATE_DUPLICATE_ID = Rule("state-duplicate-id", "error", "Two entries share a number")
STATE_EDITED = Rule(
    "state-edited", "warning", "An entry gained a note, or its paths changed", compares=True
)
STATE_FIELDS = Rule("state-fields", "warning", "An entry lacks a field, or its date is not a date")
STATE_FORBID = Rule("state-forbid", "error", "An entry's Forbid field cannot be read")
STATE_HANDOFF = Rule("state-handoff", "warning", "The Handoff is missing, too long or stacked")
STATE_MISPLACED = Rule("state-misplaced", "error", "An entry stands outside Decisions")
STATE_NUMBERING = Rule("state-numbering", "warning", "The entries' numbers have a gap")
STATE_REMOVED = Rule("state-removed", "error", "An entry is gone", compares=True)
STATE_REORDERED = Rule("state-reordered", "error", "Entries changed order", compares=True)
STATE_REWRITTEN = Rule(
    "state-rewritten", "error", "An entry's words or number changed", compares=True
)
STATE_SECTIONS = Rule("state-sections", "error", "A section is missing, repeated or in conflict")
STATE_STATUS = Rule(
    "state-status", "error", "An entry's status is unknown, or went back to proposed"
)
STATE_SUPERSESSION = Rule(
    "state-supersession", "error", "An entry's successor is missing, circular or undone"
)
STATE_TEXT_LOST = Rule(
    "state-text-lost", "warning", "Text under a heading about decisions is gone", compares=True
)
STATE_UNREADABLE = Rule("state-unreadable", "warning", "The file has no log, or no entry in it")
