import pytest
from support.pages import copy_of_the_project


@pytest.fixture(scope="session")
def source(tmp_path_factory):
    return copy_of_the_project(tmp_path_factory.mktemp("source") / "remnic-ci")
