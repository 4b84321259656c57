"""Counting files by language."""

import pytest

from remnic_ci.codebase.files.languages import count_languages


@pytest.mark.parametrize(
    ("sources", "counts"),
    [
        ({}, {"C": 2}),
        ({"a.cc": 1}, {"C++": 3}),
        ({"a.m": 1}, {"Objective-C": 3}),
        ({"a.c": 5, "b.cpp": 1}, {"C": 7, "C++": 1}),
    ],
)
def test_headers_go_to_the_language_with_most_files(sources, counts):
    assert count_languages({"a.h": 2, **sources}) == counts
