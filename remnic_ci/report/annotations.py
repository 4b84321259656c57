"""GitHub Actions workflow commands."""

from remnic_ci.core.text.escaping import printable
from remnic_ci.core.text.phrases import plural
from remnic_ci.report.model import Report, ReportedFinding, fix_of, open_findings
from remnic_ci.report.summary import tally
from remnic_ci.rules.model import SEVERITIES

# The runner shows ten of each level. One is left for its own error or for our own warning.
_MOST_PER_LEVEL = 9


def annotations(report: Report) -> str:
    findings = open_findings(report)
    lines: list[str] = []
    for severity in SEVERITIES:
        of_this_severity = [finding for finding in findings if finding["severity"] == severity]
        lines += map(_annotation, of_this_severity[:_MOST_PER_LEVEL])
    if left_out := len(findings) - len(lines):
        lines.append(f"{plural(left_out, 'more finding')} left out; report.md has them all.")
    if report["ok"]:
        lines.append(f"remnic-ci passed: {tally(report)}.")
    else:
        lines.append(f"remnic-ci failed: {tally(report)}.")
    return "\n".join(lines) + "\n"


def command(level: str, *lines: str, **properties: str) -> str:
    listed = ",".join(f"{name}={_property(value)}" for name, value in properties.items())
    return f"::{level} {listed}".rstrip() + "::" + "%0A".join(map(_data, lines))


def _annotation(finding: ReportedFinding) -> str:
    return command(
        finding["severity"],
        finding["message"],
        fix_of(finding),
        file=finding["path"],
        line=str(finding["line"]),
        title=finding["rule"],
    )


def _data(text: str) -> str:
    return printable(text).replace("%", "%25")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
