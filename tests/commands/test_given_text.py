"""A block of code that a user passes to a writer stays one, and forges nothing."""

import textwrap

import pytest
from support.samples import NEW_ENTRY, STATE, classic, entry, log, path_of, record, table
from support.sandbox import raised, statuses

FENCED = "```yaml\nretry:\n  status: rejected\n\n## Handoff\n### AD-009\n```"
BLOCKS = [FENCED, "~~~\n- **Reason**: x\n~~~", "    retry:\n      limit: 3"]


@pytest.mark.parametrize("block", BLOCKS)
@pytest.mark.parametrize("old", [entry(1), "- **AD-001**: One.\n\n"], ids=["heading", "bullet"])
@pytest.mark.parametrize("field", ["--decision", "--reason"])
def test_an_entry_keeps_it(box, old, field, block):
    box.commit({STATE: log(old)})
    box.data("state", "add", *NEW_ENTRY, f"{field}=Like this:\n\n{block}\n\nNo more.")
    margin = "    " if (field, old[0]) == ("--reason", "-") else "  "
    assert textwrap.indent(f"{block}\n\nNo more.", margin) in box.text(STATE)
    report = box.report("--base", "HEAD")
    assert (raised(report), statuses(report)) == ([], {"AD-001": "accepted", "AD-002": "accepted"})


def test_a_table_refuses_it(box):
    text = log(table("AD-001 | One. | active"))
    error = box.put({STATE: text}).refusal("state", "add", *NEW_ENTRY, f"--reason={FENCED}")
    assert "has a block of code" in error
    assert box.text(STATE) == text


def test_a_handoff_keeps_it_until_the_next(box):
    box.put({STATE: log(entry(1))}).data("state", "handoff", "--feature=a", f"--next-step={FENCED}")
    assert textwrap.indent(FENCED, "  ") in box.text(STATE)
    box.data("state", "handoff", "--feature=a", "--next-step=Go.")
    assert "retry" not in box.text(STATE)


@pytest.mark.parametrize("block", BLOCKS)
@pytest.mark.parametrize("model", [record(1), classic(1)], ids=["own", "adr-tools"])
def test_a_record_keeps_it(box, model, block):
    box.commit({path_of(1): model})
    text = f"Like this:\n\n{block}"
    made = box.data("adr", "record", "--title=T", f"--context={text}", f"--decision={text}")
    assert box.text(made["path"]).count(text) == 2
    assert (raised(box.report()), statuses(box.report())["ADR-0002"]) == ([], "proposed")


def test_restructured_text_gets_its_own_kind_of_block(box):
    box.commit({"docs/adr/0001-one.rst": "One\n===\n\nStatus\n------\n\nAccepted\n"})
    decided = "--decision=So:\n```yaml\na: 1\n```"
    made = box.data("adr", "record", "--title=T", "--context=C", decided)
    assert "So:\n\n.. code-block:: yaml\n\n    a: 1\n" in box.text(made["path"])
