"""SARIF, for code scanning: https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/"""

from urllib.parse import quote

from remnic_ci.core.text.escaping import to_json
from remnic_ci.report.model import Report, ReportedFinding, fix_of, open_findings
from remnic_ci.rules.catalogue import RULES
from remnic_ci.rules.model import Rule
from remnic_ci.rules.pages import page_of

_LEVELS = {"error": "error", "warning": "warning", "notice": "note"}


def sarif(report: Report) -> str:
    rules = [_rule(rule) for rule in RULES.values()]
    driver = {"name": "remnic-ci", "version": report["version"], "rules": rules}
    run = {"tool": {"driver": driver}, "results": [_result(f) for f in open_findings(report)]}
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return to_json({"$schema": schema, "version": "2.1.0", "runs": [run]})


def _rule(rule: Rule) -> dict[str, object]:
    page = page_of(rule)
    return {
        "id": rule.id,
        "shortDescription": _message(rule.summary),
        "fullDescription": _message(page["what"]),
        "help": _message(f"{page['why']} {page['fix']}"),
        "defaultConfiguration": {"level": _LEVELS[rule.severity]},
    }


def _result(finding: ReportedFinding) -> dict[str, object]:
    # In a result's message, brackets make a link (section 3.11.6).
    text = f"{finding['message']} {fix_of(finding)}".replace("[", "\\[").replace("]", "\\]")
    place = {
        "artifactLocation": {"uri": quote(finding["path"], errors="surrogateescape")},
        "region": {"startLine": finding["line"]},
    }
    return {
        "ruleId": finding["rule"],
        "level": _LEVELS[finding["severity"]],
        "message": _message(text),
        "locations": [{"physicalLocation": place}],
        "partialFingerprints": {
            "remnicCi/v1": finding["fingerprint"],
            # Code scanning reads only this one. Left to itself, its uploader hashes the line,
            # which several findings may share and a deleted file does not have.
            "primaryLocationLineHash": f"{finding['fingerprint']}:1",
        },
    }


def _message(text: str) -> dict[str, str]:
    """A single brace would start a placeholder (section 3.11.5)."""
    return {"text": text.replace("{", "{{").replace("}", "}}")}
