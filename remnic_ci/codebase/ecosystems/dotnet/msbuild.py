"""An MSBuild project with the files that it imports, as far as its conditions can be decided.

See https://learn.microsoft.com/visualstudio/msbuild/build-process-overview
"""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from remnic_ci.codebase.manifests.markup import XmlFile, parse_xml, text_at
from remnic_ci.codebase.manifests.scripts import script_path
from remnic_ci.codebase.manifests.sources import Sources
from remnic_ci.codebase.manifests.unknowns import all_of, any_of, negated
from remnic_ci.codebase.model import FileLine
from remnic_ci.core.paths import ancestors, child, name_of, parent

_ITEM_TAGS = (
    "PackageReference",
    "GlobalPackageReference",
    "ProjectReference",
    "FrameworkReference",
)
_PROPERTY = re.compile(r"\$\((\w+)\)")
# '$(IsTestProject)' == 'true'
_COMPARISON = re.compile(r"'?(?P<left>[^'=!]*)'?\s*(?P<operator>[=!]=)\s*'?(?P<right>[^']*)'?")
# $(MSBuildProjectName.EndsWith('Tests'))
_STRING_TEST = re.compile(
    r"""\$\((?P<name>\w+)\.(?P<method>StartsWith|EndsWith|Contains)\(['"`](?P<text>[^'"`]*)['"`]\)\)"""
)
# $([MSBuild]::GetPathOfFileAbove('Directory.Build.props', '$(MSBuildThisFileDirectory)../'))
_FILE_ABOVE = re.compile(r"FileAbove\(.*?(?P<name>[\w.-]{1,100}\.(?:props|targets))")
_LONGEST_VALUE = 500
_MOST_IMPORTS = 50
_MOST_CONDITIONS = 10


class Item(NamedTuple):
    element: Element
    place: FileLine
    # Its own condition, and those of the elements around it.
    conditions: tuple[str, ...]

    def metadata(self, name: str) -> str:
        return (self.element.get(name) or text_at(self.element, name)).lower()


class Evaluation:
    """Property names are lower-case here: to MSBuild their case does not matter."""

    def __init__(self, sources: Sources, path: str) -> None:
        self._sources = sources
        self.path = path
        self.name = name_of(path).rpartition(".")[0]
        self.files: list[str] = []
        self.items: list[Item] = []
        self.sdks: list[str] = []
        self.properties = {
            "msbuildprojectname": self.name,
            "msbuildprojectfile": name_of(path),
            "msbuildprojectextension": name_of(path).removeprefix(self.name),
            # Here a path that starts with a slash starts at the repository's root.
            "msbuildprojectdirectory": f"/{parent(path)}",
        }
        self._load(self._nearest_file(path, "Directory.Build.props"))
        self._load(self._nearest_file(path, "Directory.Packages.props"))
        self._load(path)
        self._load(self._nearest_file(path, "Directory.Build.targets"))

    def expand(self, text: str, written_in: str) -> str:
        """Put in the properties that are known. The others stay as `$(Name)`."""
        self.properties["msbuildthisfiledirectory"] = f"/{parent(written_in)}/"
        return _PROPERTY.sub(self._value_of, text[:_LONGEST_VALUE])[:_LONGEST_VALUE]

    def setting(self, name: str) -> str:
        """A property whose value is a keyword, in lower case."""
        return self.properties.get(name, "").lower()

    def holds(self, conditions: tuple[str, ...]) -> bool | None:
        """None where only a real build could tell."""
        return all_of([self._condition_holds(condition) for condition in conditions])

    def _nearest_file(self, path: str, name: str) -> str:
        candidates = (child(folder, name) for folder in ancestors(path))
        return next(filter(self._sources.exists, candidates), "")

    def _load(self, path: str) -> None:
        if not self._sources.exists(path) or path in self.files or len(self.files) > _MOST_IMPORTS:
            return
        self.files.append(path)
        file = self._sources.parse(path, parse_xml)
        if file is None:
            return
        self.sdks += file.root.get("Sdk", "").split(";")
        for element, conditions in _elements(file.root):
            self._take(element, conditions, path, file)

    def _take(
        self, element: Element, conditions: tuple[str, ...], path: str, file: XmlFile
    ) -> None:
        if element.tag in _ITEM_TAGS:
            # An item's condition is decided once all the properties are known.
            self.items.append(Item(element, FileLine(path, file.lines[element]), conditions))
        elif element.tag == "Sdk":
            self.sdks.append(element.get("Name", ""))
        elif element.tag == "PropertyGroup":
            for item in element:
                self._set(item, self.holds(_with_own(conditions, item)), path)
        elif element.tag == "Import" and self.holds(conditions) is not False:
            self.sdks.append(element.get("Sdk", ""))
            self._load(self._imported(element.get("Project", ""), path))

    def _set(self, element: Element, holds: bool | None, path: str) -> None:
        name = element.tag.lower()
        # In doubt, a project's own value is better than none. A shared file's may be for others.
        is_own = name_of(path) == self.properties["msbuildprojectfile"]
        if holds or (holds is None and is_own and name not in self.properties):
            self.properties[name] = self.expand(text_at(element), path)

    def _imported(self, written: str, path: str) -> str:
        if above := _FILE_ABOVE.search(written[:_LONGEST_VALUE]):
            return self._nearest_file(parent(path), above["name"])
        return script_path(parent(path), self.expand(written, path))

    def _value_of(self, reference: re.Match[str]) -> str:
        return self.properties.get(reference[1].lower(), reference[0])

    def _condition_holds(self, condition: str) -> bool | None:
        outcomes = []
        for alternative in re.split(r"(?i)\bor\b", condition[:_LONGEST_VALUE]):
            terms = re.split(r"(?i)\band\b", alternative)
            outcomes.append(all_of([self._term_holds(term.strip()) for term in terms]))
        return any_of(outcomes)

    def _term_holds(self, term: str) -> bool | None:
        filled_in = _STRING_TEST.sub(self._string_test, term.removeprefix("!"))
        outcome = _truth_of(_PROPERTY.sub(self._value_of, filled_in).lower())
        if term.startswith("!"):
            return negated(outcome)
        return outcome

    def _string_test(self, test: re.Match[str]) -> str:
        value = self.properties.get(test["name"].lower())
        if value is None:
            return test[0]
        if test["method"] == "StartsWith":
            return str(value.startswith(test["text"]))
        if test["method"] == "EndsWith":
            return str(value.endswith(test["text"]))
        return str(test["text"] in value)


def _truth_of(term: str) -> bool | None:
    """`true`, `false` or a comparison, in which the properties that are known are filled in."""
    if term.strip("'") in ("true", "false"):
        return term.strip("'") == "true"
    comparison = _COMPARISON.fullmatch(term)
    calls_a_function = "(" in _PROPERTY.sub("", term)
    if not comparison or calls_a_function:
        return None
    left, right = comparison["left"].strip(), comparison["right"].strip()
    # A switch that no file sets is empty. Anything else may come from the SDK or the user.
    if "$(" in right or ("$(" in left and right not in ("", "true")):
        return None
    left = _PROPERTY.sub("", left)
    if comparison["operator"] == "==":
        return left == right
    return left != right


def _elements(root: Element) -> Iterator[tuple[Element, tuple[str, ...]]]:
    """What a file declares, in order, each with the conditions that it stands under."""
    waiting: list[tuple[Element, tuple[str, ...]]] = [(each, ()) for each in reversed(root)]
    while waiting:
        element, outer = waiting.pop()
        inner = _with_own(outer, element)[-_MOST_CONDITIONS:]
        if element.tag in ("ItemGroup", "ImportGroup", "Choose", "When", "Otherwise"):
            waiting += [(item, inner) for item in reversed(element)]
        else:
            yield element, inner


def _with_own(conditions: tuple[str, ...], element: Element) -> tuple[str, ...]:
    if condition := element.get("Condition"):
        return (*conditions, condition)
    return conditions
