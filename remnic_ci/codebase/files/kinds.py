"""What a file is for, in any language or none: for the rules that look past source."""

from collections.abc import Callable, Collection, Iterator
from functools import cache
from posixpath import splitext

from remnic_ci.codebase.catalogue import is_lock_file
from remnic_ci.codebase.files.modules import Cut
from remnic_ci.codebase.files.scan import Scan, is_manifest
from remnic_ci.codebase.files.source_files import (
    Owners,
    PackageRoot,
    is_side_folder,
    language_of,
    not_shipped,
)
from remnic_ci.core.paths import child, in_side_folder, matcher, name_of, parent, relative_to
from remnic_ci.core.patterns import lazy_pattern

# A file can be of several kinds. Source, and what lies beside it, is of none.
Kinds = frozenset[str]
TEST = "test"
# In a folder of examples, of documentation or of build output.
SIDE = "side"
# A tool's script, or a part of a package that the workspace leaves out.
UNSHIPPED = "unshipped"
DOCUMENT = "document"
LOCK_FILE = "lock file"

_NO_KIND: Kinds = frozenset()
# Unlike `build` and `env`, these hold nothing that a person wrote.
_BUILT = ("dist", "out", "target", "coverage")
_DOCUMENT = lazy_pattern(
    r"(?i)\.(?:mdx?|mdc|markdown|rst|adoc|asciidoc|org|tex|txt)$"
    r"|^(?:readme|licen[cs]e|copying|notice|authors|changelog|changes|news|todo)$"
)
# Among the files that are not shipped, these are tests, and the others tools.
_SIGN_OF_A_TEST = lazy_pattern(r"(?i)test|spec|\.(?:cy|e2e|bench|stories)\.|/(?:it|jmh)/")
_MORE_TEST_FOLDERS = lazy_pattern(r"^(?:specs?|cypress|fixtures)(?:/|$)|__snapshots__")
_GENERATED_FILE = lazy_pattern(r"\.(?:min\.\w+|(?:[cm]?js|css)\.map)$")
# Go's mark (https://github.com/golang/go/issues/13560), and what other generators write.
_MARK_OF_A_GENERATOR = lazy_pattern(
    r"""(?imx) ^ [^\w\n]* (?: @generated\b | auto-?generated\b
      | (?: code | (?:this[ ])? (?:file|code|class|module) (?:[ ](?:is|was|has[ ]been))? ) [ ]
        (?: auto-?|automatically[ ] )? generated\b
      | (?:automatically[ ])? generated [ ] (?:by|from|with|automatically)\b )
    | ^ [ \t]* [/*\#<;-] .{0,200}
      (?: \bgenerated\b .{0,200} \bdo[ ]not[ ](?:edit|modify)\b | (?-i:@generated\b) )
    """
)
_LINGUIST_MARK = lazy_pattern(r"(?m)^([^#\s]\S*)[ \t].*?([-!]?)\blinguist-generated(=false)?")
_HEAD_OF_A_FILE = 1000


class FileKinds:
    def __init__(self, scan: Scan, cut: Cut, packages: Collection[PackageRoot]) -> None:
        self._scan, self._cut = scan, cut
        self._owners = Owners(packages)
        self._of_folder = cache(self._find_kinds_of_folder)

    def of(self, path: str) -> Kinds:
        """The file need not exist."""
        if path in self._cut.source_paths and not is_manifest(path):
            return _NO_KIND
        folder, name = parent(path), name_of(path)
        kinds = self._of_folder(folder)
        if is_lock_file(name):
            return kinds | {LOCK_FILE}
        if _DOCUMENT.search(name) and not (is_manifest(name) or name_of(folder) == "requirements"):
            return kinds - {SIDE, UNSHIPPED} | {DOCUMENT}
        language = language_of(path)
        if not language and SIDE in kinds and self._top(folder) == "templates":
            return kinds - {SIDE}  # Those of a web application are shipped.
        inside = relative_to(path, self._owners.of(folder, language or "").folder)
        if not_shipped(language or "").search(inside):
            return kinds | {TEST if _SIGN_OF_A_TEST.search(inside) else UNSHIPPED}
        return kinds

    def named_by(self, path: str, is_folder: bool) -> Kinds:
        """The kinds that a rule names outright: tests, with `tests` or with `**/*.test.ts`."""
        sample = path.replace("*", "x").replace("?", "x")
        if is_folder or not splitext(sample)[1]:
            sample = child(sample, "x")
        kinds = self.of(sample)
        if in_side_folder(parent(sample)):
            kinds |= {SIDE}
        return kinds | {UNSHIPPED} if kinds else kinds

    def files_of(self, kinds: Kinds) -> Iterator[str]:
        """Those that are of no other kind."""
        shipped = {source.path for source in self._cut.sources}
        for folder, names in self._scan.folders.items():
            if TEST in kinds or folder in shipped or not self._owners.is_for_tests(folder):
                paths = (child(folder, name) for name in names)
                yield from (path for path in paths if self.of(path) <= kinds)

    def _find_kinds_of_folder(self, folder: str) -> Kinds:
        package = self._owners.of(folder, "")
        inside, top = relative_to(folder, package.folder), self._top(folder)
        is_test_project = package.auxiliary and package.ecosystem == "dotnet"
        is_test_folder = self._owners.is_for_tests(folder) or _MORE_TEST_FOLDERS.search(inside)
        if is_test_folder or is_test_project:
            return frozenset({TEST})
        is_side_package = package.auxiliary and in_side_folder(package.folder)
        if is_side_folder(folder, package) or is_side_package or top in _BUILT:
            return frozenset({SIDE})
        if package.auxiliary or top.startswith("."):
            return frozenset({UNSHIPPED})
        return _NO_KIND

    def _top(self, folder: str) -> str:
        """The first folder inside its package."""
        return relative_to(folder, self._owners.of(folder, "").folder).partition("/")[0]


def is_generated(path: str, content: bytes, gitattributes: str) -> bool:
    """`gitattributes` is the text of that file in the root."""
    if _GENERATED_FILE.search(path):
        return True
    for matches, is_set in _linguist_marks(gitattributes):
        if matches(path):
            return is_set
    head = content[:_HEAD_OF_A_FILE].decode("ascii", "ignore")
    return bool(_MARK_OF_A_GENERATOR.search(head))


@cache
def _linguist_marks(gitattributes: str) -> list[tuple[Callable[[str], bool], bool]]:
    """The last line wins: https://git-scm.com/docs/gitattributes"""
    return [
        (matcher([glob.lstrip("/") if "/" in glob else f"**/{glob}"]), not (minus or false))
        for glob, minus, false in reversed(_LINGUIST_MARK.findall(gitattributes))
    ]
