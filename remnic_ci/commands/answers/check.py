"""What `check` says, where there is a limit."""

from remnic_ci.commands.answers.budget import DEFAULT_MAX_BYTES, MaxBytes, clipped
from remnic_ci.report.model import Report
from remnic_ci.report.terminal import report_text


def check_text(report: Report, max_bytes: MaxBytes = DEFAULT_MAX_BYTES) -> str:
    """The worst findings come first and the verdict last, so what is cut lies between them."""
    body, gap, verdict = report_text(report).rpartition("\n\n")
    return clipped(body, max_bytes, ending=gap + verdict)
