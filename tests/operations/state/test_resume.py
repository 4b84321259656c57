"""`state resume`."""

import pytest
from support.samples import STATE, entry, log, pause, table

FEATURE = ".specs/features/ledger"
APPROVED = "**Approved**: 2024-05-06\n"
PLANNED = {"spec.md": APPROVED, "tasks.md": APPROVED + "- [x] T1\n"}
PROVED = {**PLANNED, "proofs.md": "All green.\n"}


def kinds(box):
    return [found["kind"] for found in box.data("state", "resume")["discrepancies"]]


def test_a_pause_that_ends_with_a_commit_is_consistent(box):
    box.commit({STATE: log(handoff=pause(files="`a.py`")), "a.py": ""})
    box.commit({STATE: log(entry(1), handoff=pause(files="`a.py`"))})
    assert kinds(box) == []
    assert "AD-001" in box.cli("state", "resume").out


def test_each_discrepancy(box):
    tasks = {
        f"{FEATURE}/spec.md": APPROVED,
        f"{FEATURE}/tasks.md": APPROVED + "### T1: Map\n- [ ] maps\n\n- [ ] T2 Save\n",
    }
    box.fork({STATE: log(handoff=pause(files="gone.py (draft), src/")), **tasks}, {"a.py": ""})
    box.commit(message="feat: finish T1")
    box.put({"stray.py": "", "src/listed.py": ""})
    found = box.data("state", "resume")
    assert kinds(box) == [
        "branch",
        "unexplained-changes",
        "missing-changes",
        "stale",
        "task-committed",
    ]
    assert found["discrepancies"][1]["detail"].endswith(": stray.py.")
    assert found["next"] == {"step": "execute", "detail": "The next open task is: T2 Save"}


def test_a_task_of_an_earlier_feature_does_not_count(box):
    box.commit(message="T1 of something else")
    box.commit({STATE: log(), f"{FEATURE}/tasks.md": "- [ ] T1\n"})
    assert kinds(box) == []


def test_no_handoff_and_no_file(box):
    assert "state init" in box.refusal("state", "resume")
    assert kinds(box.put({STATE: log(handoff="")})) == ["no-handoff"]


@pytest.mark.parametrize(
    ("files", "step"),
    [
        ({"spec.md": "**Approved**: {date}\n"}, "specify"),
        ({"spec.md": APPROVED}, "plan"),
        ({"spec.md": APPROVED, "tasks.md": "<!--\n**Approved**: yes\n-->"}, "approve-tasks"),
        ({**PLANNED, "spec.md": APPROVED + "## Screens\n"}, "walk"),
        (PLANNED, "prove"),
        ({**PLANNED, "proofs.md": "At 1234abc.\n"}, "prove"),
        ({**PLANNED, "proofs.md": "At 1234abc.\n**Dispatched:** verification.md\n"}, "wait"),
        ({**PROVED, "verification.md": "- [ ] F1 leaks\n"}, "fix"),
        ({**PROVED, "screens.md": "**Walked:** yes\n**Round**: 1\nHome diverges.\n"}, "fix"),
        ({**PROVED, "screens.md": "**Walked:** yes\n**Round**: 2\nHome diverges.\n"}, "final-gate"),
        ({**PROVED, "screens.md": "**Walked:** yes\n**Round**: 1\nNo divergences.\n"}, "done"),
    ],
)
def test_the_next_step(box, files, step):
    handoff = table(f"**Feature ativa** | `{FEATURE}/`", columns="Campo | Valor")
    box.put(
        {STATE: log(handoff=handoff), **{f"{FEATURE}/{name}": text for name, text in files.items()}}
    )
    assert box.data("state", "resume")["next"]["step"] == step
