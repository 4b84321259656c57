"""The stored card, and its kept versions."""

import pytest
from support.samples import monorepo
from support.sandbox import raised

CARD = "docs/architecture-card.md"


@pytest.fixture
def stored(box):
    """One package, and its card."""
    box.put(monorepo(core=[])).data("card", "refresh")
    box.commit()
    return box


@pytest.fixture
def outgrown(stored):
    """A second package has come since the card was stored."""
    return stored.put(monorepo(ui=["core"]))


def test_an_absent_card_fails_the_check(box):
    assert "Run `remnic-ci card refresh`" in box.refusal("card", "refresh", "--check")


def test_refresh_says_what_it_wrote(box):
    assert box.cli("card", "refresh").out == f"Wrote {CARD}.\n"


def test_the_stored_card_is_the_one_that_show_prints(stored):
    assert stored.cli("card", "get").out == stored.cli("card", "show").out


def test_a_card_that_git_ignores_is_found(box):
    box.put({".gitignore": "docs/\n", CARD: "# Mine\n"})
    assert box.cli("card", "get").out == "# Mine\n"


def test_other_line_endings_are_no_reason_to_write(stored):
    stored.put({CARD: stored.text(CARD).replace("\n", "\r\n")})
    assert stored.cli("card", "refresh").out == f"{CARD} is up to date.\n"
    assert stored.data("card", "history") == []


def test_one_more_source_file_does_not_make_it_stale(stored):
    stored.put({"pkgs/core/more.js": ""})
    assert stored.cli("card", "refresh", "--check").code == 0
    assert raised(stored.report()) == []


def test_a_new_package_makes_it_stale(outgrown):
    assert f"{CARD} is stale" in outgrown.refusal("card", "refresh", "--check")


def test_diff_names_the_new_edge(outgrown):
    assert "added edge to `core` in `ui`" in outgrown.cli("card", "diff").out


def test_diff_compares_with_a_kept_version(outgrown):
    assert outgrown.data("card", "refresh")["version"] == 1
    assert "+- `ui`" in outgrown.data("card", "diff", "--version", "1")["diff"]


def test_diff_takes_one_thing_to_compare_with(box):
    assert "not both" in box.refusal("card", "diff", "--base", "main", "--version", "1", code=2)


def test_revert_restores_a_version_and_keeps_the_current_card(outgrown):
    first = outgrown.text(CARD)
    outgrown.data("card", "refresh")
    assert "the card that was there is version 2" in outgrown.cli("card", "revert", "1").out
    assert outgrown.text(CARD) == first
    assert [kept["version"] for kept in outgrown.data("card", "history")] == [1, 2]


def test_revert_to_an_unknown_version_points_to_the_history(stored):
    assert "See `remnic-ci card history`" in stored.refusal("card", "revert", "9")


def test_a_version_kept_by_the_first_release_opens(box):
    box.put({".git/remnic-ci/v1/cards/3.md": "# Kept\n"}).data("card", "revert", "3")
    assert box.text(CARD) == "# Kept\n"
