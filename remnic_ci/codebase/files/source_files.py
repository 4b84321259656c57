"""Which files are a repository's own source, and of which package. No file is read."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from typing import NamedTuple

from remnic_ci.codebase.catalogue import LANGUAGE_OF_ECOSYSTEM, LANGUAGES
from remnic_ci.codebase.files.languages import LANGUAGE_OF_EXTENSION
from remnic_ci.codebase.files.scan import OUTPUT_FOLDERS
from remnic_ci.core.paths import ancestors, child, in_side_folder, name_of, parent, relative_to
from remnic_ci.core.patterns import lazy_pattern

# Languages whose files import each other go by one name.
_FAMILIES = {relative: name for name, each in LANGUAGES.items() for relative in each.relatives}
_FAMILIES |= {"C++": "C", "Objective-C": "C", "Objective-C++": "C", "Cuda": "C"}
# Markup, styles and the scripts around a build make no modules.
_WITHOUT_MODULES = {
    *("ASP.NET", "CSS", "EJS", "Haml", "Handlebars", "HTML", "HTML+EEX", "HTML+ERB", "Jinja"),
    *("Less", "Pug", "Sass", "SCSS", "Stylus", "Twig", "Gherkin", "Jupyter Notebook"),
    *("Awk", "Batchfile", "CMake", "Dockerfile", "Makefile", "Nix", "PowerShell", "Shell"),
    "Starlark",
}
_LANGUAGE_OF_EXTENSION = {
    extension: _FAMILIES.get(language, language)
    for extension, language in LANGUAGE_OF_EXTENSION.items()
    if language not in _WITHOUT_MODULES and extension not in ("kts", "sbt", "gemspec")
}
# Tests and tools' scripts in any language, and in those that have no folder in `ecosystems/`.
_NOT_SHIPPED = r"""
      _test\.go$    # Go compiles any other file of a folder.
    | (?: _(?:test|unittest) | \.(?:tests?|spec|cy|e2e|bench|stories) ) \.(?!go$)\w+$
    | (?:^|/) test_[^/]*\.(?:c|cc|cpp|rb)$ | _spec\.rb$
    | (?:^|/) \.[^/]*$ | ^(?: build\.zig | mix\.exs | Package\.swift )$
"""
_TEST_FOLDER = lazy_pattern(
    r"""(?:^|/) (?:
      [Tt]ests? | __tests?__ | __mocks__ | __fixtures__ | testdata | e2e | test-support
    | [^/]*[-.][Tt]ests | (?:smoke|integration|system|regression|android)-test
    ) (?:/|$)""",
    re.VERBOSE,
)
# src/main, src/commonMain: all that is below is shipped, whatever its name.
_MAIN_SOURCE_SET = lazy_pattern(r"(?:^|/)src/(?:main|\w+Main)(?:/|$)")
_DOCS = frozenset({"doc", "docs"})
_MORE_SIDE_FOLDERS = _DOCS | {"bench", "benches", "spec", "cypress", "buildSrc"}


class PackageRoot(NamedTuple):
    """As much of a package as decides which files are its source."""

    folder: str
    name: str = ""
    ecosystem: str = ""
    auxiliary: bool = False

    def is_of(self, language: str) -> bool:
        return LANGUAGE_OF_ECOSYSTEM.get(self.ecosystem) == language

    def gives_name_to(self, folder_name: str) -> bool:
        """`my_shop` is named for `My-Shop`, `@acme/my-shop` and `com.acme:my-shop`."""
        short_name = name_of(self.name).rpartition(":")[2]
        return _plain(folder_name) in (_plain(short_name), _plain(name_of(self.folder)))


class SourceFolder(NamedTuple):
    """The source files of one language that lie directly in one folder."""

    path: str
    language: str
    package: PackageRoot
    names: list[str]

    def paths(self) -> list[str]:
        if not self.path:
            return self.names
        return [f"{self.path}/{name}" for name in self.names]


def language_of(path: str) -> str | None:
    """TypeScript, Vue, Svelte and Astro count as JavaScript, and Kotlin as Java."""
    return _LANGUAGE_OF_EXTENSION.get(path.rpartition(".")[2])


def source_folders(
    folders: Mapping[str, Collection[str]], packages: Collection[PackageRoot]
) -> list[SourceFolder]:
    """Leaves out tests, auxiliary packages, side folders, build output and tools' scripts."""
    owners = Owners([*packages, *_unread_projects(folders, packages)])
    found = []
    for folder, names in folders.items():
        is_for_tests = owners.is_for_tests(folder)
        if is_for_tests and not owners.compile_all:
            continue
        for language, candidates in _by_language(names).items():
            package = owners.of(folder, language)
            if language in owners.compile_all and package.is_of(language):
                holds_source = not package.auxiliary
            else:
                holds_source = not is_for_tests and _holds_source(
                    folder, language, package, folders
                )
            if holds_source:
                kept = _source_names(relative_to(folder, package.folder), language, candidates)
                if kept:
                    found.append(SourceFolder(folder, language, package, kept))
    return found


def _unread_projects(
    folders: Mapping[str, Collection[str]], packages: Collection[PackageRoot]
) -> list[PackageRoot]:
    """A C# project among tests or samples is not read, but no project above it has its files."""
    read = {package.folder for package in packages if package.ecosystem == "dotnet"}
    return [
        PackageRoot(folder, name, "dotnet", auxiliary=True)
        for folder in (folders.keys() - read if read else ())
        for name in folders[folder]
        if name.endswith(".csproj")
    ]


class Owners:
    """The package that a folder belongs to."""

    def __init__(self, packages: Collection[PackageRoot]) -> None:
        self._in_folder: dict[str, list[PackageRoot]] = {}
        for package in sorted(packages, key=lambda package: package.auxiliary):
            # A nameless package.json amid the source only sets options for its folder.
            is_marker = package.auxiliary and not package.name and "/src/" in f"/{package.folder}"
            if not is_marker:
                self._in_folder.setdefault(package.folder, []).append(package)
        self._above_main_packages = {
            folder
            for package in packages
            if not package.auxiliary
            for folder in (package.folder, *ancestors(package.folder))
        }
        self.compile_all = {
            name
            for name, language in LANGUAGES.items()
            if language.compiles_whole_package and any(each.is_of(name) for each in packages)
        }
        self._last_test_folder = "/"
        self._enclosing: dict[str, list[PackageRoot]] = {"": self._in_folder.get("", [])}

    def of(self, folder: str, language: str) -> PackageRoot:
        """The nearest package of that language, else the nearest of any, else the repository."""
        enclosing = self._around(folder)
        for package in enclosing:
            if package.is_of(language):
                return package
        if enclosing:
            return enclosing[0]
        return PackageRoot("")

    def is_for_tests(self, folder: str) -> bool:
        """A package may itself be named `test`, so only the path inside it is looked at."""
        # Thousands of fixtures follow one test folder, and need no closer look.
        if folder.startswith(self._last_test_folder):
            return True
        first = _TEST_FOLDER.search(folder)
        if not first:
            return False
        test_folder = folder[: first.end()].rstrip("/")
        if test_folder not in self._above_main_packages and not _MAIN_SOURCE_SET.search(
            test_folder
        ):
            self._last_test_folder = f"{test_folder}/"
            return True
        inside = folder
        for package in self._around(folder):
            if not package.auxiliary:
                inside = relative_to(folder, package.folder)
                break
        above_shipped_code = _MAIN_SOURCE_SET.split(inside, maxsplit=1)[0]
        if "/java/" in folder or "/kotlin/" in folder:
            inside = above_shipped_code
        return bool(_TEST_FOLDER.search(inside))

    def _around(self, folder: str) -> list[PackageRoot]:
        """The packages that hold a folder, nearest first."""
        unknown = []
        while folder not in self._enclosing:
            unknown.append(folder)
            folder = parent(folder)
        found = self._enclosing[folder]
        for below in reversed(unknown):
            if below in self._in_folder:
                found = self._in_folder[below] + found
            self._enclosing[below] = found
        return found


def _by_language(names: Iterable[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for name in names:
        stem, _, extension = name.rpartition(".")
        if stem and extension in _LANGUAGE_OF_EXTENSION:
            found.setdefault(_LANGUAGE_OF_EXTENSION[extension], []).append(name)
    return found


def is_side_folder(folder: str, package: PackageRoot) -> bool:
    """Whether it is in the package's examples, documentation or the like."""
    top = relative_to(folder, package.folder).partition("/")[0]
    is_named_so = top in _MORE_SIDE_FOLDERS or in_side_folder(top)
    return folder.partition("/")[0] in _DOCS or (is_named_so and not package.gives_name_to(top))


def _holds_source(
    folder: str, language: str, package: PackageRoot, folders: Mapping[str, Collection[str]]
) -> bool:
    if package.auxiliary or is_side_folder(folder, package):
        return False
    top = relative_to(folder, package.folder).partition("/")[0]
    if top.startswith("."):
        return package.gives_name_to(top)
    # Go compiles to binaries, so no Go file is output.
    if top in OUTPUT_FOLDERS and language != "Go":
        top_folder = f"{package.folder}/{top}".lstrip("/")
        return "__init__.py" in folders.get(top_folder, ())
    return True


def _source_names(folder_in_package: str, language: str, names: list[str]) -> list[str]:
    left_out = not_shipped(language).search
    return sorted(name for name in names if not left_out(child(folder_in_package, name)))


@cache
def not_shipped(language: str) -> re.Pattern[str]:
    if language in LANGUAGES and LANGUAGES[language].not_shipped:
        return re.compile(f"{_NOT_SHIPPED}|{LANGUAGES[language].not_shipped}", re.VERBOSE)
    return re.compile(_NOT_SHIPPED, re.VERBOSE)


def _plain(name: str) -> str:
    return name.lower().replace("-", "_").replace(".", "_")
