"""The rules that guard the text of every log."""

from dataclasses import replace

from remnic_ci.rules.finding import Finding
from remnic_ci.rules.model import Rule

DECISION_CONFLICT = Rule("decision-conflict", "error", "A log holds merge conflict markers")
DECISION_CORRECTED = Rule(
    "decision-corrected", "notice", "A decision's spelling was corrected", compares=True
)
DECISION_ERASED = Rule(
    "decision-erased", "error", "Most of a log, or of a record, is gone", compares=True
)
DECISION_TEXT_LOST = Rule(
    "decision-text-lost", "warning", "Text of a decision log is gone", compares=True
)


def as_correction(edit: Finding) -> Finding:
    """The notice that stands in for a finding about an edit which changed no meaning."""
    hint = "Nothing to do, unless the old spelling was meant."
    return replace(edit, rule=DECISION_CORRECTED, hint=hint, former_rules=(edit.rule,))
