"""How much of what a rule covers was really checked."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from remnic_ci.core.text.phrases import listed, plural, quote
from remnic_ci.decisions.model import Decision
from remnic_ci.review.enforcement.forms import ApartChecker, Checker, binding_rules
from remnic_ci.review.enforcement.selectors import SelectorGroup
from remnic_ci.review.enforcement.uses import CodeIndex, index_of
from remnic_ci.review.sides.side import Side

_MOST_NAMED = 3
_MOST_GAPS = 6


def checks_anything(checker: Checker) -> bool:
    index = checker.index
    if index.reads_manifests and checker.importers.packages():
        return True
    files = checker.importers.files()
    return index.reads_imports and any(path in index.code.files for path in files)


def what_is_unseen(index: CodeIndex, importers: SelectorGroup) -> list[str]:
    return [*_unseen_source(index, importers), *_unseen_manifests(index, importers)]


def coverage_notes(side: Side) -> Iterator[str]:
    """One for each decision whose rules are only partly checked."""
    index = index_of(side)
    importers_by_decision: dict[Decision, set[str]] = defaultdict(set)
    for constraint, checker in binding_rules(side):
        if checks_anything(checker):
            names = {selector.name for selector in checker.importers.selectors}
            importers_by_decision[constraint.decision] |= names
    for decision, names in importers_by_decision.items():
        if gaps := what_is_unseen(index, SelectorGroup(index, sorted(names))):
            unseen = listed(gaps, _MOST_GAPS)
            yield f"The rules of {decision.id} are only partly checked. Not read: {unseen}."


def lone_member_notes(side: Side) -> Iterator[str]:
    """`no cycles among src/*` finds nothing while all the code is in `src/shop`."""
    for constraint, checker in binding_rules(side):
        if isinstance(checker, ApartChecker) and len(members := checker.members()) == 1:
            yield (
                f"The rule {quote(constraint.text)} of {constraint.decision.id} matches only one "
                f"module so far: {quote(members.pop())}."
            )


def _unseen_source(index: CodeIndex, importers: SelectorGroup) -> Iterator[str]:
    files = importers.files()
    if not index.reads_imports:
        if files:
            yield "imports, since `imports.enabled` is false"
        return
    code = index.code
    languages = Counter(code.unread_files[path] for path in files if path in code.unread_files)
    for language, count in sorted(languages.items()):
        yield plural(count, f"{language} file")
    if unresolved := code.unresolved_in(files):
        first = f"{unresolved[0].path}:{unresolved[0].line}"
        yield f"{plural(len(unresolved), 'unresolved import')} (the first at {quote(first)})"
    if skipped := [quote(path) for path in files if code.is_skipped(path)]:
        yield listed(skipped, _MOST_NAMED)


def _unseen_manifests(index: CodeIndex, importers: SelectorGroup) -> Iterator[str]:
    packages = importers.packages()
    if not index.reads_manifests:
        if packages:
            yield "manifests, since `card.enabled` is false"
        return
    manifests = {package.manifest for package in packages if package.unread_reason}
    for problem in index.code.card.problems:
        if importers.member_of(problem.path):
            manifests.add(problem.path)
    if manifests:
        yield f"some dependencies of {listed([*map(quote, sorted(manifests))], _MOST_NAMED)}"
