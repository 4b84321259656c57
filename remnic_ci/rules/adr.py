"""The rules about decision records."""

from remnic_ci.rules.model import Rule

ADR_BROKEN_LINK = Rule("adr-broken-link", "warning", "A link to a record leads nowhere")
ADR_CYCLE = Rule("adr-cycle", "error", "A record supersedes itself")
ADR_DUPLICATE_ID = Rule("adr-duplicate-id", "error", "Two records share an id")
ADR_EDITED = Rule("adr-edited", "warning", "A settled record's words changed", compares=True)
ADR_FIELD = Rule("adr-field", "error", "A record's field is missing or invalid")
ADR_FRONTMATTER = Rule("adr-frontmatter", "error", "A record's frontmatter cannot be parsed")
ADR_ID_MISMATCH = Rule(
    "adr-id-mismatch", "warning", "A record's number differs from its file name's"
)
ADR_INDEX = Rule("adr-index", "warning", "The log's index is out of date")
ADR_NO_SUCCESSOR = Rule("adr-no-successor", "error", "A record is superseded by nothing")
ADR_NOT_SUPERSEDED = Rule("adr-not-superseded", "error", "A replaced record still reads as active")
ADR_REMOVED = Rule("adr-removed", "error", "A record is gone", compares=True)
ADR_STATUS = Rule("adr-status", "error", "A record's status is empty, a placeholder or invalid")
ADR_STATUS_CONFLICT = Rule("adr-status-conflict", "warning", "A record's statuses disagree")
ADR_STATUS_UNKNOWN = Rule(
    "adr-status-unknown", "warning", "A record's status is a word of the team's own"
)
ADR_TRANSITION = Rule("adr-transition", "error", "A record's status moved backwards", compares=True)
ADR_UNKNOWN_TARGET = Rule(
    "adr-unknown-target", "error", "Supersession names a record that does not exist"
)
