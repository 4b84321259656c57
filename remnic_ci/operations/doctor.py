"""`doctor`: what remnic-ci sees, and why. It works with every gate closed."""

from collections import Counter
from typing import Any

from remnic_ci.config.model import Config
from remnic_ci.config.settings import ENABLED, GATES, SETTINGS, STRUCTURAL_PROVIDER
from remnic_ci.core.version import VERSION
from remnic_ci.project.opening import Invocation, Project
from remnic_ci.repo.worktree import current_branch
from remnic_ci.review.providers import ProviderFailed, provider_named
from remnic_ci.review.side import Side


def doctor(invocation: Invocation) -> dict[str, Any]:
    with invocation.repository() as repository:
        project = Project(invocation, repository, "HEAD" if repository.bare else None)
        config, side = project.config, Side(project.snapshot, project.config)
        counts = Counter(record.log or "." for record in side.records)
        logs = [
            {"source": "adr", "path": path, "decisions": n} for path, n in sorted(counts.items())
        ]
        if side.state:
            logs.append(
                {"source": "state", "path": side.state.path, "decisions": len(side.state.entries)}
            )
        return {
            "version": VERSION,
            "repository": {
                "root": str(repository.root),
                "kind": "bare" if repository.bare else "git" if repository.git_dir else "folder",
                "shallow": repository.shallow,
                "branch": current_branch(repository),
                "head": repository.find("HEAD"),
                "default_base": repository.default_branch(),
            },
            "config": _effective(config),
            "gates": {
                "enabled": config[ENABLED],
                **{name: config.allows(name) for name in GATES},
            },
            "logs": logs,
            "provider": _provider(config[STRUCTURAL_PROVIDER]),
        }


def _effective(config: Config) -> dict[str, dict[str, Any]]:
    values = {key: config[setting] for key, setting in SETTINGS.items() if not setting.is_table}
    values |= dict(config.values)
    return {key: {"value": value, "origin": config.origin(key)} for key, value in values.items()}


def _provider(name: str) -> dict[str, Any]:
    try:
        if provider := provider_named(name):
            provider.check_health()
    except ProviderFailed as failure:
        return {"name": name, "healthy": False, "problem": str(failure)}
    return {"name": name, "healthy": True, "problem": None}
