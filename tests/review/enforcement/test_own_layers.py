"""This project's layers are a rule in its own record, and import-linter agrees with that rule."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import tomli
from support.sandbox import ROOT

RECORD = "docs/adr/0006-keep-ten-packages-in-layers.md"
SUPERSEDED = "docs/adr/0005-keep-the-folders-in-layers.md"
# Each file, with an import that points up.
PLANTED = {
    "remnic_ci/core/planted.py": "import remnic_ci.repo.git",
    "remnic_ci/project/planted.py": "from remnic_ci.decisions import model",
    "remnic_ci/report/planted.py": "from ..review.sides.side import Side",
    "remnic_ci/codebase/planted.py": "def late():\n    import remnic_ci.review.verdict",
    "remnic_ci/commands/planted.py": "if TYPE_CHECKING:\n    import remnic_ci.frontends.api",
}


def copy_of_this_project(box):
    ignore = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "remnic_ci", box.root / "remnic_ci", ignore=ignore)
    names = (RECORD, SUPERSEDED, "pyproject.toml")
    return box.put({name: (ROOT / name).read_bytes() for name in names})


def files_that_import_linter_blames(box):
    done = subprocess.run(
        [Path(sys.executable).with_name("lint-imports"), "--no-cache"],
        cwd=box.root,
        env={**os.environ, "COLUMNS": "300"},
        capture_output=True,
        encoding="utf-8",
    )
    modules = re.findall(r"(?m)^- (remnic_ci\.[\w.]+) ->", done.stdout)
    return {module.replace(".", "/") + ".py" for module in modules}


def test_both_tools_blame_the_planted_imports_and_no_other(box):
    findings = copy_of_this_project(box).put(PLANTED).report()["findings"]
    assert {finding["path"] for finding in findings} == set(PLANTED)
    assert files_that_import_linter_blames(box) == set(PLANTED)


def test_both_list_the_same_layers(box):
    [record] = box.put({RECORD: (ROOT / RECORD).read_bytes()}).report()["decisions"]
    [rule] = record["rules"]
    settings = tomli.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    contract = settings["tool"]["importlinter"]["contracts"][0]
    assert rule.replace("remnic_ci.", "") == "layers " + " > ".join(contract["layers"])
