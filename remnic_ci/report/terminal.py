"""Text for a terminal, as a linter writes it."""

from collections.abc import Callable, Iterator

from remnic_ci.report.model import Report, fix_of, open_findings, waiver_snippet
from remnic_ci.report.summary import change_rows, tally
from remnic_ci.text.escaping import for_terminal, printable
from remnic_ci.text.phrases import plural

Paint = Callable[[str, str], str]
_COLOURS = {"error": "red", "warning": "yellow", "notice": "blue"}
_MOST_ROWS = 10


def report_text(report: Report, paint: Paint = lambda text, _: text) -> str:
    blocks = [*_findings(report, paint), _changes(report), _asides(report)]
    verdict = paint("Passed", "green") if report["ok"] else paint("Failed", "red")
    return "".join(f"{block}\n\n" for block in blocks if block) + f"{verdict}: {tally(report)}.\n"


def _findings(report: Report, paint: Paint) -> Iterator[str]:
    findings = open_findings(report)
    for finding in findings:
        place = for_terminal(printable(f"{finding['path']}:{finding['line']}"))
        label = paint(finding["severity"], _COLOURS[finding["severity"]])
        yield (
            f"{place}: {label} {finding['rule']} [{finding['fingerprint']}]\n"
            f"  {for_terminal(printable(finding['message']))}\n"
            f"  fix: {printable(fix_of(finding))}"
        )
    if errors := [finding["fingerprint"] for finding in findings if "\n" in finding["hint"]]:
        snippet = waiver_snippet(report["config_file"], errors[0]).replace("\n", "\n  ")
        config = printable(report["config_file"])
        yield f"To waive a deliberate error, add its fingerprint to {config}:\n  {snippet}"


def _changes(report: Report) -> str:
    rows = change_rows(report["changes"])
    lines = [row.sentence for row in rows[:_MOST_ROWS]]
    lines += (
        [f"and {len(rows) - _MOST_ROWS} more; see card-diff.md"] if len(rows) > _MOST_ROWS else []
    )
    lines += [f"governed by {d['id']}: {d['title']}" for d in report["governing"][:_MOST_ROWS]]
    return "\n  ".join(["This change:", *map(printable, lines)]) if lines else ""


def _asides(report: Report) -> str:
    waived = [finding for finding in report["findings"] if finding["waiver"] is not None]
    inherited = len(report["findings"]) - len(waived) - len(open_findings(report))
    lines = [f"waived: {f['path']}:{f['line']} {f['rule']} ({f['waiver']})" for f in waived]
    lines += [f"note: {note}" for note in report["notes"]]
    if inherited:
        lines.append(f"note: {plural(inherited, 'inherited finding')}; see --include-inherited.")
    return "\n".join(map(printable, lines))
