"""The `state-*` rules, beyond the examples on their pages."""

import pytest
from support.memory import new_findings
from support.samples import STATE, entry, log
from support.sandbox import only
from support.state import raised

ONE, TWO, THREE = entry(1), entry(2), entry(3)
BOTH = entry(1, "superseded by AD-002") + TWO


def says(text, **more):
    return log(entry(1, says=text, **more))


CHANGES = {
    "operator": (says("Keep n < 5."), says("Keep n <= 5."), ["state-rewritten"]),
    "sign": (says("Add 5."), says("Add -5."), ["state-rewritten"]),
    "struck-word": (says("Do not cache."), says("Do ~~not~~ cache."), ["state-rewritten"]),
    "struck-when-retired": (says("Cache."), says("~~Cache.~~", status="deprecated"), []),
    "product-is-no-path": (says("Use Vue.js."), says("Use Next.js."), ["state-rewritten"]),
    "word-pair-is-no-path": (
        says("Allow read/write."),
        says("Allow read/delete."),
        ["state-rewritten"],
    ),
    "glob": (says("Lint `src/**/*.py`."), says("Lint `lib/**/*.py`."), ["state-edited"]),
    "code-block": (
        log(ONE + "```\nmax = 1\n```\n\n"),
        log(ONE + "```\nmax = 2\n```\n\n"),
        ["state-rewritten"],
    ),
    "prose-after-the-status": (log(ONE), log(ONE + "Except on Fridays.\n\n"), ["state-edited"]),
    "footer-moves-down": (
        log(ONE, "Keep appending.\n\n"),
        log(ONE, TWO, "Keep appending.\n\n"),
        [],
    ),
    "footer-updated": (log(ONE, "_Next: 2_\n\n"), log(ONE, TWO, "_Next: 3_\n\n"), []),
    "group-heading-added": (log(ONE), log(ONE, "#### Billing\n\n", TWO), []),
    "introduction-added": (log(ONE), log(ONE, "Then billing began.\n\n", TWO), ["state-edited"]),
    "sentence-under-the-status": (
        log(entry(1, "active\nNever purge.")),
        log(entry(1, "active\nAlways purge.")),
        ["state-rewritten"],
    ),
    "field-below-a-rule": (
        says("A.", more="\n---\n\n- **Forbid**: a -> b\n"),
        says("A.", more="\n---\n\n- **Forbid**: a -> c\n"),
        ["state-rewritten"],
    ),
    "successor-in-a-field": (
        log(ONE),
        log(entry(1, "superseded", more="- **Superseded by**: AD-002\n"), TWO),
        [],
    ),
    "retired-in-the-title": (
        log(ONE.replace("001", "001: Disks")),
        log(BOTH.replace("001", "001: Disks — SUPERSEDED")),
        [],
    ),
    "standards-are-no-entries": (
        log("- AD-001: A.\n- **UTF-8**: always\n\n"),
        log("- AD-001: A.\n\n"),
        ["state-text-lost"],
    ),
    "bullet-in-the-handoff": (
        log(ONE),
        log(ONE, handoff="- **AD-002**: Use one queue per tenant.\n"),
        ["state-misplaced"],
    ),
    "field-filled-in": (says("A.", scope="TBD"), says("A.", more="- **Forbid**: a -> b\n"), []),
    "field-dropped": (says("A.", more="- **Forbid**: a -> b\n"), says("A."), ["state-rewritten"]),
    "unusual-field-added": (
        says("A."),
        says("A.", more="- **Exception**: Fridays\n"),
        ["state-edited"],
    ),
    "title-added": (log(ONE), log(ONE.replace("AD-001", "AD-001: Replicas")), []),
    "scope-cites-a-new-entry": (
        log(ONE),
        log(entry(1, scope="billing (AD-002)"), TWO),
        ["state-edited"],
    ),
    "decision-gains-a-citation": (
        says("A b."),
        log(entry(1, says="A b (but see AD-002)."), TWO),
        ["state-edited"],
    ),
    "cites-an-old-entry": (
        log(ONE, TWO),
        log(entry(1, scope="billing (AD-002)"), TWO),
        ["state-rewritten"],
    ),
    "renumbered": (log(ONE), log(ONE.replace("AD-001", "AD-002")), ["state-rewritten"]),
    "renumbered-out-of-a-collision": (
        log(ONE, entry(1, says="B.")),
        log(ONE, entry(2, says="B.")),
        [],
    ),
    "copy-removed": (log(ONE, ONE), log(ONE), []),
    "sorted": (log(TWO, ONE), log(ONE, TWO), []),
    "one-entry-moved": (log(ONE, TWO, THREE), log(THREE, ONE, TWO), ["state-reordered"]),
    "moved-into-the-handoff": (log(ONE, TWO), log(ONE, handoff=TWO), ["state-misplaced"]),
    "copied-into-the-handoff": (log(ONE), log(ONE, handoff=ONE), []),
    "taken-number-in-the-handoff": (
        log(ONE),
        log(ONE, handoff=entry(1, says="Hire a cook.")),
        ["state-misplaced"],
    ),
    "misplaced-entry-overwritten": (log(ONE, handoff=TWO), log(ONE), ["state-removed"]),
    "heading-dropped": (log(ONE), log(ONE).replace("## Decisions\n", ""), ["state-sections"]),
    "two-in-a-cycle": (
        None,
        log(entry(1, "superseded by AD-002"), entry(2, "superseded by 1")),
        ["state-supersession"] * 2,
    ),
    "superseded-by-nothing": (None, log(entry(1, "superseded")), ["state-supersession"]),
    "revived": (log(BOTH), log(ONE, TWO), ["state-supersession"]),
    "revived-as-its-successor-retires": (log(BOTH), log(ONE, entry(2, "reverted")), []),
    "no-date": (None, log(ONE.replace("2024-05-06", "soon")), ["state-fields"]),
    "long-handoff": (None, log(handoff="word " * 900), ["state-handoff"]),
    "no-handoff": (None, "## Decisions\n", ["state-handoff"]),
    "conflict": (
        log(ONE),
        log(ONE, "<<<<<<< a\n", TWO, "=======\n", THREE, ">>>>>>> b\n"),
        ["state-sections"],
    ),
}


@pytest.mark.parametrize("name", CHANGES)
def test_a_change(name):
    before, after, expected = CHANGES[name]
    assert raised(before, after) == expected


def test_the_message_shows_the_changed_words_at_their_line():
    [finding] = new_findings({STATE: log(ONE)}, {STATE: log(ONE.replace("Slower", "Faster"))})
    assert finding.line == 8
    assert finding.message == "AD-001 was reworded. Trade-off: `slower` → `faster`."


def test_an_unclosed_code_block_is_named_as_the_cause_of_a_loss():
    findings = new_findings({STATE: log(ONE)}, {STATE: log("```\n", ONE)})
    explained = {f.rule.id for f in findings if "line 5 is never closed" in f.hint}
    assert explained == {"state-removed", "state-sections"}


def test_a_stale_branch_loses_nothing_and_leaves_no_gap(box):
    report = box.review({STATE: log(ONE)}, {STATE: log(ONE, THREE)}, {STATE: log(ONE, TWO)})
    assert report["findings"] == []


def test_a_number_that_the_base_gave_out_since(box):
    finding = only(
        box.review(
            {STATE: log(ONE)},
            {STATE: log(ONE, entry(2, says="Mine."))},
            {STATE: log(ONE, TWO, THREE)},
        )
    )
    assert finding["rule"] == "state-duplicate-id"
    assert "the next free number, AD-004" in finding["hint"]
