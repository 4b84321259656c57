"""A report in a few words."""

from remnic_ci.core.text.phrases import plural
from remnic_ci.report.model import Report, count
from remnic_ci.rules.model import SEVERITIES


def tally(report: Report) -> str:
    """What follows "passed" or "failed"."""
    if report["compared"]:
        return _counted_findings(report)
    if report["merge_base"] is None:
        return f"{_counted_findings(report)}; there is no base, so no change was compared"
    return f"{_counted_findings(report)}; no file differs from the base, so no change was compared"


def _counted_findings(report: Report) -> str:
    if counts := [plural(number, each) for each in SEVERITIES if (number := count(report, each))]:
        return ", ".join(counts)
    if all(finding["new"] for finding in report["findings"]):
        return "no findings"
    return "no new findings"
