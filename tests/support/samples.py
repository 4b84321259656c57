"""Small records, logs and workspaces."""

import json

STATE = ".specs/STATE.md"
CONFIG = ".remnic-ci.toml"
NEW_RECORD = ["--title", "Use a stream", "--context", "Jobs pile up.", "--decision", "Stream them."]
NEW_ENTRY = [
    "--decision",
    "Store cents.",
    "--reason",
    "Exact.",
    "--trade-off",
    "Wide.",
    "--scope",
    "all",
]


def path_of(number, slug="topic"):
    return f"docs/adr/{number:04}-{slug}.md"


def record(number, status="accepted", keys="", title=None, body=None):
    title, body = title or f"Topic {number}", body or f"We keep {number} replicas."
    front = f"id: ADR-{number:04}\ntitle: {title}\nstatus: {status}\n{keys}"
    return f"---\n{front}---\n\n## Context\n\nDisks fail.\n\n## Decision\n\n{body}\n"


def classic(number, status="Accepted", title=None, body=None):
    """As adr-tools writes it."""
    title, body = title or f"Topic {number}", body or f"We keep {number} replicas."
    return (
        f"# {number}. {title}\n\nDate: 2024-05-06\n\n## Status\n\n{status}\n\n"
        f"## Context\n\nDisks fail.\n\n## Decision\n\n{body}\n"
    )


def entry(number, status="active", says=None, scope="everything", more=""):
    return (
        f"### AD-{number:03}\n- **Decision**: {says or f'Keep {number} replicas of the ledger.'}\n"
        f"- **Reason**: Disks fail.\n- **Trade-off**: Slower writes.\n- **Scope**: {scope}\n"
        f"{more}- **Date**: 2024-05-06\n- **Status**: {status}\n\n"
    )


def pause(feature="ledger", branch="main", files="none"):
    return (
        f"- **Feature**: {feature}\n- **Next step**: Add the index.\n"
        f"- **Uncommitted files**: {files}\n- **Branch**: {branch}\n"
    )


def log(*entries, handoff=None):
    handoff = pause() if handoff is None else handoff
    return f"# STATE\n\n## Decisions\n\n{''.join(entries)}## Handoff\n\n{handoff}"


def table(*rows, columns="ID | Decision | Status"):
    rule = "|---" * (columns.count("|") + 1)
    return f"| {columns} |\n{rule}|\n" + "".join(f"| {row} |\n" for row in rows) + "\n"


def monorepo(**needs):
    files = {"package.json": {"name": "root", "workspaces": ["pkgs/*"]}}
    for name, others in needs.items():
        files[f"pkgs/{name}/package.json"] = {
            "name": name,
            "dependencies": dict.fromkeys(others, "*"),
        }
        files[f"pkgs/{name}/main.js"] = f"console.log('{name}')\n"
    return files


def referring(*refs):
    """One record for each reference."""
    return {path_of(n): record(n, keys=f'entityRefs: ["{ref}"]\n') for n, ref in enumerate(refs, 1)}


def enforcing(*rules, status="accepted", number=1):
    return {path_of(number): record(number, status, f"enforce: {json.dumps(rules)}\n")}


def shop():
    """A Python package in which web imports db, and db imports text."""
    return {
        "pyproject.toml": '[project]\nname = "shop"\n',
        "src/shop/__init__.py": "",
        "src/shop/web/views.py": "import shop.db.orders\n",
        "src/shop/db/orders.py": "import shop.text.trim\n",
        "src/shop/text/trim.py": "",
    }
