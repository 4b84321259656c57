"""How to build, test and start the repository."""

from collections.abc import Collection, Iterable

from remnic_ci.codebase.model import Package

# A root package's scripts that a newcomer needs, in the order of that need.
_SCRIPTS = ("dev", "start", "build", "test", "lint")
# The command of each task runner, and the files that show it in the root.
_RUNNERS = {
    "make": ("Makefile", "makefile", "GNUmakefile"),
    "just": ("justfile", "Justfile", ".justfile"),
    "task": ("Taskfile.yml", "Taskfile.yaml", "taskfile.yml", "taskfile.yaml"),
    "mage": ("magefile.go", "Magefile.go"),
    "nox": ("noxfile.py",),
    "tox": ("tox.ini", "tox.toml"),
    "rake": ("Rakefile",),
    "./gradlew": ("gradlew",),
    "./mvnw": ("mvnw",),
    "cargo make": ("Makefile.toml",),
    "turbo": ("turbo.json", "turbo.jsonc"),
    "nx": ("nx.json",),
    "melos": ("melos.yaml",),
    "skaffold": ("skaffold.yaml",),
    "tilt": ("Tiltfile",),
    "docker compose up": (
        "compose.yaml",
        "compose.yml",
        "docker-compose.yaml",
        "docker-compose.yml",
    ),
}


def root_tasks(packages: Iterable[Package], root_files: Collection[str]) -> tuple[str, ...]:
    commands = []
    for package in packages:
        if not package.folder:
            tasks = sorted(package.tasks, key=lambda task: _position(task.name))
            commands += [task.command for task in tasks]
    for command, files in _RUNNERS.items():
        is_named = any(known.startswith(f"{command} ") for known in commands)
        if not is_named and any(file in root_files for file in files):
            commands.append(command)
    return tuple(dict.fromkeys(commands))


def _position(script: str) -> int:
    if script in _SCRIPTS:
        return _SCRIPTS.index(script)
    return len(_SCRIPTS)
