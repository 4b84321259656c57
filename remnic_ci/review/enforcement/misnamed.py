"""Telling a mistyped part of the repository from a library, and guessing what was meant."""

from remnic_ci.codebase.ecosystems.npm import JAVASCRIPT
from remnic_ci.codebase.imports.libraries import is_standard
from remnic_ci.core.errors import nearest
from remnic_ci.core.paths import ancestors, child, is_glob, name_of, parent, with_ancestors
from remnic_ci.review.enforcement.checker import Problem, matches_nothing
from remnic_ci.review.enforcement.index.file_names import FileName
from remnic_ci.review.enforcement.index.name_search import NameSearch
from remnic_ci.review.enforcement.index.selectors import Selector, SelectorGroup, selector_of
from remnic_ci.review.enforcement.index.uses import (
    CodeIndex,
    Library,
    separator_in,
    without_extension,
)

# Many unrelated Java packages start alike: `com.google`.
_SEGMENTS_OF_A_JAVA_ORGANISATION = 2
# In C# and PHP, projects declare namespaces of these for their own extensions.
_PLATFORMS = ("System", "Microsoft")
# No library is named so. Such an alias means another folder in each tsconfig.json.
_STARTS_OF_AN_ALIAS = ("@/", "~/", "#")


def should_be_local(importers: SelectorGroup, selector: Selector) -> bool:
    """For a name that matches nothing here: whether it is more like one of the repository's."""
    index, name = importers.index, selector.name
    if selector.is_path_only or name.startswith(_STARTS_OF_AN_ALIAS):
        return True
    looks_local = _local_start(index, name) or _lacks_its_folders(index, name)
    return bool(looks_local or _is_an_alias(importers, name)) and not _is_library(index, selector)


def nearest_name(index: CodeIndex, selector: Selector, record: str) -> str | None:
    """`record` is the path of the file that states the rule."""
    guess = (
        _in_the_records_package(index, selector, record)
        or _with_one_segment_corrected(index, selector)
        or _with_the_same_end(index, selector)
        or _with_the_first_segment_corrected(index, selector)
    )
    if guess == selector.name:
        return None
    return guess


def unmatched_names(index: CodeIndex, names: list[FileName], record: str) -> list[Problem]:
    """For a rule about text or files, whose names may stand for more than source."""
    problems = []
    for name in names:
        if not name.exists:
            selector = name.selector
            guess = nearest_name(index, selector, record) or corrected_path(index, selector.path)
            problems.append(matches_nothing(name.name, guess))
    return problems


def corrected_path(index: CodeIndex, path: str) -> str | None:
    """With the first of its segments that is not there put right, if another is much like it."""
    side, parts = index.side, path.split("/")
    for number, part in enumerate(parts):
        folder = "/".join(parts[:number])
        if is_glob(part):
            break
        if not side.has(child(folder, part)):
            below = {each for each in with_ancestors(side.scan.folders) if parent(each) == folder}
            beside = {*map(name_of, below), *side.scan.folders.get(folder, ())} - {""}
            guess = _nearest_in_any_case(part, beside)
            return guess and "/".join([*parts[:number], guess, *parts[number + 1 :]])
    return None


def _in_the_records_package(index: CodeIndex, selector: Selector, record: str) -> str | None:
    for package in index.packages_holding(record):
        name = f"{package.folder}/{selector.path}"
        if package.folder and selector_of(index, name).matches_something_here:
            return name
    return None


def _with_one_segment_corrected(index: CodeIndex, selector: Selector) -> str | None:
    start = _local_start(index, selector.name)
    if start is None:
        return None
    separator = separator_in(selector.name)
    wrong, _, rest = selector.name.removeprefix(start.name + separator).partition(separator)
    if guess := _nearest_in_any_case(wrong, _children(start) | _inner_namespaces(index, start)):
        return separator.join(filter(None, (start.name, guess, rest)))
    return None


def _with_the_same_end(index: CodeIndex, selector: Selector) -> str | None:
    """It may have moved, or lack the folders above it."""
    last = name_of(selector.path.rstrip("/*"))
    same_name = [place for place in index.files_by_place if place and name_of(place) == last]
    if not same_name:
        return None
    return min(same_name, key=len) + selector.path.rpartition(last)[2]


def _with_the_first_segment_corrected(index: CodeIndex, selector: Selector) -> str | None:
    first, slash, rest = selector.path.partition("/")
    top_level = {place for place in index.files_by_place if place and not parent(place)}
    if guess := _nearest_in_any_case(first, top_level | {p.label for p in index.packages}):
        return guess + slash + rest
    return None


def _local_start(index: CodeIndex, name: str) -> Selector | None:
    """The longest start of a name that is a part of the repository: `shop` of `shop.wbe`."""
    separator = separator_in(name)
    parts = name.split(separator)
    for count in range(len(parts) - 1, 0, -1):
        start = selector_of(index, separator.join(parts[:count]))
        if is_glob(start.name) or not start.name or not start.matches_something_here:
            continue
        if separator in ".\\" and _is_shared_with_libraries(index, parts[:count], start):
            return None
        return start
    return None


def _is_shared_with_libraries(index: CodeIndex, parts: list[str], start: Selector) -> bool:
    """`org` and `com.google` start many Java packages. `org.shop`, with its parts, is a project."""
    if not index.has_namespaces or "/".join(parts) not in index.namespaces.packages:
        return False
    if not parts[0].islower():
        return parts[0] in _PLATFORMS
    if len(parts) == _SEGMENTS_OF_A_JAVA_ORGANISATION:
        return len(_children(start)) < 2
    return len(parts) < _SEGMENTS_OF_A_JAVA_ORGANISATION


def _lacks_its_folders(index: CodeIndex, name: str) -> bool:
    """`web` for the module `src/web`, or `src/web` for a folder of one package."""
    first, slash, _ = name.partition("/")
    if slash and any(f"{p.folder}/{first}" in index.files_by_place for p in index.packages):
        return True
    return first in index.names_of_folder_modules


def _is_an_alias(importers: SelectorGroup, name: str) -> bool:
    """Whether the files that the rule limits import a part of the repository by that name."""
    index = importers.index
    return any(
        name.rstrip("/*") in index.side.cache.call(_local_spellings, index, importer)
        for importer in importers.selectors
    )


def _local_spellings(index: CodeIndex, importer: Selector) -> set[str]:
    """With `@app/web/page` come `@app/web` and `@app`."""
    scripts = [path for path in importer.files if index.code.files.get(path) == JAVASCRIPT]
    written = {use.written for use in index.uses_by(*scripts) if isinstance(use.target, str)}
    return written.union(*map(ancestors, written)) - {""}


def _is_library(index: CodeIndex, selector: Selector) -> bool:
    """As `net/http` is, even beside a folder named `net`."""
    if any(map(selector.member_of, index.declared_search.near(selector.name))):
        return True
    if any(is_standard(selector.name, language) for language in index.languages):
        return True
    imported = index.side.cache.call(_imported_libraries, index)
    return any(map(selector.member_of, imported.near(*selector.clues)))


def _imported_libraries(index: CodeIndex) -> NameSearch[Library]:
    targets = {use.target for use in index.uses_by(*index.code.files)}
    return NameSearch((each for each in targets if isinstance(each, Library)), index.spellings_of)


def _inner_namespaces(index: CodeIndex, start: Selector) -> set[str]:
    outer = start.name.replace(separator_in(start.name), "/")
    declared = index.namespaces.packages if index.has_namespaces else ()
    return {name_of(name) for name in declared if parent(name) == outer}


def _children(start: Selector) -> set[str]:
    """The names of the source files and folders directly below a name."""
    last_segment = start.name.rpartition(separator_in(start.name))[2]
    names = set()
    for path in start.files:
        _, found, below = f"/{without_extension(path)}".partition(f"/{last_segment}/")
        if found:
            names.add(below.partition("/")[0])
    return names


def _nearest_in_any_case(word: str, choices: set[str]) -> str | None:
    by_lower_case = {choice.lower(): choice for choice in sorted(choices)}
    reordered = [choice for choice in by_lower_case if sorted(choice) == sorted(word.lower())]
    # difflib finds no likeness between `bd` and `db`.
    guess = next(iter(reordered), None) or nearest(word, by_lower_case)
    return by_lower_case.get(guess or "")
