"""Generated repositories of any size. The last commit of each is the change to check."""

import json
import subprocess
from collections.abc import Callable
from pathlib import Path

Files = dict[str, str]
# The base's files, and those that the last commit writes.
History = tuple[Files, Files]

_STATE = ".specs/STATE.md"
_FILES_PER_MODULE = 50
_RECORD = """---
id: ADR-{n:04}
title: Give stream {n} its own table
status: {status}
date: 2026-03-02
{keys}
---

## Context

Orders arrive faster than one table can take them.

## Decision

Stream {n} gets a table of its own.
"""
_ENTRY = """### AD-{n:03}
- **Decision**: Stream {n} gets a table of its own.
- **Reason**: Reads stay cheap.
- **Trade-off**: More tables.
- **Scope**: `packages/p{n}/`
- **Date**: 2026-03-02
- **Status**: {status}

"""
_RULES = (
    "{own} must not import library{n}",
    "nothing may import library{n}",
    "only {own} may import library{n}",
    "src must not import library{n} except {own}",
    "{own} may only import src, react, library{n}",
    '{own} must not contain "call{n}("',
    'nothing may contain "call{n}("',
    '{own}/*.ts must contain "export" or "word{n}"',
    "*.kind{n} must be in {own}",
    "{own} must have f*.ts or file{n}",
)


def shop(packages: int = 2, records: int = 1, entries: int = 1) -> History:
    """The change adds a package, a record and an entry."""
    base = {"package.json": json.dumps({"name": "shop", "workspaces": ["packages/*"]})}
    for n in range(packages):
        base[f"packages/p{n}/package.json"] = _manifest(n, {n // 2, n // 3} - {n})
        base[f"packages/p{n}/index.ts"] = f"export const id = {n}\n"
    for n in range(1, records + 1):
        base |= _record(n, f"entityRefs: [packages/p{n}]")
    change = {f"packages/p{packages}/package.json": _manifest(packages, {0, 1})}
    change |= _record(records + 1, "entityRefs: [packages/p0]")
    return base | _state(["active"] * entries), change | _state(["active"] * (entries + 1))


def source_files(count: int) -> History:
    """One rule covers them all, so that every one is read."""
    base = _sources(count) | _record(1, 'enforce: ["no cycles among src/*"]')
    return base, {"src/m1/new.ts": 'import "../m0/f0"\n'}


def rules(count: int) -> History:
    """Each in a record of its own, over 500 source files."""
    base = _sources(500)
    for n in range(1, count + 1):
        base |= _record(n, f'enforce: ["src/m{n % 10} must not import library{n}"]')
    return base, {"src/m1/new.ts": 'import "../m0/f0"\n'}


def rules_and_files(count: int) -> History:
    """Rules of every kind, and five source files for each. The change adds one file."""
    base = _sources(5 * count)
    modules = 5 * count // _FILES_PER_MODULE
    for n in range(1, count + 1):
        rule = _RULES[n % len(_RULES)].format(n=n, own=f"src/m{n % modules}")
        base |= _record(n, f"enforce: {json.dumps([rule])}")
    return base, {"src/m1/new.ts": 'export * from "../m0/f0"\n'}


def references(count: int) -> History:
    """As many globs as changed files."""
    base: Files = {}
    for n in range(1, count + 1):
        base |= _record(n, f'entityRefs: ["data/d{n}/**/*.sql"]')
    files = [f"data/d{n}/table.sql" for n in range(1, count + 1)]
    return base | dict.fromkeys(files, "-- old\n"), dict.fromkeys(files, "-- new\n")


def migrations(count: int) -> History:
    """Each creates a table and alters the one before."""
    text = "CREATE TABLE t{n} (id int);\nALTER TABLE t{last} ADD COLUMN next{n} int;\n"
    change = {f"db/migrations/{n + 1}_t.sql": text.format(n=n + 1, last=n) for n in range(count)}
    return shop()[0], change


def chain_of_records(count: int) -> History:
    base = _record(count, "")
    for n in range(1, count):
        base |= _record(n, f"superseded_by: ADR-{n + 1:04}", "superseded")
    return base, _record(count + 1, "")


def chain_of_entries(count: int) -> History:
    statuses = [f"superseded by AD-{n + 1:03}" for n in range(1, count + 1)]
    return _state([*statuses[:-1], "active"]), _state([*statuses, "active"])


def largest_state() -> History:
    """A STATE.md just under the 4 MiB that a file may have."""
    entry_bytes = len(_ENTRY.format(n=10_000, status="active"))
    return shop(entries=4 * 1024 * 1024 // entry_bytes - 10)


def large_site() -> History:
    """1,000 records of 400 words, a tenth with a rule, over 300 modules of 10 files each."""
    base, change = shop(packages=15, records=0, entries=0)
    modules = [f"p{n // 20}/m{n}" for n in range(300)]
    for n, module in enumerate(modules):
        for file in range(10):
            targets = (modules[n * (file + step) // 17] for step in range(5))
            text = "".join(f'import "../../{target}/f{file}"\n' for target in targets)
            base[f"packages/{module}/f{file}.ts"] = text
    for n in range(2, 1001):
        place = f"packages/{modules[n % 300]}"
        rule = f'enforce: ["{place} must not import packages/p0"]' if n % 10 == 0 else ""
        [(path, text)] = _record(n, f"entityRefs: [{place}]\n{rule}").items()
        point = f"\n- Unlike **ADR-{n - 1:04}**, `{place}` " + "keeps its orders apart and " * 7
        base[path] = text + point * 10
    return base, change


def declaring_files(count: int, extension: str) -> History:
    """C# or PHP files, ten to a namespace, each of which uses a class of the next namespace."""
    text = {
        "cs": "using Shop.M{other};\nnamespace Shop.M{own};\nclass C{n} : C{base} {{}}\n",
        "php": "<?php\nnamespace Shop\\M{own};\nuse Shop\\M{other}\\C{base};\nclass C{n} {{}}\n",
    }[extension]

    def file(n: int, base: int) -> Files:
        filled = text.format(n=n, own=n // 10, base=base, other=base // 10)
        return {f"src/M{n // 10}/C{n}.{extension}": filled}

    files = {path: text for n in range(count) for path, text in file(n, n + 10).items()}
    return files, file(count - 1, 0)


GROWING: dict[str, Callable[[int], History]] = {
    "packages": lambda count: shop(packages=count),
    "records": lambda count: shop(records=count),
    "entries": lambda count: shop(entries=count),
    "source files": source_files,
    "C# files": lambda count: declaring_files(count, "cs"),
    "PHP files": lambda count: declaring_files(count, "php"),
    "rules": rules,
    "migrations": migrations,
    "references with changed files": references,
    "records in one chain": chain_of_records,
    "entries in one chain": chain_of_entries,
}


def make(root: Path, history: History) -> Path:
    for files in history:
        _commit(root, files)
    return root


def with_rules(checkout: Path, root: Path, rules: list[str]) -> Path:
    """A checkout's last two commits, each with a record for every rule. One may be empty."""
    _git(checkout, "clone", "-q", "--shared", "--no-checkout", ".", str(root))
    for n, rule in enumerate(rules, 1):
        _write(root, _record(n, rule and f"enforce: {json.dumps([rule])}"))
    for commit in _git(root, "rev-parse", "HEAD~1", "HEAD").split():
        _git(root, "read-tree", commit)
        _git(root, "add", "--force", "--ignore-removal", ".")
        _git(root, "commit", "-qm", "Change", "--allow-empty")
    return root


def _manifest(number: int, needs: set[int]) -> str:
    dependencies = {f"p{need}": "workspace:*" for need in sorted(needs)}
    return json.dumps({"name": f"p{number}", "dependencies": dependencies})


def _record(number: int, keys: str, status: str = "accepted") -> Files:
    return {f"docs/adr/{number:04}-table.md": _RECORD.format(n=number, keys=keys, status=status)}


def _state(statuses: list[str]) -> Files:
    log = "".join(_ENTRY.format(n=n, status=status) for n, status in enumerate(statuses, 1))
    return {_STATE: f"# STATE\n\n## Decisions\n\n{log}## Handoff\n"}


def _sources(count: int) -> Files:
    """Each file imports a library and an earlier file."""
    files = {"package.json": json.dumps({"name": "shop"})}
    for n in range(count):
        earlier = f"m{n // 2 // _FILES_PER_MODULE}/f{n // 2}"
        text = f'import "react"\nimport {{ id }} from "../{earlier}"\nexport const own = {n}\n'
        files[f"src/m{n // _FILES_PER_MODULE}/f{n}.ts"] = text
    return files


def _commit(root: Path, files: Files) -> None:
    _write(root, files)
    for command in (["init", "-qb", "main"], ["add", "-A"], ["commit", "-qm", "Change"]):
        _git(root, *command)


def _write(root: Path, files: Files) -> None:
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def _git(root: Path, *arguments: str) -> str:
    identity = ["-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.invalid"]
    command = ["git", "-c", "gc.auto=0", *identity, *arguments]
    return subprocess.run(command, cwd=root, check=True, capture_output=True, text=True).stdout
