"""How a difference in words is shown."""

from remnic_ci.core.text.tokens import changed_words

LONG = [f"word{number}" for number in range(900)]


def test_each_kind_of_difference_is_named():
    shown = changed_words(["a", "b", "c", "d", "e"], ["x", "b", "d", "e", "y"])
    assert shown == "`a` → `x`; removed `c`; added `y`"


def test_only_the_first_differences_are_shown():
    assert changed_words(["a", "b", "c"], ["x", "b", "y"], most=1) == "`a` → `x`; …"


def test_a_long_text_is_not_said_to_lose_its_last_words():
    assert changed_words(LONG, ["daily", *LONG, "end"]) == "added `daily`; …"


def test_a_long_text_with_one_difference_shows_only_that():
    assert changed_words(LONG, ["daily", *LONG]) == "added `daily`"
