"""What a change does to tables, operations, deployments, versions and other tools' rules."""

from remnic_ci.codebase.system.changes import file_changes
from remnic_ci.codebase.system.upgrades import upgrades
from remnic_ci.report.model import SystemChange
from remnic_ci.review.sides.change import Change


def system_changes(change: Change) -> list[SystemChange]:
    base, head = change.base, change.head
    if not (base and base.card and head.card and change.files):
        return []
    packages = [
        (base.card.packages[old], head.card.packages[new]) for old, new in change.packages.items()
    ]
    changed = {file.new for file in change.files if file.new}
    found = [
        *file_changes(base.snapshot, head.snapshot, (base.scan, head.scan), change.files),
        *upgrades(base.snapshot, head.snapshot, packages, changed),
    ]
    # One migration for each database, or a copy of an API's description, says nothing new.
    distinct: dict[tuple[str, ...], SystemChange] = {}
    for row in found:
        apart = {"deployment": row["path"], "upgrade": row["detail"]}.get(row["kind"], "")
        distinct.setdefault((row["kind"], row["action"], row["subject"].lower(), apart), row)
    return list(distinct.values())
