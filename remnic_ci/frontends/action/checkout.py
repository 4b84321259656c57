"""How our own git calls get at the job's checkout. No file and no other step is affected."""

import base64
import os
from pathlib import Path

from remnic_ci.frontends.action.runner import Runner
from remnic_ci.repo.git import settings_as_environment


def git_environment(runner: Runner, folder: Path) -> dict[str, str]:
    return {**_credentials(runner), **_trust(runner, folder)}


def _credentials(runner: Runner) -> dict[str, str]:
    if not runner.token:
        return {}
    key = f"http.{runner.server_url}/.extraheader"
    basic = base64.b64encode(f"x-access-token:{runner.token}".encode()).decode()
    # The empty value first clears a persisted header: GitHub refuses a request with two.
    return settings_as_environment([(key, ""), (key, f"AUTHORIZATION: basic {basic}")], os.environ)


def _trust(runner: Runner, folder: Path) -> dict[str, str]:
    """In a container the workspace has another owner, and git will not discover it.

    It does use a repository that it is pointed at. `safe.directory` would need git 2.38 to be
    read from the environment, and many images have an older one.
    """
    if not runner.workspace:
        return {}
    workspace = Path(runner.workspace).resolve()
    start = folder.resolve()
    for root in (start, *start.parents):
        if root.is_relative_to(workspace) and (root / ".git").exists():
            return {"GIT_DIR": str(root / ".git"), "GIT_WORK_TREE": str(root)}
    return {}
