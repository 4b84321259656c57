"""Checks without git, for the property tests, which run hundreds of them."""

from remnic_ci.project.config.loading import default_config
from remnic_ci.project.config.model import Config
from remnic_ci.repo.snapshot import Snapshot
from remnic_ci.review.findings import find_all
from remnic_ci.review.sides.change import Change
from remnic_ci.review.sides.side import Side


class Files(Snapshot):
    def __init__(self, files):
        super().__init__()
        self._files = files
        for path in files:
            self.add(path, "100644")

    def read(self, path):
        content = self._files[path]
        return content.encode() if isinstance(content, str) else content


def side(files, *settings):
    return Side(Files(files), default_config(settings))


def new_findings(base, head):
    now = side(head)
    before = now.beside(Files(base), Config())
    return [found for found in find_all(Change(now, before, before)) if not found.in_base]
