"""`init`."""

from support.samples import STATE
from support.sandbox import Sandbox

WORKFLOW = ".github/workflows/remnic-ci.yml"
EVERYTHING = ("init", "--state", "--merge-driver")


def test_it_names_what_it_created(box):
    created = [WORKFLOW, STATE, ".gitattributes", "git config merge.remnic-state.driver"]
    assert box.data(*EVERYTHING)["created"] == created


def test_it_asks_for_the_placeholder_to_be_replaced(box):
    assert "replace OWNER" in box.cli("init").err


def test_it_adds_a_line_to_existing_attributes(box):
    box.put({".gitattributes": "*.png binary"}).data(*EVERYTHING)
    assert box.text(".gitattributes") == f"*.png binary\n{STATE} merge=remnic-state\n"


def test_it_overwrites_nothing(box):
    box.data(*EVERYTHING)
    box.put({WORKFLOW: "mine"})
    assert box.data(*EVERYTHING)["created"] == []
    assert box.text(WORKFLOW) == "mine"


def test_a_malformed_action_is_refused(box):
    assert "OWNER/REPOSITORY" in box.refusal("init", "--action", "a\nb", code=2)


def test_a_merge_driver_needs_a_repository(tmp_path):
    assert "git init" in Sandbox(tmp_path).refusal("init", "--merge-driver", code=2)
