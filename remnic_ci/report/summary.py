"""A report in a few words, and its changes as rows."""

from collections.abc import Sequence
from typing import NamedTuple

from remnic_ci.core.rules import SEVERITIES
from remnic_ci.core.text import plural
from remnic_ci.report.model import Report, ReportedChange, count

_MOST_NAMED = 6


class Row(NamedTuple):
    action: str
    what: str
    where: str

    @property
    def sentence(self) -> str:
        return f"{self.action} {self.what}" + f" in {self.where}" * bool(self.where)


def tally(report: Report) -> str:
    counts = {severity: count(report, severity) for severity in SEVERITIES}
    found = [plural(number, severity) for severity, number in counts.items() if number]
    inherited = any(not finding["new"] for finding in report["findings"])
    return ", ".join(found) or ("no new findings" if inherited else "no findings")


def change_rows(changes: Sequence[ReportedChange]) -> list[Row]:
    """One row for the same change in any number of packages."""
    groups: dict[tuple[str, str], list[str]] = {}
    for change in changes:
        owners = groups.setdefault((change["action"], _what(change)), [])
        owners += [change["package"]] if change["package"] and change["kind"] != "package" else []
    return [Row(action, what, _listed(owners)) for (action, what), owners in groups.items()]


def edge_target(change: ReportedChange) -> str:
    return change["subject"].removeprefix(f"{change['package']} -> ")


def _what(change: ReportedChange) -> str:
    kind, before, after = change["kind"], change["before"], change["after"]
    value = f"{before} → {after}" if before and after else before or after
    name = _ticked(edge_target(change) if kind == "edge" else change["subject"])
    if kind == "package":
        return f"package {value}"
    detail = f" ({value})" if value and value != "runtime" else ""
    return f"{'edge to' if kind == 'edge' else kind.replace('-', ' ')} {name}{detail}"


def _listed(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(map(_ticked, names[:_MOST_NAMED])) + (f" and {more} more" if more > 0 else "")


def _ticked(name: str) -> str:
    return f"`{name.replace('`', '')}`"
