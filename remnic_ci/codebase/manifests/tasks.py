"""Which of a manifest's scripts a newcomer needs."""

from collections.abc import Container

from remnic_ci.codebase.model import Task

_MAIN_TASKS = ("build", "test", "lint")


def main_tasks(scripts: Container[str], runner: str) -> list[Task]:
    """`runner` is what a person types before a script's name: `npm run`."""
    return [Task(name, f"{runner} {name}") for name in _MAIN_TASKS if name in scripts]
