"""What a rule about imports covers and cannot read."""

from collections import Counter
from collections.abc import Iterator

from remnic_ci.codebase.files.source_files import language_of
from remnic_ci.core.text.phrases import plural, quote
from remnic_ci.review.enforcement.checker import some_of
from remnic_ci.review.enforcement.index.selectors import SelectorGroup
from remnic_ci.review.enforcement.index.uses import CodeIndex


def what_is_unseen(index: CodeIndex, importers: SelectorGroup) -> list[str]:
    return index.side.cache.call(_what_is_unseen, index, importers)


def _what_is_unseen(index: CodeIndex, importers: SelectorGroup) -> list[str]:
    return [*_unseen_source(index, importers), *_unseen_manifests(index, importers)]


def _unseen_source(index: CodeIndex, importers: SelectorGroup) -> Iterator[str]:
    files = importers.files
    if not index.reads_imports:
        if files:
            yield "imports, since `imports.enabled` is false"
        return
    code = index.code
    languages = Counter(language_of(path) or "" for path in files if not index.is_read(path))
    for language, count in sorted(languages.items()):
        yield plural(count, f"{language} file")
    if unresolved := code.unresolved_in(files):
        first = f"{unresolved[0].path}:{unresolved[0].line}"
        yield f"{plural(len(unresolved), 'unresolved import')} (the first at {quote(first)})"
    if skipped := [path for path in files if code.why_skipped(path)]:
        yield some_of(skipped)


def _unseen_manifests(index: CodeIndex, importers: SelectorGroup) -> Iterator[str]:
    packages = importers.packages
    if not index.reads_manifests:
        if packages:
            yield "manifests, since `card.enabled` is false"
        return
    manifests = {package.manifest for package in packages if package.unread_reason}
    for problem in index.code.card.problems:
        if importers.member_of(problem.path):
            manifests.add(problem.path)
    if manifests:
        yield f"some dependencies of {some_of(sorted(manifests))}"
