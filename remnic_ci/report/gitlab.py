"""GitLab's Code Quality report."""

from remnic_ci.core.text.escaping import to_json
from remnic_ci.report.model import Report, fix_of, open_findings

_SEVERITIES = {"error": "major", "warning": "minor", "notice": "info"}


def code_quality(report: Report) -> str:
    return to_json(
        [
            {
                "description": f"{finding['message']} {fix_of(finding)}",
                "check_name": finding["rule"],
                "fingerprint": finding["fingerprint"],
                "severity": _SEVERITIES[finding["severity"]],
                "location": {"path": finding["path"], "lines": {"begin": finding["line"]}},
            }
            for finding in open_findings(report)
        ]
    )
