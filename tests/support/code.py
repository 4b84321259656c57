"""Code bases in memory, for the tests of scanners, resolvers and the cut."""

import json

from remnic_ci.codebase.imports.codebase import CodeBase
from remnic_ci.repo.cache import ParseCache
from support.memory import Files

UNRESOLVED = "unresolved"


def code_base(files, **settings):
    """A dict is saved as JSON."""
    contents = dict(files)
    for path, content in files.items():
        if isinstance(content, dict):
            contents[path] = json.dumps(content)
    return CodeBase(Files(contents), None, ParseCache(), **settings)


def leads_to(files, path):
    """Where each import of one file leads: a target, `library NAME` or UNRESOLVED."""
    code = code_base(files)
    assert path in code.files
    found = [item.target or f"library {item.external}" for item in code.imports_of([path])]
    return found + [UNRESOLVED for _ in code.unresolved_in([path])]


def empty(*paths):
    return dict.fromkeys(paths, "")


def cases(table):
    """For `parametrize`: a dict's values, named by its keys."""
    return {"argvalues": list(table.values()), "ids": list(table)}
