"""A library has two names: the one in a manifest, and the one that source files import."""

import re

from remnic_ci.codebase.catalogue import LANGUAGES
from remnic_ci.codebase.ecosystem import Language, Libraries

# A name split where its language splits it: `os.path` is ("os", "path").
Segments = tuple[str, ...]


def segments(name: str, language: str) -> Segments:
    libraries = _libraries(language)
    for scheme in libraries.schemes:
        name = name.removeprefix(scheme)
    if libraries.dash_is_underscore:
        name = name.replace("-", "_")
    return tuple(re.split(libraries.separator, name.lower()))


def import_names(manifest_name: str, language: str) -> set[Segments]:
    """What source files may call the library that a manifest calls this."""
    return {segments(name, language) for name in _libraries(language).import_names(manifest_name)}


def is_standard(name: str, language: str) -> bool:
    libraries = _libraries(language)
    root, *rest = segments(name, language)
    if libraries.unqualified_is_standard and not rest:
        return True
    starts = (root, "/".join([root, *rest[:1]]))
    return name.startswith(("node:", "bun:")) or any(map(libraries.standard.__contains__, starts))


def library_of(name: str, language: str) -> str:
    """`lodash` for `lodash/fp`, as far as a name alone can tell."""
    parts = segments(name, language)
    length = 1 + name.startswith("@")
    if "." in parts[0] or LANGUAGES[language].declares_namespaces:
        length = 3  # `github.com/acme/kit` or `com.acme.kit`
    return "/".join(parts[:length])


def _libraries(language: str) -> Libraries:
    return LANGUAGES.get(language, Language(language)).libraries
