"""buildSrc and included builds: the plugins, functions and constants that build files share."""

import re
from collections import ChainMap
from collections.abc import Iterator
from functools import cache
from itertools import islice

from remnic_ci.codebase.ecosystems.gradle.evaluation import evaluate
from remnic_ci.codebase.ecosystems.gradle.model import Build, Frame, Value
from remnic_ci.codebase.ecosystems.gradle.settings import BUILD_FILES, parse_properties
from remnic_ci.codebase.ecosystems.gradle.statements import GradleStatement, parse_script
from remnic_ci.codebase.ecosystems.gradle.values import text_of
from remnic_ci.codebase.manifests.sources import Sources
from remnic_ci.core.paths import child, is_within, name_of, parent

_SCRIPT_ENDINGS = (".gradle", ".gradle.kts")
_CLASS_ENDINGS = (".kt", ".groovy")
# The folder of a source file, as its project, its language and its package.
_SOURCE_FOLDER = re.compile(
    r"(?P<project>.*?)/src/main/(?:kotlin|groovy|java|resources)(?P<rest>/.*)?"
)
_HOLDER = re.compile(r"\b(?:object|class|interface) (?P<name>\w+)")
# const val guava = "…", or static final String guava = '…'
_CONSTANT = re.compile(r"(?:\w+ ){1,5}(?P<name>\w+)(?: ?: ?[\w<>]+)? ?=\s*(?P<value>.+)", re.DOTALL)
_REGISTRATION = re.compile(r"(?P<name>id|implementationClass)\b ?=? ?(?P<value>.+)")
_MOST_CLASS_FILES = 300
_JAVA_DEPENDENCIES = re.compile(r"getDependencies\(\)|DependencyHandler")
# "implementation", or JavaPlugin.IMPLEMENTATION_CONFIGURATION_NAME
_JAVA_RUNTIME_CONFIGURATION = re.compile(
    r"""
      "(?:api|implementation|compileOnly|runtimeOnly)"
    | \b(?:API|IMPLEMENTATION|COMPILE_ONLY|RUNTIME_ONLY)_CONFIGURATION_NAME
    | \bget(?:Api|Implementation|CompileOnly|RuntimeOnly)ConfigurationName
    """,
    re.VERBOSE,
)


class BuildLogic:
    def __init__(self, sources: Sources, build: Build, folders: list[str]) -> None:
        self._sources = sources
        self._frame = Frame(build, build.root, "", ChainMap())
        # A plugin's id, or its class's name -> the script or the class that it is written in.
        self.plugins: dict[str, str] = {}
        self.class_files: list[str] = []
        # By the name of the class. They are opened only if a project applies one of them.
        self._java_files: dict[str, str] = {}
        self.adds_dependencies = cache(self._adds_dependencies)
        projects = set()
        descriptors = []
        for path, project, package in self._source_files(folders):
            projects.add(project)
            if path.endswith(_SCRIPT_ENDINGS):
                plugin = name_of(path).removesuffix(".kts").removesuffix(".gradle")
                self.plugins[plugin] = self.plugins[f"{package}.{plugin}"] = path
            elif path.endswith(_CLASS_ENDINGS) and len(self.class_files) < _MOST_CLASS_FILES:
                self.class_files.append(path)
            elif path.endswith(".java"):
                self._java_files[name_of(path).removesuffix(".java")] = path
            elif name_of(parent(path)) == "gradle-plugins":
                descriptors.append(path)
        sources.prefetch([*self.class_files, *descriptors, *self.plugins.values()])

        self._file_of_class = dict(self._java_files)
        for path in self.class_files:
            for name, value in self._constants(self.statements(path), path, self._frame).items():
                build.root.variables.setdefault(name, value)
        for path in descriptors:
            properties = parse_properties(sources.text(path))
            plugin = name_of(path).removesuffix(".properties")
            self._register(plugin, properties.get("implementation-class", ""))
        for project in sorted(projects):
            if script := sources.first_file(project, BUILD_FILES):
                self._read_registrations(self.statements(script))
        self.plugins = self._file_of_class | self.plugins

    def _adds_dependencies(self, java_file: str) -> bool:
        """Whether a plugin in Java, or a class that it names, adds any for runtime."""
        # A blobless clone would otherwise fetch them one by one.
        self._sources.prefetch(islice(self._java_files.values(), _MOST_CLASS_FILES))
        files = [java_file]
        for path in files:  # The list grows as it is walked.
            code = self._sources.text(path)
            if _JAVA_DEPENDENCIES.search(code) and _JAVA_RUNTIME_CONFIGURATION.search(code):
                return True
            for name in sorted(self._java_files.keys() & re.findall(r"\b[A-Z]\w*", code)):
                if self._java_files[name] not in files and len(files) < _MOST_CLASS_FILES:
                    files.append(self._java_files[name])
        return False

    def statements(self, path: str) -> list[GradleStatement]:
        return self._sources.peek(path, parse_script) or []

    def _source_files(self, tops: list[str]) -> Iterator[tuple[str, str, str]]:
        """Each file's path, the folder of its project, and its package."""
        starts = tuple(f"{top}/" for top in tops)
        for folder in sorted(each for each in self._sources.folders if each.startswith(starts)):
            found = _SOURCE_FOLDER.fullmatch(folder)
            if not found or not any(is_within(found["project"], top) for top in tops):
                continue
            package = (found["rest"] or "").strip("/").replace("/", ".")
            for name in sorted(self._sources.files_in(folder)):
                yield child(folder, name), found["project"], package

    def _constants(
        self, statements: list[GradleStatement], path: str, frame: Frame
    ) -> dict[str, Value]:
        """What a file or an object defines: `object Libs { const val guava = "…" }`."""
        found: dict[str, Value] = {}
        frame = frame.with_variables(found)
        for statement in statements:
            holder = _HOLDER.search(statement.text)
            if statement.body is not None and holder:
                self._file_of_class[holder["name"]] = path
                found[holder["name"]] = self._constants(statement.body, path, frame)
            elif constant := _CONSTANT.match(statement.text):
                found[constant["name"]] = evaluate(constant["value"], frame)
        return found

    def _read_registrations(self, statements: list[GradleStatement]) -> None:
        """`register("a") { id = "shop.a"; implementationClass = "APlugin" }`, at any depth."""
        values = {}
        for statement in statements:
            if statement.body:
                self._read_registrations(statement.body)
            elif found := _REGISTRATION.match(statement.text):
                values[found["name"]] = text_of(evaluate(found["value"], self._frame))
        self._register(values.get("id", ""), values.get("implementationClass", ""))

    def _register(self, plugin: str, class_name: str) -> None:
        if path := self._file_of_class.get(class_name.rpartition(".")[2]):
            self.plugins[plugin] = path
