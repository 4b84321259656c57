"""The lowest version of a dependency that its manifest allows.

Nearly every manifest writes the version just after the name, so the text is read there.
"""

import re
from collections.abc import Iterator
from contextlib import suppress

from remnic_ci.codebase.model import Dependency, FileLine
from remnic_ci.core.errors import Unreadable
from remnic_ci.core.paths import ancestors, child
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.repo.snapshot import Snapshot

# By the end of a manifest's name: the files, in its folder or above, that hold versions for it.
CENTRAL_LISTS = {
    "package.json": ("pnpm-workspace.yaml", "package.json"),
    "Cargo.toml": ("Cargo.toml",),
    "pom.xml": ("pom.xml",),
    ".txt": ("constraints.txt",),
    "proj": ("Directory.Packages.props", "Directory.Build.props"),
    ".gradle": ("gradle/libs.versions.toml", "gradle.properties", "build.gradle"),
    ".gradle.kts": ("gradle/libs.versions.toml", "gradle.properties", "build.gradle.kts"),
}
_AFTER_THE_NAME = r"""
    (?: (?:\[[\w,\s-]*\])? ["']? [ \t]* (?:[:,@]|=(?!=))? [ \t]* ["']?
        (?P<plain> (?:\$|[(\[<>=!~^ ]{0,5}v?\d) [^"'\n;#]* )      # "react": "^19", django>=5
      | (?: [^\n<>{}]{0,80}? | [ \t]*=[ \t]*\{ [^\n{}]{0,200}?
          | \] (?:\n\w.*){0,6}? \s* )
        \b(?:version(?:override)?|from) (?P<alias>\.ref)? [ \t]* [=:(]? [ \t]* ["']
        (?P<keyed> [^"'\n]+ )                                     # Version="8.0.1"
      | (?: </\w+> | "\s*> ) (?: \s* <(?!version)\w+>[^<]*</\w+> ){0,4} \s*
        <version> (?P<element> [^<]+ ) )                          # <version>3.4.0</version>
"""
# Helm, Terraform and SwiftPM give it a key of its own, before the item ends.
_KEYED_IN_THE_ITEM = lazy_pattern(
    r"""(?s)(?:(?!\n\s*- |\n\S|[})]).){0,300}?\b(?:version|from|exact)\s*[:=]\s*["']?([^"'\n]+)"""
)
# It has a version of its own, which says nothing of its group's.
_PLAIN_DEPENDENCY = lazy_pattern(
    r"(?s)(?:\A|<dependency>)(?:(?!<type>pom|<parent>).){0,999}?</dependency>"
)
_VARIABLE = lazy_pattern(r"\$[{(]?([\w.-]+)")
# The 4.2 of `<5,>=4.2`, `^4.2`, `v4.2` and `[4.2,5)`.
_LOWER_BOUND = lazy_pattern(r"(?:^|[,|])[\s(\[]*(?:[>=~^]+\s*)?v?(\d+(?:\.\d+)*)")
# Those of npm, Yarn, pnpm and uv, and the right side of Go's `replace`.
_OVERRIDES = lazy_pattern(
    r"""(?mx) (?: "(?:overrides|resolutions)"\s*:\s*\{ | ^override-dependencies\s*=\s*\[ ) [^{}\]]*
    | ^overrides:.* (?:\n[ ].*)* | [ ]=>[ ].*"""
)
_MOST_DIGITS = 20


def lowest_version(snapshot: Snapshot, dependency: Dependency) -> str | None:
    """None where it cannot be known: `latest`, a git address, a variable that is set elsewhere."""
    texts = [text for _, text in _texts(snapshot, dependency.path)]
    if not texts:
        return None
    declaration = texts[0].split("\n", dependency.line - 1)[-1]
    if dependency.path.endswith("package.json"):
        # One line may hold several sections.
        section = '"devDependencies"' if dependency.scope == "dev" else '"dependencies"'
        start = max(0, declaration.partition("\n")[0].find(section))
        ranges = (_npm_range(dependency.name, declaration[at:], texts) for at in (start, 0))
        return lower_bound(next(filter(None, ranges), ""))
    if dependency.path.endswith(("Chart.yaml", ".tf", ".swift")):
        keyed = _KEYED_IN_THE_ITEM.match(declaration)
        return lower_bound(keyed[1]) if keyed else None
    group, _, artifact = dependency.name.rpartition(":")
    # A parent pom, a bill of materials or a plugin gives its version to a whole Maven group.
    for name in filter(None, (artifact, group)):
        for text in (declaration, *texts):
            searched = _PLAIN_DEPENDENCY.sub("", text) if name == group else text
            if written := _written_after(name, searched):
                return lower_bound(_resolved(written, texts))
    return None


def overrides(snapshot: Snapshot, dependency: Dependency) -> Iterator[tuple[FileLine, str | None]]:
    """Each with its lowest version. One that is only for another library's needs is left out."""
    key = rf"""[\s,{{\[]["']?(?:\*\*/)?({re.escape(dependency.name)})(?:["']?:|(?=[ >=~]))"""
    entry = re.compile(rf"""{key}[ "']*([^"'\n]*)""")
    for path, text in _texts(snapshot, dependency.path):
        for block in _OVERRIDES.finditer(text):
            for each in entry.finditer(text, *block.span()):
                yield FileLine(path, text.count("\n", 0, each.end(1)) + 1), lower_bound(each[2])


def lower_bound(requirement: str) -> str | None:
    """The 4.2 of `<5,>=4.2`, and the 18 of `^19 || ^18`."""
    bounds = _LOWER_BOUND.findall(requirement)
    return min(bounds, key=numbers_of, default=None)


def numbers_of(version: str) -> tuple[int, ...]:
    return tuple(int(part[:_MOST_DIGITS]) for part in version.split("."))


def _texts(snapshot: Snapshot, manifest: str) -> Iterator[tuple[str, str]]:
    """The manifest, then its central lists, nearest first."""
    lists = next((names for end, names in CENTRAL_LISTS.items() if manifest.endswith(end)), ())
    for path in (manifest, *(child(above, n) for above in ancestors(manifest) for n in lists)):
        if path in snapshot:
            with suppress(Unreadable):
                yield path, snapshot.text(path)


def _npm_range(name: str, declaration: str, texts: list[str]) -> str:
    """https://pnpm.io/catalogs; Bun keeps the same lists in the root's package.json."""
    found = re.search(rf'"{re.escape(name)}"\s*:\s*"(?:npm:.[^@"]*@)?([^"]*)', declaration)
    if not found or not found[1].startswith("catalog:"):
        return found[1] if found else ""
    catalog = found[1].removeprefix("catalog:").replace("default", "") or "catalog"
    heading = rf"""(?<![\w/-]){re.escape(catalog)}["']?:\s*(?:$|\{{|\#)"""
    lists = (re.split(heading, text, maxsplit=1, flags=re.MULTILINE)[1:] for text in texts)
    return next((_written_after(name, rest[0]) for rest in lists if rest), "")


def _written_after(name: str, text: str) -> str:
    spelling = "[-_.]".join(map(re.escape, re.split("[-_.]", name)))
    start = r"(?: (?<![\w./@-]) | (?<=dependencies\.) )"
    pattern = rf"{start} {spelling} (?![\w./-]) {_AFTER_THE_NAME}"
    found = re.search(pattern, text, re.IGNORECASE | re.VERBOSE)
    if not found:
        return ""
    if found["alias"]:
        return f"${found['keyed']}"
    return found["plain"] or found["keyed"] or found["element"]


def _resolved(written: str, texts: list[str]) -> str:
    variable = _VARIABLE.match(written)
    if not variable:
        return written
    definition = rf"""(?<![\w.-]){re.escape(variable[1])}(?:>|\s*=\s*["']?)(\d[^"'<\n]*)"""
    return next((found[1] for text in texts if (found := re.search(definition, text))), "")
