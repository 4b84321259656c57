"""`brief`."""

from support.samples import CONFIG, STATE, entry, log, monorepo, path_of, record


def test_it_has_the_card_the_decisions_and_the_handoff(box):
    text = box.put({**monorepo(core=[]), STATE: log(entry(1))}).cli("brief").out
    assert "`core`" in text
    assert "- AD-001: Keep 1 replicas of the ledger." in text
    assert "Add the index." in text


def test_a_proposal_is_marked(box):
    assert "Topic 1 (proposed)" in box.put({path_of(1): record(1, "proposed")}).cli("brief").out


def test_a_retired_decision_is_left_out(box):
    assert "Topic 1" not in box.put({path_of(1): record(1, "rejected")}).cli("brief").out


def test_it_shows_the_delta_and_leaves_the_marker(box):
    box.commit({"a": ""})
    box.cli("delta")
    box.commit({"b": ""}, "Newest work")
    assert "Newest work" in box.cli("brief").out
    assert box.data("delta")["status"] == "changed"


def test_a_record_without_a_status_is_not_called_a_proposal(box):
    box.put({path_of(1): "# 1. Use cents\n\n## Context\n\nFloats.\n\n## Decision\n\nCents.\n"})
    assert "Use cents (no status)" in box.cli("brief").out


def test_it_has_the_module_map(box):
    box.put({"src/web/a.js": "import '../db/b.js'\n", "src/db/b.js": ""})
    assert "- `src/web` imports `src/db`" in box.cli("brief").out


def test_a_part_that_is_switched_off_is_absent(box):
    box.put({"src/web/a.js": "", CONFIG: "imports.enabled = false\ndelta.enabled = false"})
    found = box.data("brief")
    assert (found["modules"], found["delta"]) == ([], None)


def test_the_handoff_may_be_in_the_second_file(box):
    box.put({STATE: log(handoff=""), ".specs/project/STATE.md": log()})
    assert box.data("brief")["next_step"] == "Add the index."


CHAIN_OF_MODULES = {f"src/m{n}/a.js": f"import '../m{n + 1}/a.js'\n" for n in range(60)}


def test_a_module_map_that_cannot_fit_is_said_to_be_left_out(box):
    text = box.put(CHAIN_OF_MODULES).cli("brief", "--max-bytes", 500).out
    assert "# Modules" not in text
    assert "the module map (ask `modules`)" in text


def test_json_has_the_whole_module_map_whatever_the_limit(box):
    found = box.put(CHAIN_OF_MODULES).data("brief", "--max-bytes", 500)
    assert found["modules"] == box.data("modules")["modules"]
