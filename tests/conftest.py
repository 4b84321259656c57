import os

import pytest
from hypothesis import HealthCheck, settings
from support.actions import Jobs
from support.sandbox import Sandbox
from support.servers import GitHub

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _neutral_environment():
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("GIT_", "GITHUB_", "REMNIC_", "NO_COLOR")):
                patch.delenv(name)
        patch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
        patch.setenv("GIT_CONFIG_NOSYSTEM", "1")
        for role in ("AUTHOR", "COMMITTER"):
            patch.setenv(f"GIT_{role}_NAME", "Tester")
            patch.setenv(f"GIT_{role}_EMAIL", "tester@example.invalid")
        yield


@pytest.fixture
def box(tmp_path):
    return Sandbox.new(tmp_path / "repo")


@pytest.fixture
def github(box):
    with GitHub(box) as server:
        yield server


@pytest.fixture
def jobs(github, tmp_path, monkeypatch):
    return Jobs(github, tmp_path, monkeypatch)
