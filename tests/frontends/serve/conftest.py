import shutil

import pytest
from support.samples import STATE, entry, log, monorepo, path_of, record
from support.sandbox import Sandbox


@pytest.fixture
def shop(box):
    box.commit({**monorepo(core=[]), path_of(1): record(1), STATE: log(entry(1)), "a.py": "# AD-1"})
    return box


@pytest.fixture
def twin(shop, tmp_path):
    """A copy, on which the command line does what a server does to the shop."""
    return Sandbox(shutil.copytree(shop.root, tmp_path / "twin"))
