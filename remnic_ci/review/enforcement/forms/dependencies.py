"""Holding manifests and Compose files to `must use`."""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from remnic_ci.codebase.card.overview.images import image_of
from remnic_ci.codebase.catalogue import ECOSYSTEMS
from remnic_ci.codebase.ecosystems.npm.workspaces import MANAGERS
from remnic_ci.codebase.files.kinds import TEST, UNSHIPPED
from remnic_ci.codebase.manifests.naming import NamePattern
from remnic_ci.codebase.manifests.reading import read_side_manifests
from remnic_ci.codebase.manifests.versions import lower_bound, lowest_version, numbers_of, overrides
from remnic_ci.codebase.model import FileLine, HasPlace
from remnic_ci.core.paths import ancestors, child, is_within, name_of
from remnic_ci.core.text.phrases import quote
from remnic_ci.decisions.forms.dependencies import MustUse, Wanted
from remnic_ci.decisions.forms.form import AT_RUNTIME, INCLUDING_TESTS
from remnic_ci.decisions.forms.lists import Names
from remnic_ci.review.enforcement.checker import (
    LONGEST_NAME,
    Among,
    Checker,
    Problem,
    Violation,
    some_of,
)
from remnic_ci.review.enforcement.index.file_names import ANY_FOLDER, FileNames
from remnic_ci.review.enforcement.index.name_search import NameSearch
from remnic_ci.review.enforcement.index.selectors import selector_of
from remnic_ci.review.enforcement.index.uses import CodeIndex, Declared
from remnic_ci.review.enforcement.misnamed import unmatched_names

# The runtimes and images that go by two names.
_USUAL_NAMES = {
    "postgresql": "postgres",
    "mongodb": "mongo",
    "nodejs": "node",
    "node.js": "node",
    "golang": "go",
    "jdk": "java",
    ".net": "dotnet",
}
# The 16.2 of `postgres:16.2-alpine`, and the 17 of `pgvector:pg17`.
_VERSION_OF_A_TAG = re.compile(r"[^@]*:(?:v|pg)?(\d+(?:\.\d+)*)(?![\da-f/])[^/@]*(?:@.*)?")
_PACKAGE_MANAGER = re.compile(r'"packageManager"\s*:\s*"(\w+)(?:@(\d+(?:\.\d+)*))?')


class _Usage(NamedTuple):
    # Its file owns a violation, so that a new module is not blamed for what its parent states.
    place: HasPlace
    # The lowest that it allows. None if that cannot be known.
    version: str | None


class _Manifests:
    """Those that a rule's left side covers. Many rules may share them."""

    def __init__(self, index: CodeIndex, names: Names, exceptions: Names, tests: bool) -> None:
        self._index, self._tests = index, tests
        self._names = FileNames(index, names).names
        self._exceptions = FileNames(index, exceptions, ANY_FOLDER)
        self.packages = [package for package in index.packages if self.holds(package.manifest)]
        side = index.side
        looks_aside = tests or any(name.selector.named_kinds for name in self._names)
        for ecosystem, paths in side.scan.manifests.items():
            if looks_aside or ecosystem == "dotnet":
                others = set(filter(self.holds, paths)) - index.code.card.packages.keys()
                if others:
                    reading = (side.snapshot, side.scan, side.cache)
                    self.packages += read_side_manifests(ecosystem, others, *reading)
        self.dependencies = NameSearch(
            ((p, each) for p in self.packages for each in (*p.edges, *p.dependencies)),
            lambda pair: " ".join((pair[1].name, *pair[1].aliases)),
        )

    def holds(self, path: str) -> bool:
        for name in self._names:
            kinds = name.selector.named_kinds | {UNSHIPPED}
            # What .NET needs for development stands in its test projects.
            if self._tests or path.endswith("proj"):
                kinds |= {TEST}
            if name.covers(path) and self._index.kinds.of(path) <= kinds:
                return not self._exceptions.covers(path)
        return False


class DependencyChecker(Checker[MustUse]):
    def __init__(self, index: CodeIndex, form: MustUse) -> None:
        super().__init__(index, form)
        self._named = FileNames(index, form.subjects)
        tests = INCLUDING_TESTS in form.endings
        self._manifests = index.side.cache.call(
            _Manifests, index, form.subjects, form.exceptions, tests
        )
        self._usages = cache(self._find_usages)

    def files(self) -> list[str]:
        services = self.index.code.card.overview.services
        composed = sorted({path for service in services for path in service.files})
        manifests = [package.manifest for package in self._manifests.packages]
        return [*manifests, *filter(self._manifests.holds, composed)]

    def limits(self, path: str) -> bool:
        return any(is_within(file, path) for file in self.files())

    def find(self, among: Among) -> Iterator[Violation]:
        if not self.index.reads_manifests:
            return
        for wanted in self.form.wanted:
            yield from {each.owner: each for each in self._at_other_versions(wanted)}.values()
            if not (self._usages(wanted) or self._doubtful or self._is_misnamed):
                deed = f"No manifest or Compose file has {quote(wanted.name)}"
                place = FileLine(min(self.files(), key=len, default="."), 1)
                yield Violation(".", f"lacks {wanted.name}", place, deed, "Declare it", lacks=True)

    def problems(self, record: str = "") -> Iterator[Problem]:
        yield from unmatched_names(self.index, self._named.names, record)
        if not self.index.reads_manifests:
            yield Problem("`card.enabled` is false", "Switch it on, or drop the rule.", "unread")
            return
        for wanted in self.form.wanted:
            name, usages = quote(wanted.name), self._usages(wanted)
            unknown = [usage.place.path for usage in usages if usage.version is None]
            if wanted.limits and unknown and not any(self._at_other_versions(wanted)):
                problem = f"the version of {name} in {some_of(unknown)} cannot be known"
                hint = "State a lowest version there, or drop the version from the rule."
                yield Problem(problem, hint, f"version {wanted.name}")
            elif self._doubtful and not usages:
                problem = f"{name} is not among what could be read of {some_of(self._doubtful)}"
                yield Problem(problem, "Declare it plainly, or drop the rule.", "unread")

    def _at_other_versions(self, wanted: Wanted) -> Iterator[Violation]:
        for place, version in self._usages(wanted):
            if version and not all(limit.admits(numbers_of(version)) for limit in wanted.limits):
                owner, found = place.path, f"{wanted.name} {version}"
                deed = f"{quote(owner, LONGEST_NAME)} has {quote(found)}"
                target = f"version of {wanted.name}"
                yield Violation(owner, target, place, deed, "Change the version", found)

    def _find_usages(self, wanted: Wanted) -> list[_Usage]:
        """A client library is often named for its server, and has versions of its own."""
        name = _usual_name(wanted.name)
        stated = [*self._as_an_image(name), *self._as_a_runtime(name)]
        if stated := stated or [*self._as_a_package_manager(name)]:
            return stated
        implied = [p for p in self._manifests.packages if ECOSYSTEMS[p.ecosystem].runtime == name]
        declared = list(self._as_a_dependency(wanted))
        return declared or [_Usage(FileLine(package.manifest, 1), None) for package in implied]

    def _as_an_image(self, name: str) -> Iterator[_Usage]:
        for service in self.index.code.card.overview.services:
            for image in service.images:
                repository = image_of(image).repository
                if name in (repository, _usual_name(name_of(repository))):
                    place = self._line_with(sorted(service.files), image, f"{repository}:")
                    tag = _VERSION_OF_A_TAG.fullmatch(image)
                    if self._manifests.holds(place.path):
                        yield _Usage(place, tag[1] if tag else None)

    def _as_a_runtime(self, name: str) -> Iterator[_Usage]:
        for package in self._manifests.packages:
            for runtime in package.runtimes:
                if runtime.name.lower() == name:
                    files = [package.manifest, *sorted(package.other_files)]
                    version = lower_bound(runtime.version)
                    if version and name == "java":
                        version = version.removeprefix("1.")  # Java 8 is also 1.8.
                    spellings = (f"net{version}", runtime.version)  # .NET writes `net8.0`.
                    yield _Usage(self._line_with(files, *spellings), version)

    def _as_a_package_manager(self, name: str) -> Iterator[_Usage]:
        """The nearest `packageManager` or lock file says which one a package has."""
        for package in self._manifests.packages if name in MANAGERS.values() else ():
            for folder in ancestors(package.manifest):
                path, files = child(folder, "package.json"), self.index.side.snapshot.folders
                locked = {MANAGERS.get(file) for file in files.get(folder, ())} - {None}
                named = _PACKAGE_MANAGER.search(self.index.text_of(path))
                if named[1] == name if named else name in locked:
                    yield _Usage(self._line_with([path], f'"{name}'), named[2] if named else None)
                if named or locked:
                    break

    def _as_a_dependency(self, wanted: Wanted) -> Iterator[_Usage]:
        """By its own name, or else by that of its family: `Serilog`, `io.quarkus`."""
        exact, family = NamePattern(wanted.name), selector_of(self.index, wanted.name)
        scopes = ("runtime",) if AT_RUNTIME in self.form.endings else ("runtime", "dev")
        declared = [
            Declared(dependency, package.ecosystem)
            for package, dependency in self._manifests.dependencies.near(wanted.name)
            if dependency.scope in scopes
        ]
        # As people say them: Go's `github.com/gin-gonic/gin`, Maven's `spring-boot-starter-web`.
        name, snapshot = re.escape(wanted.name), self.index.side.snapshot
        short = re.compile(rf"(?i)\w[^/]*\.[^/]+/(?:.*/)?{name}(?:/v\d+)?|.+:{name}-.+")
        meant = (
            [each for each in declared if exact.matches_dependency(*each)]
            or [each for each in declared if family.member_of(each)]
            or [each for each in declared if short.fullmatch(each.dependency.name)]
        )
        for dependency, ecosystem in meant:
            # The 19 of `"react": "npm:preact@19"` is no version of React.
            real_names = dependency.aliases if ecosystem == "npm" else ()
            if not (wanted.limits and all(exact.matches(each, "npm") for each in real_names)):
                yield _Usage(dependency, None)
                continue
            stated = [each for each in dependency.repeats if each.scope in scopes] or [dependency]
            usages = [_Usage(each, lowest_version(snapshot, each)) for each in stated]
            usages += map(_Usage._make, overrides(snapshot, dependency))
            yield from [usage for usage in usages if usage.version] or usages

    def _line_with(self, paths: list[str], *texts: str) -> FileLine:
        """The readers keep no line for an image or a runtime."""
        for text in texts:
            whole = re.compile(rf"^[^#\n]*?(?<![\w./-]){re.escape(text)}(?![\d.])", re.MULTILINE)
            for path in paths:
                content = self.index.text_of(path)
                if found := whole.search(content):
                    return FileLine(path, content.count("\n", 0, found.start()) + 1)
        return FileLine(paths[0], 1)

    @property
    def _is_misnamed(self) -> bool:
        return not any(name.exists for name in self._named.names)

    @cached_property
    def _doubtful(self) -> list[str]:
        """The files there that were only partly read."""
        card = self.index.code.card
        paths = {each.path for each in card.problems} | {each.path for each in card.overview.unread}
        return sorted(filter(self._manifests.holds, paths))


def _usual_name(name: str) -> str:
    return _USUAL_NAMES.get(name.lower(), name.lower())
