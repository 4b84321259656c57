import datetime
import re

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from remnic_ci.core.version import VERSION


class PlainText(SingleFileSnapshotExtension):
    _write_mode = WriteMode.TEXT
    file_extension = "txt"


@pytest.fixture(autouse=True)
def _fixed_commit_ids(monkeypatch):
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_DATE", "2024-05-06T12:00:00Z")


@pytest.fixture
def assert_unchanged(snapshot, box):
    """Compare a text with the stored one. `pytest --snapshot-update` stores it."""

    def compare(text):
        text = text.replace(str(box.root), "ROOT").replace(VERSION, "VERSION")
        text = text.replace(datetime.date.today().isoformat(), "TODAY")
        text = re.sub(r"127\.0\.0\.1:\d+", "HOST", text)
        assert text == snapshot(extension_class=PlainText)

    return compare
