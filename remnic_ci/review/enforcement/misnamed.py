"""Telling a mistyped part of the repository from a library, and guessing what was meant."""

from remnic_ci.card.source_files import JVM
from remnic_ci.core.errors import nearest
from remnic_ci.core.paths import is_glob, name_of, parent
from remnic_ci.review.enforcement.ground import Ground, without_extension
from remnic_ci.review.enforcement.libraries import is_standard
from remnic_ci.review.enforcement.selectors import Selector, selector_of, separator_in

# Many unrelated Java packages start alike: `com.google`.
_SEGMENTS_OF_A_JAVA_ORGANISATION = 2


def should_be_local(ground: Ground, selector: Selector) -> bool:
    """For a name that matches nothing here: whether it starts like one of the repository's."""
    if selector.is_path_only:
        return True
    return _local_start(ground, selector.name) is not None and not _is_library(ground, selector)


def nearest_name(ground: Ground, selector: Selector) -> str | None:
    separator = separator_in(selector.name)
    start = _local_start(ground, selector.name)
    if start is not None:
        wrong, _, rest = selector.name.removeprefix(start.name + separator).partition(separator)
        if guess := _nearest_in_any_case(wrong, _children(start)):
            return separator.join(filter(None, (start.name, guess, rest)))
    # It may have moved, or lack the folders above it.
    last = name_of(selector.path)
    same_name = [place for place in ground.files_by_place if name_of(place) == last]
    if same_name:
        return min(same_name, key=len)
    first, slash, rest = selector.path.partition("/")
    top_level = {place for place in ground.files_by_place if place and not parent(place)}
    guess = _nearest_in_any_case(first, top_level | {p.label for p in ground.packages})
    return guess and guess + slash + rest


def _local_start(ground: Ground, name: str) -> Selector | None:
    """The longest start of a name that is a part of the repository: `shop` of `shop.wbe`."""
    separator = separator_in(name)
    parts = name.split(separator)
    for count in range(len(parts) - 1, 0, -1):
        start = selector_of(ground, separator.join(parts[:count]))
        if is_glob(start.name) or not start.name or not start.matches_something_here:
            continue
        in_java = separator == "." and any(ground.code.files.get(f) == JVM for f in start.files)
        if in_java and count <= _SEGMENTS_OF_A_JAVA_ORGANISATION:
            is_a_project = count > 1 and len(_children(start)) > 1
            if not is_a_project:
                return None
        return start
    return None


def _is_library(ground: Ground, selector: Selector) -> bool:
    """As `net/http` is, even beside a folder named `net`."""
    if any(map(selector.member_of, ground.declared)):
        return True
    return any(is_standard(selector.name, language) for language in set(ground.code.files.values()))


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
