"""Cards of a few files in memory, and plain views of them."""

import json

from remnic_ci.codebase.card import diff
from remnic_ci.codebase.card.matching import follow
from support.memory import side


def side_of(files, *settings):
    """A dict is saved as JSON, and None leaves the file out."""
    texts = {}
    for path, content in files.items():
        if isinstance(content, dict):
            texts[path] = json.dumps(content)
        elif content is not None:
            texts[path] = content
    return side(texts, *settings)


def card_of(files, *settings):
    return side_of(files, *settings).card


def text_of(files, *settings):
    return side_of(files, *settings).card_text.text


def section(files, heading, *settings):
    """The lines under one heading, or None if the card lacks it."""
    _, found, below = text_of(files, *settings).partition(f"\n## {heading}\n\n")
    if not found:
        return None
    return below.partition("\n\n")[0].splitlines()


def only_package(files):
    card = card_of(files)
    assert card.problems == ()
    [package] = card.packages.values()
    return package


def scopes(package):
    return {dependency.name: dependency.scope for dependency in package.dependencies}


def edges(files):
    """The runtime edges, from folder to folder."""
    packages = card_of(files).packages
    return {
        (package.folder, packages[edge.manifest].folder)
        for package in packages.values()
        for edge in package.edges
        if edge.scope == "runtime"
    }


def entry_points(files):
    return {f"{entry.kind} {entry.name}" for entry in only_package(files).entry_points}


def only_problem(files):
    [problem] = card_of(files).problems
    return f"{problem.path}:{problem.line}: {problem.reason}"


def card_changes(base, changed):
    old, new = card_of(base), card_of(base | changed)
    return diff.changes(old, new, follow(old, new, ()))


def changes_between(base, changed):
    return [f"{each.action} {each.kind} {each.subject}" for each in card_changes(base, changed)]
