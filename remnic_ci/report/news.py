"""What matters most in a report, and whether it is worth a comment."""

from collections.abc import Sequence
from enum import IntEnum

from remnic_ci.report.model import ModuleChange, Report, ReportedChange, SystemChange, open_findings

# The links that bring a decision up by themselves. The others are guesses, or come with every file.
_LINKS_THAT_ARE_NEWS = ("reference", "dependency")


class Rank(IntEnum):
    # A cycle, a dropped table or column, a removed operation.
    NEVER_FOLDED = 0
    MAJOR = 1
    USUAL = 2
    # Folded: the rest of a long list, or what follows from another row.
    DETAIL = 3
    # Folded, and no news.
    MINOR = 4


def is_news(report: Report) -> bool:
    if any(finding["severity"] != "notice" for finding in open_findings(report)):
        return True
    new_waivers = set(report["new_waivers"])
    ranks = [*map(card_rank, report["changes"]), *module_ranks(report["module_changes"])]
    return bool(
        any(finding["fingerprint"] in new_waivers for finding in report["findings"])
        or any(rank is not Rank.MINOR for rank in ranks)
        or any(link["via"] in _LINKS_THAT_ARE_NEWS for link in report["governing"])
        or report["system_changes"]
        or report["changed_decisions"]
        or (report["guarded"] and report["compared"])
    )


def system_rank(change: SystemChange) -> Rank:
    if change["kind"] not in ("schema", "api"):
        return Rank.MAJOR
    if change["action"] == "removed" or change["detail"].startswith("drops "):
        return Rank.NEVER_FOLDED
    is_a_table = change["kind"] == "schema" and change["detail"] != "migration"
    return Rank.MAJOR if is_a_table else Rank.USUAL


def card_rank(change: ReportedChange, of_a_whole_package: bool = False) -> Rank:
    """A package that comes or goes takes all its dependencies with it."""
    kind = change["kind"]
    scopes = {change["before"], change["after"]} - {None}
    is_a_tool = kind == "dependency" and (
        scopes == {"dev"} or change["subject"].startswith("@types/")
    )
    if is_a_tool or kind in ("directory", "language"):
        return Rank.MINOR
    if kind in ("package", "service", "runtime"):
        return Rank.MAJOR
    return Rank.DETAIL if of_a_whole_package and kind == "dependency" else Rank.USUAL


def module_ranks(changes: Sequence[ModuleChange]) -> list[Rank]:
    """One import that comes or goes matters only if it turns two modules round."""
    imports = {(c["action"], *c["modules"]) for c in changes if c["kind"] == "import"}

    def rank(change: ModuleChange) -> Rank:
        if change["kind"] == "cycle":
            return Rank.NEVER_FOLDED
        if change["kind"] == "module":
            return Rank.MINOR if "/examples/" in f"/{change['subject']}/" else Rank.MAJOR
        reverses = ("removed", *reversed(change["modules"])) in imports
        return Rank.MAJOR if change["action"] == "added" and reverses else Rank.MINOR

    return list(map(rank, changes))
