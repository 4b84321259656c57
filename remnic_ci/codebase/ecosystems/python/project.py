"""One folder's Python project, gathered from all the files that describe it.

See https://packaging.python.org/en/latest/specifications/pyproject-toml/
"""

import re
from collections.abc import Iterator

from remnic_ci.codebase.ecosystems.python.requirements import Requirements
from remnic_ci.codebase.ecosystems.python.setuptools import SetupFile
from remnic_ci.codebase.manifests.sources import Sources
from remnic_ci.codebase.manifests.tables import ManifestTable
from remnic_ci.codebase.manifests.tasks import main_tasks
from remnic_ci.codebase.model import Dependency, FileLine, Scope, Task
from remnic_ci.core.paths import child, join

# The tables of `[tool]` that hold scripts, and how a person runs one.
_TASK_RUNNERS = {
    ("pdm", "scripts"): "pdm run",
    ("poe", "tasks"): "poe",
    ("taskipy", "tasks"): "task",
    ("rye", "scripts"): "rye run",
}
_PIPFILE_SETTINGS = ("source", "requires", "scripts", "pipenv")


class PythonProject:
    def __init__(self, sources: Sources, folder: str) -> None:
        self._sources = sources
        self.folder = folder
        # Empty until some file shows that there is a package here.
        self.manifest = ""
        self.name = ""
        self.description = ""
        self.python_version = ""
        self.scripts: dict[str, str] = {}
        self.tasks: list[Task] = []
        self.requirements = Requirements(sources, folder)
        # Whether some file says what it needs at runtime, even if that is nothing.
        self.states_requirements = False

    def add_pyproject(self, table: ManifestTable) -> None:
        standard = table.table("project")
        self.name = standard.text("name")
        self.description = standard.text_if_any("description")
        self.python_version = standard.text_if_any("requires-python")
        self._add_standard_lists(standard)
        for scripts in (standard.table("scripts"), standard.table("gui-scripts")):
            self.scripts |= {name: scripts.text(name) for name in scripts}

        groups = table.table("dependency-groups")
        for group in groups:
            # A group may also hold {include-group = ...}, whose members are read in their own.
            if groups.holds(group, list):
                for requirement, place in groups.placed_texts(group):
                    self.requirements.add(requirement, "dev", place)
        self._add_list(table.table("build-system"), "requires", "dev")
        self._add_tools(table.table("tool"))

    def add_pipfile(self, table: ManifestTable, scope: Scope) -> None:
        for category in table:
            if category == "packages":
                self._add_pipfile_category(table.table(category), scope)
            elif category not in _PIPFILE_SETTINGS:
                self._add_pipfile_category(table.table_if_any(category), "dev")
        self.states_requirements = True
        requires = table.table_if_any("requires")
        for key in ("python_version", "python_full_version"):
            self.python_version = self.python_version or requires.text_if_any(key)
        self.tasks = self.tasks or main_tasks(table.table_if_any("scripts"), "pipenv run")

    def add_setup(self, path: str, setup: SetupFile) -> None:
        self.name = self.name or setup.name
        self.description = self.description or setup.description
        self.python_version = self.python_version or setup.python_requires
        self.scripts = setup.scripts | self.scripts
        self.states_requirements |= setup.states_requirements
        for (text, line), scope in setup.requirements():
            if text.startswith("file:"):
                for written in text.removeprefix("file:").split(","):
                    self.requirements.add_named_file(written.strip(), scope, FileLine(path, line))
            else:
                self.requirements.add(text, scope, FileLine(path, line))
        listed = child(self.folder, "requirements.txt")
        if setup.uses_pbr and self._sources.exists(listed):
            self.requirements.add_file(listed, "runtime")
        for computed, scope in setup.computed():
            files = list(self._hinted_files(computed.hints))
            for file in files:
                self.requirements.add_file(file, scope)
            if scope == "runtime" and not files:
                self.requirements.unread_reason = "setup.py computes its dependencies"

    def _hinted_files(self, hints: frozenset[str]) -> Iterator[str]:
        """The files that strings such as "requirements" and "base.txt" add up to."""
        folders = [self.folder]
        for hint in sorted(hints):
            if join(self.folder, hint.strip("/")) in self._sources.folders:
                folders.append(join(self.folder, hint.strip("/")))
        for hint in sorted(hints):
            # An f-string or a `+` may leave the extension in a string of its own.
            name = hint.lstrip("/")
            if ".txt" in hints and not name.endswith(".txt"):
                name += ".txt"
            if not re.search(r"\.(?:txt|in|pip)$", name) or re.match(r"(?i)readme|version", name):
                continue
            paths = [join(folder, name) for folder in reversed(folders)]
            if existing := next(filter(self._sources.exists, paths), None):
                yield existing

    def _add_pipfile_category(self, category: ManifestTable, scope: Scope) -> None:
        for name in category:
            # Pipenv makes up a key for what is installed from a folder: e1839a8 = {path = "."}
            written = category.table_if_any(name).text_if_any("path")
            folder = join(self.folder, written)
            if written and folder in self._sources.folders:
                self.requirements.local.append(Dependency(folder, scope, category.place(name)))
            else:
                self.requirements.add(name, scope, category.place(name))

    def _add_standard_lists(self, table: ManifestTable) -> None:
        self.states_requirements |= "dependencies" in table
        self._add_list(table, "dependencies", "runtime")
        self._add_lists(table.table("optional-dependencies"))

    def _add_tools(self, tool: ManifestTable) -> None:
        self._add_poetry(tool.table("poetry"))
        self._add_list(tool.table("uv"), "dev-dependencies", "dev")
        self._add_lists(tool.table_if_any("pdm").table_if_any("dev-dependencies"))
        self._add_setuptools_files(tool.table_if_any("setuptools").table_if_any("dynamic"))
        hooks = tool.table_if_any("hatch").table_if_any("metadata").table_if_any("hooks")
        for name in hooks:
            self._add_hatch_hook(name, hooks.table_if_any(name))
        for (name, key), runner in _TASK_RUNNERS.items():
            self.tasks = self.tasks or main_tasks(tool.table_if_any(name).table_if_any(key), runner)
        if not self.tasks and "tox" in tool:
            self.tasks = [Task("test", "tox")]

    def _add_setuptools_files(self, dynamic: ManifestTable) -> None:
        self.states_requirements |= "dependencies" in dynamic
        self._add_files(dynamic.table("dependencies"), "file", "runtime")
        extras = dynamic.table("optional-dependencies")
        for extra in extras:
            self._add_files(extras.table(extra), "file", "dev")

    def _add_hatch_hook(self, name: str, hook: ManifestTable) -> None:
        if name != "requirements_txt":
            if hook.holds("dependencies", list) or hook.holds("optional-dependencies", dict):
                self._add_standard_lists(hook)
            return
        self.states_requirements = True
        self._add_files(hook, "files", "runtime")
        self._add_files(hook, "filename", "runtime")
        default = child(self.folder, "requirements.txt")
        if not hook.data and self._sources.exists(default):
            self.requirements.add_file(default, "runtime")
        extras = hook.table("optional-dependencies")
        for extra in extras:
            self._add_files(extras, extra, "dev")

    def _add_poetry(self, poetry: ManifestTable) -> None:
        self.name = self.name or poetry.text("name")
        self.description = self.description or poetry.text_if_any("description")
        required = poetry.table("dependencies")
        self.python_version = self.python_version or required.text_if_any("python")
        self.states_requirements |= "dependencies" in poetry
        for name in required:
            if required.table_if_any(name).data.get("optional") is True:
                self.requirements.add(name, "dev", required.place(name))
            elif name != "python":
                self.requirements.add(name, "runtime", required.place(name))
        self._add_keys(poetry.table("dev-dependencies"), "dev")
        groups = poetry.table("group")
        for group in groups:
            if group == "main":
                self._add_keys(groups.table(group, "dependencies"), "runtime")
            else:
                self._add_keys(groups.table(group, "dependencies"), "dev")
        scripts = poetry.table("scripts")
        for name in scripts:
            details = scripts.details(name)
            target = details.text("reference") or details.text("callable")
            self.scripts[name] = scripts.text_if_any(name) or target

    def _add_list(self, table: ManifestTable, key: str, scope: Scope) -> None:
        if not table.texts(key):
            return
        for requirement, place in table.placed_texts(key):
            self.requirements.add(requirement, scope, place)

    def _add_lists(self, table: ManifestTable) -> None:
        for key in table:
            self._add_list(table, key, "dev")

    def _add_keys(self, table: ManifestTable, scope: Scope) -> None:
        for name in table:
            self.requirements.add(name, scope, table.place(name))

    def _add_files(self, table: ManifestTable, key: str, scope: Scope) -> None:
        for written in table.text_or_texts(key):
            self.requirements.add_named_file(written, scope, table.place(key))
