"""`doctor`: what remnic-ci sees, and why. It works with every gate closed."""

from collections import Counter
from typing import Any

from remnic_ci.config.loading import FEATURES, Config
from remnic_ci.config.settings import SETTINGS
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
                "enabled": config["enabled"],
                **{name: config.allows(name) for name in FEATURES},
            },
            "logs": logs,
            "provider": _provider(config["review.structural-provider"]),
        }


def _effective(config: Config) -> dict[str, dict[str, Any]]:
    values = {key: config[key] for key in SETTINGS if not isinstance(config[key], dict)}
    values |= dict(config.values)
    return {key: {"value": value, "origin": config.origin(key)} for key, value in values.items()}


def _provider(name: str) -> dict[str, Any]:
    try:
        if provider := provider_named(name):
            provider.check_health()
    except ProviderFailed as failure:
        return {"name": name, "healthy": False, "problem": str(failure)}
    return {"name": name, "healthy": True, "problem": None}
