"""Text for a terminal, as a linter writes it."""

from collections.abc import Callable, Iterator

from remnic_ci.core.text.escaping import for_terminal, printable
from remnic_ci.core.text.phrases import plural
from remnic_ci.report.model import Report, fix_of, offers_waiver, open_findings, waiver_snippet
from remnic_ci.report.rows import architecture_rows
from remnic_ci.report.summary import tally

# Given a text and a colour's name, the text to print.
Paint = Callable[[str, str], str]
_COLOURS = {"error": "red", "warning": "yellow", "notice": "blue"}
_MOST_ROWS = 10


def report_text(report: Report, paint: Paint = lambda text, _colour: text) -> str:
    blocks = [
        *_findings(report, paint),
        _how_to_waive(report),
        _changes(report),
        _indented("What is guarded:", report["guarded"]) if report["guarded"] else "",
        _asides(report),
        _verdict(report, paint),
    ]
    return "\n\n".join(block for block in blocks if block) + "\n"


def _findings(report: Report, paint: Paint) -> Iterator[str]:
    for finding in open_findings(report):
        place = for_terminal(printable(f"{finding['path']}:{finding['line']}"))
        label = paint(finding["severity"], _COLOURS[finding["severity"]])
        yield (
            f"{place}: {label} {finding['rule']} [{finding['fingerprint']}]\n"
            f"  {for_terminal(printable(finding['message']))}\n"
            f"  fix: {printable(fix_of(finding))}"
        )


def _how_to_waive(report: Report) -> str:
    waivable = [finding for finding in open_findings(report) if offers_waiver(finding)]
    if not waivable:
        return ""
    snippet = waiver_snippet(report["config_file"], waivable[0]["fingerprint"])
    heading = f"To waive a deliberate error, add its fingerprint to {report['config_file']}:"
    return _indented(heading, snippet.split("\n"))


def _changes(report: Report) -> str:
    rows = architecture_rows(report)
    most = max(_MOST_ROWS, sum(row.is_grave for row in rows))
    lines = [row.sentence for row in rows[:most]]
    if len(rows) > most:
        lines.append(f"and {len(rows) - most} more; see report.md")
    for decision in report["governing"][:_MOST_ROWS]:
        lead = "perhaps related to" if decision["via"] == "similar" else "governed by"
        reason = "" if decision["via"] == "reference" else f" ({decision['reason']})"
        lines.append(f"{lead} {decision['id']}: {decision['title']}{reason}")
    if len(report["governing"]) > _MOST_ROWS:
        lines.append(f"and by {len(report['governing']) - _MOST_ROWS} more; see `why PATH`")
    if not lines:
        return ""
    return _indented("This change:", lines)


def _asides(report: Report) -> str:
    waived = [finding for finding in report["findings"] if finding["waiver"] is not None]
    lines = [f"waived: {f['path']}:{f['line']} {f['rule']} ({f['waiver']})" for f in waived]
    lines += [f"note: {note}" for note in report["notes"]]
    if inherited := len(report["findings"]) - len(waived) - len(open_findings(report)):
        lines.append(f"note: {plural(inherited, 'inherited finding')}; see --include-inherited.")
    return "\n".join(map(printable, lines))


def _verdict(report: Report, paint: Paint) -> str:
    if report["ok"]:
        return f"{paint('Passed', 'green')}: {tally(report)}."
    return f"{paint('Failed', 'red')}: {tally(report)}."


def _indented(heading: str, lines: list[str]) -> str:
    return "\n  ".join(map(printable, [heading, *lines]))
