"""A report in a few words, and its changes as rows."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from remnic_ci.core.text.phrases import listed, noun_for, plural
from remnic_ci.report.model import ModuleChange, Report, ReportedChange, count
from remnic_ci.rules.model import SEVERITIES

_MOST_PACKAGES = 6
_MOST_SUBJECTS = 40


class Row(NamedTuple):
    action: str
    what: str
    where: str
    # For a row about one import: `where` is then its file.
    line: int = 0

    @property
    def sentence(self) -> str:
        if self.line:
            return f"{self.action} {self.what} in {self.where}:{self.line}"
        if self.where:
            return f"{self.action} {self.what} in {self.where}"
        return f"{self.action} {self.what}"


class _Happening(NamedTuple):
    """A change without its subject and its packages: "added", "dependency", "dev"."""

    action: str
    kind: str
    detail: str


def tally(report: Report) -> str:
    """What follows "passed" or "failed"."""
    if report["compared"]:
        return _counted_findings(report)
    if report["merge_base"] is None:
        return f"{_counted_findings(report)}; there is no base, so no change was compared"
    return f"{_counted_findings(report)}; no file differs from the base, so no change was compared"


def _counted_findings(report: Report) -> str:
    counts = []
    for severity in SEVERITIES:
        if number := count(report, severity):
            counts.append(plural(number, severity))
    if counts:
        return ", ".join(counts)
    if all(finding["new"] for finding in report["findings"]):
        return "no findings"
    return "no new findings"


def architecture_rows(report: Report) -> list[Row]:
    return [*change_rows(report["changes"]), *map(_module_row, report["module_changes"])]


def change_rows(changes: Sequence[ReportedChange]) -> list[Row]:
    """One row for the same change in many packages, or for many subjects in the same packages."""
    packages_of: dict[tuple[_Happening, str], list[str]] = {}
    for change in changes:
        happening = _Happening(change["action"], change["kind"], _detail(change))
        packages = packages_of.setdefault((happening, subject_of(change)), [])
        if change["package"] and change["kind"] != "package":
            packages.append(change["package"])

    subjects_of: dict[tuple[_Happening, tuple[str, ...]], list[str]] = defaultdict(list)
    for (happening, subject), packages in packages_of.items():
        subjects_of[happening, tuple(packages)].append(subject)

    rows = []
    for (happening, same_packages), subjects in subjects_of.items():
        where = _names(same_packages, _MOST_PACKAGES)
        rows.append(Row(happening.action, _what(happening, subjects), where))
    return rows


def subject_of(change: ReportedChange) -> str:
    """For an edge, only its target."""
    if change["kind"] == "edge":
        return change["subject"].removeprefix(f"{change['package']} -> ")
    return change["subject"]


def _module_row(change: ModuleChange) -> Row:
    modules = " → ".join(_names([module], 1) for module in change["modules"])
    action = change["action"]
    if change["kind"] == "cycle":
        return Row(action, f"cycle {modules}", change["path"], change["line"])
    if change["kind"] == "import":
        which = {"added": "first", "removed": "last"}.get(action, "an")
        return Row(action, f"{which} import {modules}", change["path"], change["line"])
    what = f"module {modules}"
    if change["imports"]:
        what += f"; imports {_names(change['imports'], _MOST_PACKAGES)}"
    if change["imported_by"]:
        what += f"; imported by {_names(change['imported_by'], _MOST_PACKAGES)}"
    return Row(action, what, "")


def _detail(change: ReportedChange) -> str:
    detail = " → ".join(value for value in (change["before"], change["after"]) if value)
    if detail == "runtime":
        return ""  # The usual scope goes without saying.
    return detail


def _what(happening: _Happening, subjects: list[str]) -> str:
    if happening.kind == "package":
        return f"package {happening.detail}"
    noun = noun_for(len(subjects), happening.kind.replace("-", " "))
    if happening.kind == "edge":
        noun += " to"
    what = f"{noun} {_names(subjects, _MOST_SUBJECTS)}"
    if happening.detail:
        what += f" ({happening.detail})"
    return what


def _names(names: Sequence[str], most: int) -> str:
    return listed([f"`{name.replace('`', '')}`" for name in names], most)
