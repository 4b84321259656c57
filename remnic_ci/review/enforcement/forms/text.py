"""Holding files to the rules about their text."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import TypeVar, cast

from remnic_ci.codebase.files.kinds import SIDE, TEST, UNSHIPPED
from remnic_ci.codebase.model import FileLine
from remnic_ci.core.grouping import grouped
from remnic_ci.core.paths import is_within
from remnic_ci.core.text.phrases import quote, shorten
from remnic_ci.decisions.forms.form import INCLUDING_TESTS
from remnic_ci.decisions.forms.lists import spelled
from remnic_ci.decisions.forms.text import BannedText, RequiredText, TextForm
from remnic_ci.review.enforcement.checker import (
    LONGEST_NAME,
    Among,
    Checker,
    Problem,
    Violation,
    some_of,
)
from remnic_ci.review.enforcement.index.contents import contents_of, text_of
from remnic_ci.review.enforcement.index.file_names import FileName, FileNames
from remnic_ci.review.enforcement.index.uses import CodeIndex
from remnic_ci.review.enforcement.misnamed import unmatched_names

# Of one file. Its further matches are one violation.
_MOST_LINES = 1000
OwnForm = TypeVar("OwnForm", bound=TextForm)


@dataclass(frozen=True)
class _Match(Violation):
    banned: str = ""
    times: int = 1
    # The lines around it, which tell a copy of a line from the original.
    context: tuple[str, ...] = ()


class _Scope:
    """The files that one name puts under a rule about text. Many rules may share it."""

    def __init__(self, index: CodeIndex, name: FileName, including_tests: bool) -> None:
        self._index, self._name = index, name
        self._kinds = name.selector.named_kinds | {UNSHIPPED}
        if including_tests:
            self._kinds |= {TEST}
        self.has_tests = TEST in self._kinds

    @cached_property
    def paths(self) -> list[str]:
        return list(self._name.among(self._index.files_of(self._kinds)))

    def covers(self, path: str) -> bool:
        return self._name.covers(path) and self._index.kinds.of(path) <= self._kinds

    def read(self, among: Among) -> dict[str, bytes]:
        return self._index.side.cache.call(self._read, among)

    def skips(self, path: str) -> bool:
        is_named = self._index.kinds.of(path) <= self._kinds and self._name.has(path)
        if not (is_named or path in self._index.code.also_shipped):
            return True
        return contents_of(self._index).is_generated(path) and not self._is_all_generated

    def _read(self, among: Among) -> dict[str, bytes]:
        """With the tests and the files of side folders that source may import."""
        index = self._index
        paths = self.paths if among is None else filter(self._name.has, sorted(among))
        aside = [
            path
            for path in sorted(index.maybe_shipped if index.reads_imports else ())
            if index.kinds.of(path) <= {SIDE, TEST} and self._name.covers(path)
        ]
        return contents_of(index).read([*filter(self.covers, paths), *aside])

    @cached_property
    def _is_all_generated(self) -> bool:
        """Then those are the files that it means."""
        contents = contents_of(self._index)
        return all(contents.is_generated(path) for path in self.paths if contents.read([path]))


class _TextChecker(Checker[OwnForm]):
    def __init__(self, index: CodeIndex, form: OwnForm) -> None:
        super().__init__(index, form)
        self._contents = contents_of(index)
        self._named = FileNames(index, form.subjects).names
        tests = INCLUDING_TESTS in form.endings
        self._scopes = [index.side.cache.call(_Scope, index, name, tests) for name in self._named]

    def files(self) -> list[str]:
        return sorted(self._covered(None))

    def limits(self, path: str) -> bool:
        if any(scope.covers(path) for scope in self._scopes):
            return True
        return any(is_within(file, path) for scope in self._scopes for file in scope.paths)

    def problems(self, record: str = "") -> Iterator[Problem]:
        unmatched = unmatched_names(self.index, self._named, record)
        yield from unmatched
        files = (path for scope in self._scopes for path in scope.paths)
        searched = filter(self._contents.may_be_searched, files)
        if not unmatched and all(map(self.exceptions.covers, searched)):
            problem = "it covers no file (tests, documents, decision logs and binaries are skipped)"
            hint = "Name a document or its extension, or end the rule with `including tests`."
            yield Problem(problem, hint, "unread")

    def unread(self, among: Among = None) -> list[str]:
        self.violations(among)
        paths = filter(self.limits, sorted(self._contents.unreadable))
        skipped = [path for path in paths if not self.exceptions.covers(path)]
        return [some_of(skipped)] if skipped else []

    def _covered(self, among: Among, clue: bytes = b"") -> dict[str, bool]:
        """The files under the rule that hold the clue, each with whether its own tests count."""
        found: dict[str, bool] = {}
        for scope in self._scopes:
            for path in [path for path, content in scope.read(among).items() if clue in content]:
                skipped = self.exceptions.covers(path) or scope.skips(path)
                if not skipped and self._is_under_the_rule(path, scope.has_tests):
                    found[path] = found.get(path) or scope.has_tests
        return found

    def _is_under_the_rule(self, path: str, tests: bool) -> bool:
        return bool(self._contents.narrowed([path], self.form, tests))


class BannedTextChecker(_TextChecker[BannedText]):
    def __init__(self, index: CodeIndex, form: BannedText) -> None:
        super().__init__(index, form)
        self._allowed = FileNames(index, form.allowed)

    def find(self, among: Among) -> Iterator[Violation]:
        for banned in dict.fromkeys(self.form.texts):
            for path, tests in sorted(self._covered(among, text_of(banned).clue).items()):
                yield from self._matches(path, banned, tests)

    def added(self, now: list[Violation], before: list[Violation]) -> list[Violation]:
        """A file may keep as many matches of a text as it had, on whatever lines."""
        old_by_text = _by_text(before)
        found: list[Violation] = []
        for banned, matches in _by_text(now).items():
            old = old_by_text.get(banned, [])
            if sum(each.times for each in matches) > sum(each.times for each in old):
                lines = {each.text for each in old}
                contexts = {each.context for each in old}
                found += (
                    [each for each in matches if each.text not in lines]
                    or [each for each in matches if each.context not in contexts]
                    or matches[-1:]
                )
        return found

    def limits(self, path: str) -> bool:
        is_free = self._allowed.covers(path) and not self.form.containing
        return not is_free and super().limits(path)

    def problems(self, record: str = "") -> Iterator[Problem]:
        yield from unmatched_names(self.index, self._allowed.names, record)
        yield from super().problems(record)

    def _is_under_the_rule(self, path: str, tests: bool) -> bool:
        holds_what_narrows = super()._is_under_the_rule(path, tests)
        if self._allowed.names:
            return not (holds_what_narrows and self._allowed.covers(path))
        return holds_what_narrows

    def _matches(self, path: str, banned: str, tests: bool) -> Iterator[Violation]:
        deed = f"{quote(path, LONGEST_NAME)} contains {quote(banned)}"
        seen: Counter[str] = Counter()
        found = list(self._contents.matches(path, banned, self.form, tests))
        if rest := found[_MOST_LINES:]:
            found[_MOST_LINES:] = [(rest[-1][0], sum(times for _, times in rest))]
        for number, times in found:
            lines = self._contents.lines(path, comments=True, tests=True)
            text = shorten(lines[number - 1], LONGEST_NAME)
            seen[text] += 1
            # A waiver is for one line, and neither for its copies nor for the file's next match.
            target, place = f"{banned}\n{text}\n{seen[text]}", FileLine(path, number)
            context = tuple(lines[max(number - 2, 0) : number + 1])
            yield _Match(path, target, place, deed, "Remove the text", text, banned, times, context)


class RequiredTextChecker(_TextChecker[RequiredText]):
    def find(self, among: Among) -> Iterator[Violation]:
        for path, tests in sorted(self._covered(among).items()):
            for texts in self.form.texts:
                if not self._contents.holds_any(path, texts, self.form, tests):
                    deed = f"{quote(path, LONGEST_NAME)} lacks {spelled(texts, 'or')}"
                    target = "\n".join(("lacks", *texts))
                    yield Violation(path, target, FileLine(path, 1), deed, "Add it", lacks=True)


def _by_text(violations: list[Violation]) -> dict[str, list[_Match]]:
    return grouped(cast("list[_Match]", violations), attrgetter("banned"))
