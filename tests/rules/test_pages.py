"""Every rule's documented example is true, and the generated files are fresh."""

import json
import re

import generate_docs
import jsonschema
import pytest
import tomli
from support.sandbox import ROOT, raised

from remnic_ci.project.config.settings import SETTINGS
from remnic_ci.project.config.validation import flatten
from remnic_ci.rules.catalogue import RULES
from remnic_ci.rules.pages import page_of

SCHEMAS = ROOT / "remnic_ci/schemas"


def files(rule, side):
    return {path: text or None for path, text in page_of(RULES[rule])[side].items()}


@pytest.mark.parametrize("rule", RULES)
def test_before_has_the_finding_and_after_has_none(box, rule):
    report = box.review(files(rule, "base"), files(rule, "before"))
    assert raised(report) == [rule]
    jsonschema.validate(report, json.loads((SCHEMAS / "report.schema.json").read_text()))
    box.git("reset", "--quiet", "--hard", "main")
    box.commit(files(rule, "after"))
    assert raised(box.report("--base", "main")) == []


@pytest.mark.parametrize("path", generate_docs.generated())
def test_generated_files_are_fresh(path):
    assert (ROOT / path).read_text("utf-8") == generate_docs.generated()[path], "run nox -s docs"


def test_the_documented_defaults_are_the_real_ones():
    manual = (ROOT / "docs/reference/settings.md").read_text("utf-8")
    rows = re.findall(r"(?m)^\| `(.+?)` \| `(.+?)` \|", manual)
    documented = tomli.loads("\n".join(f"{key} = {default}" for key, default in rows))
    assert flatten(documented) == {k: s.default for k, s in SETTINGS.items() if s.default != {}}
    jsonschema.validate(documented, json.loads((SCHEMAS / "config.schema.json").read_text()))


def test_explain(box):
    assert [rule["id"] for rule in box.data("explain")] == list(RULES)
    assert "Before" in box.cli("explain", "adr-removed").out
    assert "state-removed" in box.cli("explain").out
    assert "Did you mean `adr-cycle`" in box.refusal("explain", "adr-cicle", code=2)
