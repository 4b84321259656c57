"""Every rule, through every writer and into every form of log, reads back as the same rule."""

import random

import pytest
from support.samples import (
    NEW_ENTRY,
    NEW_RECORD,
    STATE,
    classic,
    entry,
    log,
    path_of,
    record,
    table,
)
from support.sandbox import raised

from remnic_ci.decisions.constraints import read_rule
from remnic_ci.decisions.forms.grammar import FORMS

CODE = {"src/web/a_b.py": "", "src/db/pool.py": "", "src/__x__/m.py": ""}
BODY = "\n## Context\n\nDisks fail.\n\n## Decision\n\nWe keep two.\n"
OLD = "*.css must not exist"
RECORDS = {
    "frontmatter": record(1),
    "flow list": record(1, keys=f'enforce: ["{OLD}",]\n'),
    "empty list": record(1, keys="enforce: []\n"),
    "no value": record(1, keys="enforce:\n"),
    "block list": record(1, keys=f"enforce:\n- '{OLD}' # why\ntags: [a]\n"),
    "folded item": record(1, keys=f"enforce:\n  - >-\n    {OLD}\n"),
    "scalar": record(1, keys=f"enforce: |\n  {OLD}\ntags: [a]\n"),
    "toml": f'+++\ntitle = "Two"\nstatus = "accepted"\n[extra]\na = 1\n+++\n{BODY}',
    "toml list": f'+++\ntitle = "Two"\nstatus = "accepted"\nenforce = [\n"{OLD}",\n]\n+++\n{BODY}',
    "adr-tools": classic(1),
    "windows": "\ufeff" + classic(1).replace("\n", "\r\n"),
    "bullets": f"# Two\n\n* **Status:** accepted\n* **Date:** 2024-05-06\n{BODY}",
    "line": f"# Two\n\nStatus: accepted\n\nEnforce: `{OLD}`\n{BODY}",
    "listed": f"# Two\n\nStatus: accepted\n\nEnforce:\n\n- `{OLD}`\n{BODY}",
    "rows": f"# Two\n\n| Field | Value |\n|---|---|\n| Status | Accepted |\n{BODY}",
    "columns": f"# Two\n\n| Date | Status |\n|---|---|\n| 2024-05-06 | Accepted |\n{BODY}",
}
LOGS = {name: (path_of(1), text) for name, text in RECORDS.items()} | {
    "asciidoc": (
        "docs/adr/0001-a.adoc",
        "= 1. Two\n\n== Status\n\nAccepted\n\n== Context\n\nNo.\n",
    ),
    "rst": (
        "docs/adr/0001-a.rst",
        "Two\n===\n\nStatus\n------\n\nAccepted\n\nContext\n-------\n\nNo.\n",
    ),
    "one file": (
        "DECISIONS.md",
        "# Decisions\n"
        + "".join(f"\n## ADR-00{n}: Keep {n}\n\n**Status:** Accepted\n\nAll.\n" for n in (1, 2)),
    ),
    "entry": (STATE, log(entry(1), entry(2))),
    "entry with a rule": (STATE, log(entry(1, more=f"- **Enforce**: `{OLD}`\n"))),
    "row": (STATE, log(table("AD-001 | Keep one. | active", "AD-002 | Keep two. | active"))),
    "column": (STATE, log(table("AD-001 | Keep one. | ", columns="ID | Decision | Enforce"))),
    "bullet": (STATE, log("- AD-001: Keep one.\n- AD-002: Keep two.\n\n")),
}

PIECES = (
    "a", "Status: x", "**Date**: 1", " ", "  ", "; ", ", ", "|", "\\|", "`", "``", '\\"', "'", "*",
    "\\*", "_", "#", ": ", "<!--", "-->", "<br>", "&amp;", "é", "{a,b}", "[x](y)", " except ",
    " and ", "~~", " must not import ", ".", "\\n", "- ",
)  # fmt: skip
NAMES = ("src/web", "src/{web,db}", "src/*", "**/*.py", "src/__x__", "src/web/a_b.py")
SHAPES = (
    "{name} must not contain {text}, {other}",
    "only {name} may contain {text} outside comments",
    "{name} must contain {text} including tests except *_pb2.py",
    "*.py containing {text} must be in {name}",
    "nothing may contain {text}",
)
PLAIN = [
    "src/{web,db} may only import os, any library at runtime",
    "src/__x__ must not import requests even indirectly",
    "**/*.py must have {name}_test.py",
    "layers src/web > src/db | src/__x__",
    "* must not import moment",
]


def some_rules(seed):
    """Each piece is in a text at least once, beside others."""
    chance = random.Random(seed)

    def text(*pieces):
        return '"x' + "".join([*pieces, *chance.choices(PIECES, k=chance.randrange(3))]) + 'y"'

    return PLAIN + [
        chance.choice(SHAPES).format(name=chance.choice(NAMES), text=text(piece), other=text())
        for piece in PIECES
    ]


def assert_stated(box, group, name, rules):
    stated = set(map(read_rule, box.data(group, "get", name)["rules"]))
    assert stated - {read_rule(OLD)} == set(map(read_rule, rules)) - {read_rule(OLD)}


def writer_of(path):
    return ("state", "add", NEW_ENTRY) if path == STATE else ("adr", "record", NEW_RECORD)


each_log = pytest.mark.parametrize(("path", "text"), LOGS.values(), ids=LOGS)


@each_log
def test_a_new_decision(box, path, text):
    group, command, content = writer_of(path)
    rules = some_rules(text) + [form.EXAMPLE for form in FORMS]
    box.commit({path: text})
    new = box.data(group, command, *content, *(f"--enforce={rule}" for rule in rules))
    assert_stated(box, group, new["id"], rules)


@each_log
def test_one_that_stands_and_its_successor(box, path, text):
    group, _, content = writer_of(path)
    rules = some_rules(text)
    box.commit(CODE | {path: text})
    box.data("enforce", "add", "1", *rules)
    assert_stated(box, group, "1", rules)
    assert (OLD in box.text(path)) == (OLD in text)
    assert raised(box.report("--base", "main")) == []
    successor = box.data(group, "supersede", "1", *content, "--keep-rules")
    assert_stated(box, group, successor["id"], rules)
