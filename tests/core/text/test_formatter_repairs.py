"""What formatters were seen to do to real records, none of which changes a word."""

import pytest

from remnic_ci.core.text.equivalence import equivalent

IN_AN_ITEM = "1. Names:\n   | <ul><li>plan</li></ul> |\n{}. Instrumentation\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Text.\n\n[^1]: A note.\n[ADR]: ./1.md\n", "Text.\n\n[^1]: A note.\n\n[adr]: ./1.md\n"),
        ("[^1]: A note.\n[ADR]: ./1.md\n", "[^1]:\n    A note. [ADR]:\n    ./1.md\n"),
        ("Defined in (ADR-45)[1].", "Defined in [ADR-45](1)."),
        (IN_AN_ITEM.format(2), IN_AN_ITEM.format(1)),
    ],
    ids=["definition-below-a-footnote", "joined-to-it", "reversed-link", "html-list-in-an-item"],
)
def test_a_repair_is_no_edit(before, after):
    assert equivalent(before, after)


@pytest.mark.parametrize(
    ("before", "after"),
    [("Take f(x)[0].", "Take f(x)[1]."), ("Use <code>a[]</code>.", "Use <code>a</code>.")],
)
def test_brackets_that_mean_something_still_count(before, after):
    assert not equivalent(before, after)
