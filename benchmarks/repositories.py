"""Generated repositories whose last commit changes a manifest and adds a record and an entry."""

import json
import subprocess
from pathlib import Path

_RECORD = """---
id: ADR-{n:04}
title: Give stream {n} its own table
status: accepted
date: 2026-03-02
entityRefs: [packages/p{n}]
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
- **Status**: active

"""


def make(root: Path, packages: int = 2, records: int = 1, entries: int = 1) -> Path:
    files = {"package.json": json.dumps({"name": "shop", "workspaces": ["packages/*"]})}
    for n in range(packages):
        files[f"packages/p{n}/package.json"] = _manifest(n, {n // 2, n // 3} - {n})
        files[f"packages/p{n}/index.ts"] = f"export const id = {n}\n"
    files |= {f"docs/adr/{n:04}-table.md": _RECORD.format(n=n) for n in range(1, records + 1)}
    _commit(root, files | _state(entries))
    change = {
        f"packages/p{packages}/package.json": _manifest(packages, {0, 1}),
        f"docs/adr/{records + 1:04}-table.md": _RECORD.format(n=records + 1),
    }
    _commit(root, change | _state(entries + 1))
    return root


def _manifest(number: int, needs: set[int]) -> str:
    dependencies = {f"p{need}": "workspace:*" for need in sorted(needs)}
    return json.dumps({"name": f"p{number}", "dependencies": dependencies})


def _state(entries: int) -> dict[str, str]:
    log = "".join(_ENTRY.format(n=n) for n in range(1, entries + 1))
    return {".specs/STATE.md": f"# STATE\n\n## Decisions\n\n{log}## Handoff\n"}


def _commit(root: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    identity = ["-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.invalid"]
    for command in (["init", "-qb", "main"], ["add", "-A"], ["commit", "-qm", "Change"]):
        subprocess.run(
            ["git", "-c", "gc.auto=0", *identity, *command],
            cwd=root,
            check=True,
            capture_output=True,
        )
