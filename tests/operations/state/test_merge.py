"""`state merge`, the merge driver."""

import pytest
from support.samples import entry, log, pause, table

ONE, TWO, THREE = entry(1), entry(2), entry(3)
MINE = entry(2, says="Mine.")
ROWS = ["AD-001 | One. | active", "AD-002 | Two. | active", "AD-003 | Three. | active"]


def merged(box, base, ours, theirs):
    done = box.put({"o": base, "a": ours, "b": theirs}).cli("state", "merge", "o", "a", "b")
    return done.code, box.text("a")


RETIRED = entry(1, "superseded by AD-002")
MERGES = {
    "new-entries-in-numeric-order": (
        log(ONE),
        log(ONE, THREE),
        log(ONE, TWO),
        log(ONE, TWO, THREE),
    ),
    "rows": (log(table(ROWS[0])), log(table(*ROWS[:2])), log(table(*ROWS[::2])), log(table(*ROWS))),
    "status-and-edit": (
        log(ONE),
        log(entry(1, scope="x")),
        log(RETIRED, TWO),
        log(RETIRED.replace("everything", "x"), TWO),
    ),
    "their-handoff": (
        log(ONE),
        log(ONE, TWO),
        log(ONE, handoff=pause("b")),
        log(ONE, TWO, handoff=pause("b")),
    ),
    "our-handoff": (
        log(),
        log(handoff=pause("a")),
        log(ONE, handoff=pause("b")),
        log(ONE, handoff=pause("a")),
    ),
    "same-entry-twice": (log(), log(ONE), log(RETIRED, TWO), log(RETIRED, TWO)),
    "other-sections": (
        log(ONE),
        "Intro\n" + log(ONE),
        log(ONE, TWO) + "\n## Notes\n",
        "Intro\n" + log(ONE, TWO) + "\n## Notes\n",
    ),
    "newest-first": (log(ONE), log(TWO, ONE), log(THREE, ONE), log(TWO, THREE, ONE)),
    "footer": (
        log(ONE, "<!-- end -->\n\n"),
        log(ONE, THREE, "<!-- end -->\n\n"),
        log(ONE, TWO, "<!-- end -->\n\n"),
        log(ONE, TWO, THREE, "<!-- end -->\n\n"),
    ),
    "added-on-both-sides": ("", log(ONE), log(TWO, handoff=pause("b")), log(ONE, TWO)),
}
CONFLICTS = {
    "collision": (log(ONE), log(ONE, MINE), log(ONE, TWO)),
    "two-statuses": (log(ONE), log(entry(1, "deprecated")), log(RETIRED, TWO)),
    "two-edits": (log(ONE), log(entry(1, scope="x")), log(entry(1, scope="y"))),
    "added-in-other-words": (log(), log(entry(1, scope="x")), log(ONE)),
    "one-side-lost-an-entry": (log(ONE, TWO), log(TWO), log(ONE, TWO, handoff=pause("b"))),
    "entry-in-the-losing-handoff": (log(ONE), log(ONE, handoff=pause("a")), log(ONE, handoff=TWO)),
    "renumbered-earlier-in-a-rebase": (
        log(ONE, MINE),
        log(ONE, TWO),
        log(ONE, entry(2, "deprecated", "Mine.")),
    ),
    "damaged-side": (log(ONE), log(ONE), log(ONE) + "## Handoff\n"),
    "same-prose": (log(), "A\n" + log(), "B\n" + log()),
}


@pytest.mark.parametrize("name", MERGES)
def test_merge(box, name):
    *sides, expected = MERGES[name]
    assert merged(box, *sides) == (0, expected)


@pytest.mark.parametrize("name", CONFLICTS)
def test_what_is_unclear_is_a_conflict_that_loses_no_line(box, name):
    base, *sides = CONFLICTS[name]
    code, text = merged(box, base, *sides)
    assert (code, "<<<<<<< ours" in text) == (1, True)
    added = {line for side in sides for line in side.split("\n")} - set(base.split("\n"))
    assert added <= set(text.split("\n"))
