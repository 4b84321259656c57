"""From the models to the report's parts."""

from collections.abc import Iterable, Iterator
from typing import cast

from remnic_ci.codebase.card import diff
from remnic_ci.codebase.model import Package
from remnic_ci.codebase.overview import Service
from remnic_ci.decisions.model import Decision
from remnic_ci.decisions.supersession import Supersession
from remnic_ci.report.model import (
    ChangedDecision,
    Governing,
    ModuleChange,
    ReportedCard,
    ReportedChange,
    ReportedDecision,
    ReportedPackage,
    ReportedService,
)
from remnic_ci.review.governing.file_links import FileLink
from remnic_ci.review.sides.change import Change
from remnic_ci.review.sides.side import Side


def card_of(side: Side) -> ReportedCard | None:
    if side.card is None:
        return None
    overview = side.card.overview
    return ReportedCard(
        text=side.card_text.text,
        truncated=side.card_text.truncated,
        directories=list(side.card.directories),
        languages=dict(side.card.languages),
        packages=[_package(package) for package in side.card.packages.values()],
        description=overview.description or None,
        services=[_service(service) for service in overview.services],
        unread=[unread._asdict() for unread in overview.unread],
    )


def card_changes(change: Change) -> list[ReportedChange]:
    if change.base is None:
        return []
    base, head = change.base.card, change.head.card
    if base is None or head is None or base == head:
        return []
    found = diff.changes(base, head, change.packages)
    return [cast(ReportedChange, row._asdict()) for row in found]


def changes_code(change: Change) -> bool:
    """Whether any import can differ. If not, no source is read and no scanner is loaded."""
    if not change.files or not change.head.config.allows("imports"):
        return False
    from remnic_ci.codebase.imports.affected import concerns_code

    return concerns_code(change.files)


def module_changes(change: Change) -> list[ModuleChange]:
    if change.base is None or not changes_code(change):
        return []
    from remnic_ci.review.module_changes import module_changes as compare

    return compare(change.base.code, change.head.code, change.files)


def decision_of(decision: Decision, graph: Supersession) -> ReportedDecision:
    return ReportedDecision(
        id=decision.id,
        source=decision.source,
        path=decision.path,
        line=decision.line,
        title=decision.title,
        status=decision.status,
        supersedes=[older.id for older in graph.predecessors(decision)],
        superseded_by=[newer.id for newer in graph.successors(decision)],
        states_status=decision.states_status,
        date=decision.date,
        rules=_rules(decision),
    )


def decisions_of(decisions: Iterable[Decision], graph: Supersession) -> list[ReportedDecision]:
    return [decision_of(decision, graph) for decision in decisions]


def governing(link: FileLink) -> Governing:
    decision = link.decision
    return Governing(
        id=decision.id,
        path=decision.path,
        line=decision.line,
        title=decision.title,
        files=link.files,
        via=link.via,
        reason=link.reason,
    )


def changed_decisions(change: Change) -> Iterator[ChangedDecision]:
    if change.base is None:
        return
    old_status = {new: old.status for old, new in change.decisions.items()}
    for decision in change.head.graph.decisions:
        before = old_status.get(decision)
        if before != decision.status:
            yield _changed(decision, before, decision.status)
    for decision in change.base.graph.decisions:
        unreadable = decision.source == "state" and change.head.state_errors
        if decision not in change.decisions and not unreadable:
            yield _changed(decision, decision.status, None)


def _changed(decision: Decision, before: str | None, after: str | None) -> ChangedDecision:
    return ChangedDecision(
        id=decision.id,
        path=decision.path,
        line=decision.line,
        title=decision.title,
        before=before,
        after=after,
        states_status=decision.states_status,
    )


def _rules(decision: Decision) -> list[str]:
    if not decision.enforces and not decision.forbids:
        return []
    # Most logs state no rule, and their grammar takes nearly 10 ms to import.
    from remnic_ci.decisions.constraints import rules_of

    return rules_of(decision)


def _package(package: Package) -> ReportedPackage:
    return ReportedPackage(
        manifest=package.manifest,
        ecosystem=package.ecosystem,
        name=package.name,
        auxiliary=package.auxiliary,
        entry_points=[entry._asdict() for entry in package.entry_points],
        depends_on=[{"manifest": e.manifest or "", "scope": e.scope} for e in package.edges],
        dependencies=[{"name": need.name, "scope": need.scope} for need in package.dependencies],
        runtimes=[runtime._asdict() for runtime in package.runtimes],
    )


def _service(service: Service) -> ReportedService:
    return ReportedService(
        name=service.name,
        folder=service.folder or ".",
        image=service.image,
        images=list(service.images),
        build=service.build,
        depends_on=list(service.depends_on),
    )
