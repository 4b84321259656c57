"""Counting the words that a write or a merge loses."""

import pytest

from remnic_ci.core.text.loss import lost_in_merge, lost_words
from remnic_ci.core.text.three_way import Versions


def test_one_of_two_equal_words_is_a_loss():
    assert lost_words("never ever never", "never ever") == ["never"]


def test_markup_is_no_word():
    assert lost_words("- **one** _two_", "one two") == []


@pytest.mark.parametrize(
    ("ours", "theirs", "merged", "lost"),
    [
        ("a b", "a c", "a b c", []),
        ("a b", "a b", "a b", []),
        ("", "a c", "c", []),
        ("a b", "a c", "a b", ["c"]),
        ("a b", "a", "b", ["a"]),
    ],
)
def test_a_merge_owes_what_neither_side_removed(ours, theirs, merged, lost):
    assert lost_in_merge(Versions("a", ours, theirs), merged) == lost
