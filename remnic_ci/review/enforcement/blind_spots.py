"""`decision-unenforced` for what a change puts under a rule that no scanner can see into."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple
from unicodedata import is_normalized

from remnic_ci.codebase.catalogue import is_lock_file
from remnic_ci.codebase.ecosystems.composer import PHP
from remnic_ci.codebase.ecosystems.npm import JAVASCRIPT
from remnic_ci.codebase.ecosystems.npm.node import package_name
from remnic_ci.codebase.files.source_files import language_of
from remnic_ci.codebase.imports.codebase import configured_language
from remnic_ci.codebase.imports.libraries import is_standard
from remnic_ci.codebase.imports.model import Import, Statement
from remnic_ci.core.paths import is_vendored
from remnic_ci.core.text.phrases import quote
from remnic_ci.decisions.constraints import Constraint
from remnic_ci.decisions.forms.files import Accompanied
from remnic_ci.decisions.forms.imports import ImportForm
from remnic_ci.decisions.forms.text import TextForm
from remnic_ci.review.enforcement.base_rules import base_rules
from remnic_ci.review.enforcement.checker import LONGEST_NAME, Checker, Problem
from remnic_ci.review.enforcement.forms import checker_of
from remnic_ci.review.enforcement.forms.files import CompanionChecker
from remnic_ci.review.enforcement.forms.import_checker import ImportChecker
from remnic_ci.review.enforcement.forms.imports import CycleChecker
from remnic_ci.review.enforcement.index.contents import contents_of
from remnic_ci.review.enforcement.index.selectors import selector_of
from remnic_ci.review.enforcement.index.uses import CodeIndex, Library, index_of
from remnic_ci.review.enforcement.inherited import Baseline, baseline_of
from remnic_ci.review.enforcement.library_names import misspelt
from remnic_ci.review.enforcement.unenforced import cannot_enforce, was_in_force
from remnic_ci.review.enforcement.unfollowed import may_break, mentions_by
from remnic_ci.review.sides.change import Change
from remnic_ci.review.sides.side import Side
from remnic_ci.rules.finding import Finding

# A framework supplies these. No file or package stands behind them.
_VIRTUAL = ("$app/", "$env/", "$service-worker", "#imports", "#app", "@theme/", "@docusaurus/")


class _Spot(NamedTuple):
    path: str
    line: int
    why: Problem
    # The import, if it is one and not the whole file.
    found: Import | None = None
    mention: tuple[str, Statement] | None = None


def blind_spots(change: Change) -> Iterator[Finding]:
    baseline = baseline_of(change)
    if baseline is None or change.base is None or not change.files:
        return
    binding = chain((rule for rule in change.head.constraints if rule.binds), base_rules(change))
    rules = [
        (rule, checker_of(change.head, rule.form))
        for rule in binding
        if isinstance(rule.form, ImportForm | TextForm | Accompanied)
        or (rule.form and rule.form.containing)
    ]
    yield from _misspelt_libraries(change.base, rules)
    if not rules or not index_of(change.head).reads_imports:
        return
    for spot in _new_spots(change.base, change.head, baseline):
        # One warning is enough, however many rules it hides from.
        if rule := next((rule for rule, checker in rules if _hides_from(checker, spot)), None):
            finding, is_a_lapse = cannot_enforce(rule, spot.why), was_in_force(change.base, rule)
            yield replace(finding, path=spot.path, line=spot.line, is_a_lapse=is_a_lapse)


def _misspelt_libraries(
    base: Side, rules: list[tuple[Constraint, Checker[Any]]]
) -> Iterator[Finding]:
    old_names = {name for rule in base.constraints if rule.form for name in rule.form.names()}
    for rule, checker in rules:
        for target in checker.targets.selectors if isinstance(checker, ImportChecker) else ():
            if target.name not in old_names and (why := misspelt(checker.index, target)):
                yield cannot_enforce(rule, why)


def _new_spots(base: Side, head: Side, baseline: Baseline) -> Iterator[_Spot]:
    now, before = index_of(head), index_of(base)
    paths = sorted({*(now.changed or ()), *now.maybe_shipped})
    now.code.every_import_of(paths)
    for path in paths:
        if spots := dict(_spots_in(now, path)):
            old = dict(_spots_in(before, baseline.renames.old_path(path)))
            yield from (spot for name, spot in spots.items() if name not in old)


def _spots_in(index: CodeIndex, path: str) -> Iterator[tuple[str, _Spot]]:
    """Each under what tells it from the file's others."""
    code = index.code
    if path in code.snapshot.links:
        problem = f"{quote(path, LONGEST_NAME)} is a symbolic link, which is never followed"
        hint = "Put the file itself there, or add the link to `card.exclude`."
        yield "link", _Spot(path, 1, Problem(problem, hint, f"link {path}"))
    placed = {use.written for use in index.uses_by(path) if isinstance(use.target, str)}
    for found in code.every_import_of([path]):
        if found.name not in placed and (why := _doubt_about(index, found)):
            name = package_name(found.external) if found.external else found.name
            yield name, _Spot(path, found.line, why, found)
    for kind, mention in mentions_by(index, path):
        problem = f"{quote(mention.name, LONGEST_NAME)} is used in a way that is not followed"
        hint = "If the rule allows it, write a plain import in a source file, or waive this."
        why = Problem(problem, hint, f"mention {path} {mention.name}")
        yield why.problem, _Spot(path, mention.line, why, mention=(kind, mention))
    code.settings_in(path)
    broken = [problem.reason for problem in code.card.problems if problem.path == path]
    reason = code.why_skipped(path) or (configured_language(path) and next(iter(broken), ""))
    if reason:
        problem = f"{quote(path, LONGEST_NAME)} cannot be read, since {reason}"
        hint = "Mend the file, since it decides where imports lead."
        if language_of(path) and not configured_language(path):
            hint = "Commit the source that it is made from, or add it to `card.exclude`."
        yield "", _Spot(path, 1, Problem(problem, hint, f"file {path}"))


def _doubt_about(index: CodeIndex, found: Import) -> Problem | None:
    name = found.name
    if ("\\" in name and language_of(found.path) != PHP) or not is_normalized("NFKC", name):
        problem = f"{quote(name, LONGEST_NAME)} is not spelt plainly"
        return Problem(problem, "Import it by its own name.", f"import {found.path} {name}")
    if language_of(found.path) != JAVASCRIPT or name.startswith((".", *_VIRTUAL)):
        return None
    problem = f"{quote(name, LONGEST_NAME)} leads to no file"
    if found.external:
        if ":" in name or is_standard(name, JAVASCRIPT) or _is_known(index, found.external):
            return None
        problem += " and is in no manifest"
    hint = (
        "If it is a bundler's alias, repeat it in `paths` of tsconfig.json or jsconfig.json. "
        "If it is a library, add it to package.json."
    )
    return Problem(f"{problem}, so it may be anything", hint, f"import {found.path} {name}")


def _is_known(index: CodeIndex, name: str) -> bool:
    """To a manifest, the root's lock file or a rule."""
    package = package_name(name)
    types = "@types/" + package.removeprefix("@").replace("/", "__")
    for declared in (*index.declared_search.near(package), *index.declared_search.near(types)):
        if {package, types} & {declared.dependency.name, *declared.dependency.aliases}:
            return True
    # A dependency's dependency is surely a package too.
    locks = filter(is_lock_file, index.side.snapshot.folders.get("", ()))
    in_a_lock = re.compile(rf"""(?m)(?:^ *["'/]?|"node_modules/){re.escape(package)}["@]""")
    if any(in_a_lock.search(index.text_of(lock)) for lock in locks):
        return True
    named = {each for rule in index.side.constraints if rule.form for each in rule.form.names()}
    selectors = (selector_of(index, each) for each in named if each.strip("*"))
    library = Library(name, JAVASCRIPT)
    return any(each.member_of(library) and not each.matches_something_here for each in selectors)


def _hides_from(checker: Checker[Any], spot: _Spot) -> bool:
    index, path = checker.index, spot.path
    if checker.exceptions.covers(path) and not configured_language(path):
        return False
    if path in index.code.snapshot.links:
        return _link_hides_from(checker, path)
    if isinstance(checker, CompanionChecker) and not checker.form.containing:
        return False
    if spot.mention:
        if not isinstance(checker, ImportChecker) or isinstance(checker, CycleChecker):
            return False  # No use makes a cycle by itself.
        return may_break(checker, path, *spot.mention)
    if not isinstance(checker, ImportChecker):
        contents = contents_of(index)
        is_unread = not (spot.found or contents.read([path])) and path in contents.unreadable
        return is_unread and path in index.code.files and checker.limits(path)
    if language := configured_language(path):
        is_the_products = not index.kinds.of(path)
        return is_the_products and any(language_of(each) == language for each in checker.files())
    if spot.found:
        targets = checker.targets.selectors
        forbids_a_part = not targets or any(each.matches_something_here for each in targets)
        if not forbids_a_part or (spot.found.type_only and checker.at_runtime):
            return False
        library = spot.found.external and Library(spot.found.external, JAVASCRIPT)
        if library and checker.forbidden_member(path, library):
            return False  # It is a violation, whatever it is.
    if not (checker.importers.member_of(path) and checker.is_under_the_rule(path)):
        return False
    return checker.limits(path) and (
        path in checker.importers.files or path in index.code.also_shipped
    )


def _link_hides_from(checker: Checker[Any], path: str) -> bool:
    if isinstance(checker, CompanionChecker) and checker.is_served_by(path):
        return True  # It may lead nowhere.
    index = checker.index
    is_left_out = index.kinds.of(path) or is_vendored(path) or index.side.scan.excludes(path)
    # A link to a folder has a plain name, unlike `LICENSE` and `AGENTS.md`.
    may_be_source = bool(language_of(path) or re.search(r"/[a-z_]+$", path))
    return may_be_source and not is_left_out and checker.limits(path)
