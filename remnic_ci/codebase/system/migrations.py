"""What new migrations do to which tables. migrations.toml has each framework's spellings."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from remnic_ci.codebase.system.facts import row
from remnic_ci.codebase.system.migration_steps import Step, steps_of
from remnic_ci.core.errors import Unreadable
from remnic_ci.core.paths import name_of, parent
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.phrases import listed, quote
from remnic_ci.repo.snapshot import FileChange, Snapshot
from remnic_ci.report.model import SystemChange

_IN_A_MIGRATIONS_FOLDER = lazy_pattern(
    r"(?i)migrat(?:e|ions?)[^/]*/|(?:^|/)(?:alembic|drizzle|evolutions|liquibase|flyway)/"
    r"|changelog|\bdb/versions/"
)
# 0002_billing.py, V2__billing.sql, Version2026.php, 4f1c_billing.py
_NUMBERED = lazy_pattern(r"(?:^|/)(?:V|Version|[a-f]*)\d")
_FLYWAY = lazy_pattern(r"(?:^|/)V\d[\d._]*__")
_EXTENSION = lazy_pattern(r"\.(?:sql|py|rb|cs|php|[cm]?[jt]s|xml|ya?ml|json|go|java|kt|exs)$")
# Flyway's U2__billing.sql undoes V2__billing.sql.
_NO_MIGRATION = lazy_pattern(
    r"(?i:(?:^|[/._-])(?:down|undo|rollback|revert)(?:\.sql$|/))|(?:^|/)U\d[\d._]*__"
    r"|\.Designer\.cs$|[._](?:test|spec|d)\.\w+$"
)
# One file that gains a migration at a time, as a Liquibase changelog may.
_GROWING = lazy_pattern(r"(?i)(?:^|/)migrations\.\w+$|\.(?:xml|ya?ml)$")
_DATA = (".json", ".yaml", ".yml", ".xml")
_COLUMN_VERBS = {"drop_column": "drops", "add_column": "adds", "alter_column": "alters"}
_MOST_COLUMNS = 4


@dataclass
class _Table:
    name: str
    path: str
    existed: bool
    exists: bool = True
    created: bool = False
    indexed: bool = False
    renamed_to: str = ""
    # The row of its old name says all.
    only_renamed: bool = False
    # By verb, in their order.
    columns: dict[str, dict[str, None]] = field(default_factory=lambda: defaultdict(dict))


def may_be_a_migration(file: FileChange) -> bool:
    path = file.new
    if not path or not _EXTENSION.search(path) or _NO_MIGRATION.search(path):
        return False
    if file.old:
        return bool(_GROWING.search(path)) and bool(re.search("(?i)migrat|change|liquibase", path))
    may_be_a_changelog = "db/" in path and path.endswith(_DATA)
    return may_be_a_changelog or bool(
        _IN_A_MIGRATIONS_FOLDER.search(path) or _NUMBERED.search(path)
    )


def schema_changes(
    base: Snapshot, head: Snapshot, files: Iterable[FileChange]
) -> Iterator[SystemChange]:
    """The migrations of one database are read in order, and only their sum is told."""
    databases: dict[str, dict[str, list[Step]]] = defaultdict(dict)
    for old, new in sorted(files, key=lambda file: _in_order(file.new or "")):
        if new and (steps := _new_steps(base, head, old, new)) is not None:
            # They share the folder above their numbers.
            folder = _NUMBERED.split(new)[0] if _NUMBERED.search(new) else parent(new)
            databases[folder][new] = steps
    for migrations in databases.values():
        rows = {table.name.lower(): _row(table) for table in _tables(migrations)}
        yield from filter(None, rows.values())
        for path, steps in migrations.items():
            if not any(rows.get(step.table.lower()) for step in steps):
                yield row("schema", "added", _name(path), path, "migration")


def _in_order(path: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(20), path)


def _new_steps(base: Snapshot, head: Snapshot, old: str | None, new: str) -> list[Step] | None:
    """None for a file that turns out to be no migration."""
    in_place = _IN_A_MIGRATIONS_FOLDER.search(new) or _FLYWAY.search(new)
    try:
        steps, is_marked = steps_of(new, head.text(new))
        if old:
            return list(Counter(steps) - Counter(steps_of(old, base.text(old))[0])) or None
    except Unreadable:
        return [] if in_place and not old and _NUMBERED.search(new) else None
    if new.endswith(".sql"):
        return steps if in_place or any(step.verb != "temporary" for step in steps) else None
    if is_marked and (steps or (in_place and re.search(r"\d", name_of(new)))):
        return steps
    # In a framework that we do not know, the place and a numbered name must do.
    is_numbered = re.match(r"\d{3}|V\d.*__|Version\d", name_of(new))
    return steps if in_place and is_numbered and not new.endswith(_DATA) else None


def _tables(migrations: dict[str, list[Step]]) -> Iterable[_Table]:
    tables: dict[str, _Table] = {}
    for path, steps in migrations.items():
        for verb, name, other in steps:
            table = tables.setdefault(name.lower(), _Table(name, path, existed=verb != "create"))
            if verb in ("create", "temporary"):
                table.exists, table.created = verb == "create", True
            elif verb == "drop":
                table.exists, table.path = False, path
            elif verb == "rename" and other.lower() != name.lower():
                table.exists, table.renamed_to = False, other
                # SQLite alters a table by building another and giving it the old one's name.
                target = _Table(other, path, not table.created, only_renamed=not table.created)
                target = tables.setdefault(other.lower(), target)
                target.exists = target.created = True
            elif verb == "index":
                table.indexed = True
            elif other and (verb != "alter_column" or other not in table.columns["add_column"]):
                table.columns[verb][other] = None
    return tables.values()


def _row(table: _Table) -> SystemChange | None:
    if table.exists and not table.existed:
        return row("schema", "added", table.name, table.path)
    if table.exists and (table.columns or not table.only_renamed):
        details = [
            f"{word} {listed(list(map(quote, table.columns[verb])), _MOST_COLUMNS)}"
            for verb, word in _COLUMN_VERBS.items()
            if table.columns.get(verb)
        ]
        detail = "; ".join(details) or "new index" * table.indexed
        return row("schema", "changed", table.name, table.path, detail)
    if table.created:
        return None  # It lived only as long as the migration ran.
    if table.renamed_to:
        detail = f"renamed to {quote(table.renamed_to)}"
        return row("schema", "changed", table.name, table.path, detail)
    return row("schema", "removed", table.name, table.path)


def _name(path: str) -> str:
    """Prisma and Diesel name the folder, and call every file the same."""
    name = re.sub(r"(?:\.up)?\.\w+$", "", name_of(path))
    return name_of(parent(path)) if name in ("migration", "up") else name
