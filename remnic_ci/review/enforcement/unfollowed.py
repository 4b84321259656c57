"""Uses of code that no scanner follows, though a pattern can find them, held against a rule."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from textwrap import dedent
from typing import Any

from remnic_ci.codebase.files.source_files import language_of
from remnic_ci.codebase.imports.codebase import configured_language
from remnic_ci.codebase.imports.languages import READ, reader_of
from remnic_ci.codebase.imports.libraries import is_standard
from remnic_ci.codebase.imports.model import Import, Statement
from remnic_ci.codebase.imports.scanning import Lines
from remnic_ci.codebase.model import FileLine
from remnic_ci.core.errors import Unreadable
from remnic_ci.core.paths import ancestors, child, is_vendored, join, name_of, parent
from remnic_ci.review.enforcement.forms.import_checker import ImportChecker
from remnic_ci.review.enforcement.index.uses import CodeIndex, End, Library, Use

# A pattern's group names the kind of mention: an importable `name`, the `start` of a computed one,
# a `file` beside this one, an `attribute` that may be a submodule, a library that is `shared`
# with the whole package, or an `unknown` that may be anything. `_other_readings` adds three kinds.
_PATTERNS = {
    "Python": r"""
        (?:import_module|__import__)\(\s*f?["'] (?P<start>\.+|[\w.]*\w(?=\.))
            \.?(?:[{%]|["']\s*[+"'])
        (?P<unknown>(?<!def[ ])\b(?:import_module|__import__)\(
            (?!\s*(?:name\s*=\s*)?\w?["'][\w.]+["'])\s*\S[^\n,)]*\)?)
        (?P<unknown>\bimport_module[ ]as[ ]\w+ | \b__import__\(.{0,99}\bfromlist)
        \bf["'] [^"'\n]{0,200} (?:import_module|__import__)\(["'] (?P<name>[\w.]+) ["'][^"'\n]*["']?
        ^\#.{0,40}coding[:=][ ]* (?P<unknown>(?i:utf.?7|\w*unicode.escape))
        (?<![\w.]) (?P<attribute>\w+(?:\.(?!import_module)\w+){1,20})
    """,
    "JavaScript": r"""
        \b(?:import|require)\(\s*[`"'] (?P<start>[^`"'$\n]+)/ [^`"'$/\n]* (?:\$\{|["']\s*\+)
        \b(?:import\.meta\.glob|require\.context)(?:<[\w\s]*>)?\([\s\[]*["'] (?P<start>[^*{"'\n]+)/
        (?P<unknown>(?<![\w$.])(?:import|require)\(\s*(?:/\*[^*]*\*/\s*)?
            (?:`\$|[\w$]+\b(?!\??:|\)\s*\{))[^\n,)]*\)?)
        (?:Worker\(\s*new[ ]URL\( | ///[ ]<reference[ ]path= | \{\#await[ ]import\(
            | createRequire\([\w.]*\)\() ["'] (?P<name>[^"'\n]+)["']
        \b(?:from|import)[ (]+["']https://[\w.]+/(?:npm/)? (?P<name>@?[^@"'?\n]+) [^"'\n]*["']?
    """,
    "Rust": r"""
        (?:\#\[path\s*=|\binclude!\()\s*" (?P<file>[^"\n]+\.rs)"
        (?P<unknown>\binclude!\("[^"\n]+"\))
    """,
    "PHP": r"""
        \b(?:require|include)(?:_once)?[ (]+__DIR__\s*\.\s*["']/ (?P<file>[^"'\n]+)["']
        (?:@use\(["']|\{\{\s*)\\? (?P<name>\w+(?:\\\w+)+) ["']?
    """,
    "C#": r"""
        ^@using[ ]+(?:static[ ]+)? (?P<name>[\w.]+)
        (?:^global[ ]using[ ]+|<Using[ ]+Include=") (?P<shared>[\w.]+) [;"]
    """,
    "Go": r"(?<!\S)(?P<old>\S+)(?:[ ]v\S+)?[ ]=>[ ](?!(?P=old)[ ]) (?P<shared>\S+)[ ]v",
    "Java": r"(?P<unknown>(?://.{0,200})?\\u+000[aA]\s*import\b | \bimport[ ][\w.]*\\u\w+)",
}
# Each closing mark is optional, so that nothing is ever scanned twice.
_STRINGS = r""" "(?:\\.|[^"\\\n])*"? | '(?:\\.|[^'\\\n])*'? """
_NOT_PYTHON = rf"""\#.* | \"\"\"[\s\S]*?(?:\"\"\"|\Z) | '''[\s\S]*?(?:'''|\Z) | {_STRINGS}"""
_NOT_CODE = rf"//.* | /\*[\s\S]*?(?:\*/|\Z) | `[^`]*`? | {_STRINGS}"
_SEARCH_PATH = re.compile(r"(?m)^[ \t]*sys\.path\b")
_PLAIN_IMPORT = re.compile(r"(?m)^[ \t]*import +(\w+)\b[\w.]*(?![\w.]| +as\b)")
# Files that are never read as source, though they import like a language that is.
_RELATIVES = {
    "JavaScript": (".mdx", ".es6", ".coffee"),
    "Python": (".pyx",),
    "Java": (".kts", ".groovy", ".scala"),
    "C#": (".razor", ".cshtml", ".csx"),
    "PHP": (".inc", ".phtml", ".blade.php"),
}


def mentions_by(index: CodeIndex, path: str) -> Iterator[tuple[str, Statement]]:
    language = _spoken_in(path)
    if _is_vendored_amid_source(index, path):
        yield from _imports_in(index.text_of(path), language)
    if language not in READ or not index.side.scan.holds(path):
        return
    text = index.code.without_tests(path, index.text_of(path))
    lines, imported = Lines(text), set(_PLAIN_IMPORT.findall(text))
    for found in _pattern(language).finditer(text):
        if found.lastgroup:
            kind, name = found.lastgroup.rstrip("0123456789"), found[found.lastgroup]
            if kind != "attribute" or name.partition(".")[0] in imported:
                yield kind, Statement(lines.at(found.start()), name)
    if _relative_of(path):
        yield from _imports_in(text, language)
    else:
        yield from _other_readings(index, path, text)


def _imports_in(text: str, language: str) -> Iterator[tuple[str, Statement]]:
    with suppress(Unreadable):
        statements = reader_of(language).scan(text, "").statements
        yield from (("name", each) for each in statements if not each.inline)


def _other_readings(index: CodeIndex, path: str, text: str) -> Iterator[tuple[str, Statement]]:
    """Names that the scanner read, and that may mean more than it made of them."""
    language = language_of(path)
    changes_search_path = language == "Python" and _SEARCH_PATH.search(text)
    for found in index.code.every_import_of([path]):
        mention = Statement(found.line, found.name, found.type_only)
        if changes_search_path and found.external and not is_standard(found.name, "Python"):
            yield "any_root", mention
        elif language == "JavaScript" and not found.is_resolved:
            yield "any_case", mention
    # A namespace's members need no import, so to declare another folder's is to import them all.
    namespace = index.code.namespace_in(path) if language in ("Java", "PHP") else ""
    if namespace and name_of(parent(path)) != namespace.rpartition(".")[2]:
        yield "namespace", Statement(1, namespace)


def may_break(checker: ImportChecker[Any], path: str, kind: str, mention: Statement) -> bool:
    """Not if the file imports the same name plainly, since that import is judged."""
    index, place = checker.index, FileLine(path, mention.line)
    seen = (use for use in index.uses_by(path) if checker.forbidden_member(path, use.target))
    is_said = (mention.name.startswith(use.written) for use in seen)
    is_limited = checker.is_under_the_rule(path) and checker.limits(path)
    if kind == "shared":
        library, packages = Library(mention.name, _spoken_in(path)), index.packages_holding(path)
        near = (file for file in checker.files() if index.packages_holding(file) == packages)
        is_forbidden = any(checker.forbidden_member(file, library) for file in near)
        return is_forbidden and not index.kinds.of(path) and not (is_limited and any(is_said))
    uses = (Use(path, to, "", place, mention.type_only) for to in _ends(index, path, kind, mention))
    if not (is_limited and (kind == "unknown" or any(map(checker.forbids, uses)))):
        return False
    if _is_vendored_amid_source(index, path):
        return path not in index.code.also_shipped
    if "." not in name_of(path):
        unresolved = index.code.unresolved_in(index.code.files)
        return any(join(parent(found.path), found.name) == path for found in unresolved)
    if _relative_of(path):
        return not index.kinds.of(child(parent(path), "x"))
    return (path in checker.importers.files or path in index.code.also_shipped) and not any(is_said)


def _ends(index: CodeIndex, path: str, kind: str, mention: Statement) -> Iterator[End]:
    name, language = mention.name, _spoken_in(path)
    ends: list[End | None] = [join(parent(path), name)]
    if kind == "any_case":
        ends = [place for place in index.files_by_place if place.lower() == str(ends[0]).lower()]
    elif kind == "any_root":
        ending = "/" + name.replace(".", "/")
        ends = [place for place in index.files_by_place if place.endswith(ending)]
    elif kind == "namespace":
        ends = [*_homes_of(index, path, name.replace(".", "/"))]
    elif kind != "file" and not (kind == "start" and name.split("/")[0] in (".", "..")):
        found = index.code.resolver(language).destinations(path, mention)
        ends = [index.target_of(Import(path, 1, name, *to, False), language) for to in found]
    for end in filter(None, ends):
        yield end
        if kind == "start" and isinstance(end, str):
            yield from index.files_by_place.get(re.sub(r"/(?:__init__|index)\.\w+$", "", end), ())


def _homes_of(index: CodeIndex, path: str, namespace: str) -> Iterator[str]:
    """The folders of the file's own package that have the namespace, and are named for it."""
    for folder in index.files_directly_in:
        is_home = name_of(folder) == name_of(namespace) and (
            index.namespaces.name_for(folder) == namespace
        )
        if is_home and index.packages_holding(folder) == index.packages_holding(path):
            yield folder


def _is_vendored_amid_source(index: CodeIndex, path: str) -> bool:
    """And of a kind that no import makes source. What is installed lies beside a manifest."""
    language = language_of(path)
    is_out_of_reach = language in ("C#", "PHP") or (language in READ and "node_modules/" in path)
    if not (is_out_of_reach and is_vendored(parent(path))) or index.side.scan.excludes(path):
        return False
    home = next(folder for folder in ancestors(path) if not is_vendored(folder))
    if not home or any(package.folder == home for package in index.packages_holding(home)):
        return False
    return language in map(language_of, index.files_directly_in.get(home, ()))


def _relative_of(path: str) -> str | None:
    if "." not in name_of(path):
        return "JavaScript"  # Node runs such a file, if another imports it.
    found = (language for language, endings in _RELATIVES.items() if path.endswith(endings))
    return None if path.endswith(".gradle.kts") else next(found, None)


def _spoken_in(path: str) -> str:
    return _relative_of(path) or language_of(path) or configured_language(path) or ""


@cache
def _pattern(language: str) -> re.Pattern[str]:
    """A choice for each unindented line. Comments and strings match only to be passed over."""
    lines = re.split(r"\n(?! )", dedent(_PATTERNS[language]).strip())
    choices = [re.sub(r"(\(\?P[<=]\w+)", rf"\g<1>{n}", line) for n, line in enumerate(lines)]
    skipped = _NOT_PYTHON if language == "Python" else _NOT_CODE
    return re.compile("|".join((*choices, skipped)), re.VERBOSE | re.MULTILINE)
