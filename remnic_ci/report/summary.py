"""A report in a few words, and its changes as rows."""

from collections.abc import Sequence
from typing import NamedTuple

from remnic_ci.report.model import Report, ReportedChange, count
from remnic_ci.rules.model import SEVERITIES
from remnic_ci.text.phrases import plural

_MOST_OWNERS, _MOST_IN_A_ROW = 6, 40


class Row(NamedTuple):
    action: str
    what: str
    where: str

    @property
    def sentence(self) -> str:
        return f"{self.action} {self.what}" + (f" in {self.where}" if self.where else "")


def tally(report: Report) -> str:
    counts = {severity: count(report, severity) for severity in SEVERITIES}
    found = [plural(number, severity) for severity, number in counts.items() if number]
    inherited = any(not finding["new"] for finding in report["findings"])
    return ", ".join(found) or ("no new findings" if inherited else "no findings")


def change_rows(changes: Sequence[ReportedChange]) -> list[Row]:
    """One row for the same change in many packages, or for many needs of the same packages."""
    owners: dict[tuple[str, str, str, str], list[str]] = {}
    for change in changes:
        group = owners.setdefault((change["action"], change["kind"], *_described(change)), [])
        group += [change["package"]] if change["package"] and change["kind"] != "package" else []
    rows: dict[tuple[str, str, str, str], list[str]] = {}
    for (action, kind, name, detail), packages in owners.items():
        rows.setdefault((action, kind, detail, "\0".join(packages)), []).append(name)
    return [
        Row(action, _what(kind, names, detail), _listed(packages.split("\0")) if packages else "")
        for (action, kind, detail, packages), names in rows.items()
    ]


def edge_target(change: ReportedChange) -> str:
    return change["subject"].removeprefix(f"{change['package']} -> ")


def _described(change: ReportedChange) -> tuple[str, str]:
    before, after = change["before"], change["after"]
    value = f"{before} → {after}" if before and after else before or after or ""
    name = edge_target(change) if change["kind"] == "edge" else change["subject"]
    return name, "" if value == "runtime" else value


def _what(kind: str, names: list[str], detail: str) -> str:
    if kind == "package":
        return f"package {detail}"
    noun = plural(len(names), kind.replace("-", " ")).partition(" ")[2] + (
        " to" if kind == "edge" else ""
    )
    return f"{noun} {_listed(names, most=_MOST_IN_A_ROW)}" + (f" ({detail})" if detail else "")


def _listed(names: list[str], most: int = _MOST_OWNERS) -> str:
    more = len(names) - most
    return ", ".join(map(_ticked, names[:most])) + (f" and {more} more" if more > 0 else "")


def _ticked(name: str) -> str:
    return f"`{name.replace('`', '')}`"
