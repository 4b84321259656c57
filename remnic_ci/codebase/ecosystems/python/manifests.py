"""Python: pyproject.toml, setup.py, setup.cfg, Pipfile and requirements files."""

import re
from collections.abc import Iterator
from functools import cached_property

from remnic_ci.codebase.ecosystems.python.libraries import normalised
from remnic_ci.codebase.ecosystems.python.project import PythonProject
from remnic_ci.codebase.ecosystems.python.requirements import RequirementsFile, by_purpose
from remnic_ci.codebase.ecosystems.python.setuptools import parse_setup_cfg, parse_setup_py
from remnic_ci.codebase.manifests.sources import Sources
from remnic_ci.codebase.manifests.workspaces import Siblings, in_showcases, matching, membership
from remnic_ci.codebase.model import Dependency, EntryPoint, Package, Runtime, Scope
from remnic_ci.core.paths import ancestors, child, name_of, parent
from remnic_ci.core.text.formats import parse_toml

_PROJECT_FILES = ("pyproject.toml", "setup.py", "setup.cfg", "Pipfile")
# Where a requirements file serves the docs or the repository's own tools.
_TOOL_FOLDER = re.compile(
    r"(?i)(?:^|/)(?:\.[^/]+|docs?|docs?[-_]\w+|documentation|tools?|tooling|scripts?|ci|hack|dev"
    r"|binder|release|\w+[-_]tools|buildtools|devtools)(?:/|$)"
)
_MOSTLY = 0.75
_TOOL = re.compile(
    r"""
    (?: mkdocs|sphinx|pytest|flake8|myst|types|pymdown|ansible|readthedocs ) (?:-|$)
    | sphinxcontrib | .*-sphinx-theme$
    | (?: furo|mike|docutils|breathe|recommonmark|zensical|pre-commit|black|ruff|isort
        | mypy|pylint|tox|nox|coverage|codespell|yamllint|clang-format|cpplint|cmake|ninja|meson
        | conan|twine|build|wheel|setuptools|pip|pip-tools ) $
    # Linters, code generators and checkers of schemas
    | .* (?: lint | codegen | -code-generator | -spec-validator ) $
    | (?:grpcio|protoc)-(?:tools|gen)
    """,
    re.VERBOSE,
)


def read(sources: Sources) -> Iterator[Package]:
    return _Reader(sources).packages()


class _Reader:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._requirements_files: dict[str, list[str]] = {}
        for path in sources.paths:
            if name_of(path) not in _PROJECT_FILES:
                self._requirements_files.setdefault(_project_folder(path), []).append(path)
        # One path stands for each folder until its files show which of them is the manifest.
        self._by_folder = {
            folder: child(folder, "requirements.txt") for folder in self._requirements_files
        }
        for name in reversed(_PROJECT_FILES):
            self._by_folder |= {parent(path): path for path in sources.named(name)}
        sources.prefetch(filter(self._is_likely_read, sources.paths))
        self._found = membership(sources, self._by_folder.values(), self._members)

    def packages(self) -> Iterator[Package]:
        projects = {}
        for path in self._found.auxiliary:
            project = self._project(path)
            if project.manifest:
                projects[path] = project
        names = {project.manifest: normalised(project.name) for project in projects.values()}
        auxiliary = {each.manifest: self._found.auxiliary[path] for path, each in projects.items()}
        showcases = self._showcase_names()
        siblings = Siblings(showcases | names, dict.fromkeys(showcases, True) | auxiliary)
        by_folder = {project.folder: project for project in projects.values()}

        for path, project in projects.items():
            required = project.requirements
            dependencies = [d.on(siblings.find(d.name, path)) for d in required.dependencies]
            dependencies += self._local_dependencies(project, by_folder)
            yield self._sources.package(
                project.manifest,
                project.name,
                self._entry_points(project),
                dependencies,
                folder=project.folder,
                auxiliary=auxiliary[project.manifest],
                is_workspace=path in self._found.members,
                description=project.description,
                runtimes=[Runtime("python", project.python_version)],
                tasks=project.tasks,
                unread_reason=required.unread_reason,
                other_files=required.files,
            )

    def _is_likely_read(self, path: str) -> bool:
        return self._sources.stands_alone(path) and path.endswith((*_PROJECT_FILES, ".txt", ".in"))

    def _members(self, path: str) -> set[str] | None:
        if not path.endswith(".toml"):
            return None
        uv = self._sources.table(path, parse_toml).table("tool", "uv")
        if "workspace" not in uv:
            return None
        workspace = uv.table("workspace")
        excluded = [f"!{glob}" for glob in workspace.texts("exclude")]
        return matching(parent(path), [*workspace.texts("members"), *excluded], self._by_folder)

    def _project(self, path: str) -> PythonProject:
        project = PythonProject(self._sources, parent(path))
        pyproject = child(project.folder, "pyproject.toml")
        dynamic: list[str] = []
        is_built = True
        if self._sources.exists(pyproject):
            table = self._sources.table(pyproject, parse_toml)
            project.add_pyproject(table)
            dynamic = table.table("project").texts("dynamic")
            if "project" in table or "poetry" in table.table("tool"):
                project.manifest = pyproject
                is_built = "build-system" in table
        if not project.manifest or set(dynamic) - {"version", "readme"}:
            self._add_setuptools(project)
        if not project.manifest and (
            path in self._found.members or pyproject in self._sources.problems
        ):
            project.manifest = pyproject
            is_built = False

        if "dependencies" in dynamic and not project.states_requirements:
            project.requirements.unread_reason = "a build step supplies its dependencies"
            is_built = False
        is_library = bool(project.manifest) and is_built
        self._add_environment(project, is_library=is_library)
        return project

    def _add_setuptools(self, project: PythonProject) -> None:
        for name, parser in (("setup.py", parse_setup_py), ("setup.cfg", parse_setup_cfg)):
            path = child(project.folder, name)
            if not self._sources.exists(path):
                continue
            setup = self._sources.parse(path, parser)
            if setup:
                project.add_setup(path, setup)
            # A setup.cfg may hold nothing but other tools' settings.
            is_package = setup and (name == "setup.py" or setup.name)
            if is_package or (name == "setup.py" and path in self._sources.problems):
                project.manifest = project.manifest or path

    def _add_environment(self, project: PythonProject, *, is_library: bool) -> None:
        """A Pipfile and requirements files say what an application runs with.

        Beside a library they say what its authors work with. Beside a list of dependencies
        they only pin it.
        """
        if not project.manifest and _TOOL_FOLDER.search(project.folder):
            return
        files = self._worth_reading(project.folder)
        scope: Scope = "runtime"
        if is_library:
            scope = "dev"
        if not project.states_requirements:
            self._add_main_list(project, files["runtime"], scope)
        if project.manifest:
            for path in files["dev"]:
                project.requirements.add_file(path, "dev")

    def _add_main_list(self, project: PythonProject, paths: list[str], scope: Scope) -> None:
        pipfile = child(project.folder, "Pipfile")
        if self._sources.exists(pipfile):
            project.add_pipfile(self._sources.table(pipfile, parse_toml), scope)
            project.manifest = project.manifest or pipfile
            return
        for path in paths:
            project.requirements.add_file(path, scope)
        if paths and not project.manifest and not self._serves_tools(project):
            # The first file that was read: a `.in`, if the `.txt` is compiled from one.
            project.manifest = next(iter(project.requirements.files))

    def _worth_reading(self, folder: str) -> dict[Scope, list[str]]:
        """A project's requirements files, without prose and those compiled from `.in` files."""
        paths = self._requirements_files.get(folder, [])
        has_sources = any(path.endswith(".in") for path in paths)
        found: dict[Scope, list[str]] = {"runtime": [], "dev": []}
        for scope, listed in by_purpose(paths).items():
            for path in listed:
                file = self._sources.peek(path, RequirementsFile)
                if file is None and self._is_prose(path, folder):
                    continue
                if not (file and file.is_compiled and has_sources):
                    found[scope].append(path)
        return found

    def _is_prose(self, unparsable: str, folder: str) -> bool:
        """Far from any Python, `product-requirements.txt` is no broken list of packages."""
        is_usual = name_of(unparsable) in ("requirements.txt", "requirements.in")
        return not is_usual and folder not in self._folders_with_code

    def _serves_tools(self, project: PythonProject) -> bool:
        """Whether a requirements file only installs what builds the docs or checks the code."""
        names = [each.name for each in project.requirements.dependencies]
        tools = list(filter(_TOOL.match, names))
        if not tools:
            return False
        if len(tools) >= len(names) * _MOSTLY:
            return True
        return project.folder not in self._folders_with_code

    @cached_property
    def _folders_with_code(self) -> set[str]:
        """Those with a Python program in them, at any depth."""
        found: set[str] = set()
        for folder, names in self._sources.folders.items():
            if folder not in found and any(map(_is_program, names)):
                found.update((folder, *ancestors(folder)))
        return found

    def _showcase_names(self) -> dict[str, str]:
        unread = set(self._by_folder.values()) - self._found.auxiliary.keys()
        paths = in_showcases(self._sources, sorted(p for p in unread if p.endswith(".toml")))
        self._sources.prefetch(paths)
        return {path: self._sources.peek(path, _name_in_pyproject) or "" for path in paths}

    def _local_dependencies(
        self, project: PythonProject, by_folder: dict[str, PythonProject]
    ) -> Iterator[Dependency]:
        for local in project.requirements.local:
            if target := by_folder.get(local.name):
                name = normalised(target.name) or local.name
                yield Dependency(name, local.scope, local.place, target.manifest)
            else:
                yield local.on(self._by_folder.get(local.name))

    def _entry_points(self, project: PythonProject) -> Iterator[EntryPoint]:
        for name, target in project.scripts.items():
            yield EntryPoint(name, "command", target)
        if "manage.py" in self._sources.files_in(project.folder):
            yield EntryPoint("manage.py", "application", "manage.py")
            return
        uses_django = any(each.name == "django" for each in project.requirements.dependencies)
        if uses_django and (folders := self._django_folders.get(project.folder)):
            yield EntryPoint("manage.py", "application", f"{name_of(folders[0])}/manage.py")

    @cached_property
    def _django_folders(self) -> dict[str, list[str]]:
        """The folders that hold a manage.py and no project of their own, by their parent."""
        found: dict[str, list[str]] = {}
        for folder, names in self._sources.folders.items():
            if "manage.py" not in names or folder in self._by_folder:
                continue
            # A reusable app keeps a small site for its tests.
            if not re.search("test|example|demo|sample|sandbox", name_of(folder)):
                found.setdefault(parent(folder), []).append(folder)
        return {above: sorted(folders) for above, folders in found.items()}


def _is_program(file_name: str) -> bool:
    # conf.py is Sphinx's configuration.
    return file_name.endswith((".py", ".ipynb")) and file_name != "conf.py"


def _project_folder(requirements_file: str) -> str:
    folder = parent(requirements_file)
    if name_of(folder) == "requirements":
        return parent(folder)
    return folder


def _name_in_pyproject(text: str) -> str:
    project = parse_toml(text).get("project")
    if not isinstance(project, dict):
        return ""
    return normalised(str(project.get("name", "")))
