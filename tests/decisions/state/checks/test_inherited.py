"""A fault that the base already had hides no new damage."""

import pytest
from support.samples import entry, log, table
from support.state import raised

ONE, TWO, THREE = entry(1), entry(2), entry(3)
CONFLICT = "<<<<<<< a\n=======\n>>>>>>> b\n\n"
NO_LOG = f"## Log\n\n{ONE}{TWO}## Handoff\n"
NEW_DAMAGE = {
    "another-unknown-status": (log(entry(1, "actve")), log(entry(1, "nonsense")), "state-status"),
    "another-bad-date": (
        log(ONE.replace("2024-05-06", "TBD")),
        log(ONE.replace("2024-05-06", "soon")),
        "state-fields",
    ),
    "another-missing-successor": (
        log(entry(1, "superseded by AD-008")),
        log(entry(1, "superseded by AD-009")),
        "state-supersession",
    ),
    "another-conflict": (log(CONFLICT), log(CONFLICT, CONFLICT), "state-sections"),
    "third-holder": (
        log(ONE, entry(1, says="B.")),
        log(ONE, entry(1, says="B."), entry(1, says="C.")),
        "state-duplicate-id",
    ),
    "misplaced-and-reworded": (
        log(ONE, handoff=TWO),
        log(ONE, handoff=TWO.replace("Keep", "Drop")),
        "state-rewritten",
    ),
    "reworded-on-the-way-in": (
        log(ONE, handoff=TWO),
        log(ONE, TWO.replace("Keep", "Drop")),
        "state-rewritten",
    ),
    "misplaced-and-its-number-reused": (
        log(ONE, handoff=TWO),
        log(ONE, entry(2, says="Hire a cook.")),
        "state-removed",
    ),
    "misplaced-and-left-as-a-mention": (
        log(ONE, handoff=TWO),
        log(ONE, handoff="- AD-002: done\n"),
        "state-removed",
    ),
    "reworded-without-a-log": (NO_LOG, NO_LOG.replace("Keep 2", "Drop 2"), "state-rewritten"),
    "removed-without-a-log": (NO_LOG, NO_LOG.replace(TWO, ""), "state-removed"),
}


@pytest.mark.parametrize(("before", "after", "rule"), NEW_DAMAGE.values(), ids=NEW_DAMAGE)
def test_new_damage_is_new(before, after, rule):
    assert raised(before, after) == [rule]


@pytest.mark.parametrize("damaged", [case[0] for case in NEW_DAMAGE.values()], ids=NEW_DAMAGE)
def test_the_same_fault_stays_inherited(damaged):
    assert raised(damaged, f"Intro.\n\n{damaged}") == []


@pytest.mark.parametrize("misplaced", [TWO, "- **AD-002**: Keep 2 replicas of the ledger.\n"])
def test_a_misplaced_entry_may_move_into_the_log(misplaced):
    assert raised(log(ONE, handoff=misplaced), log(ONE, TWO)) == []


@pytest.mark.parametrize("columns", ["Task | Owner", "Task | Owner | Due"])
def test_a_row_below_the_wrong_header_may_move_into_the_log(columns):
    first, second = "AD-001 | One ledger | active", "AD-002 | Store cents | active"
    before = log(table(first), handoff=table(second, columns=columns))
    assert raised(before, log(table(first, second))) == []
