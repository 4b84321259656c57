"""`search`."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.samples import STATE, entry, log, path_of, record

from remnic_ci.core.text.search import Searchable, search


@pytest.fixture
def shop(box):
    return box.put(
        {
            path_of(1): record(1, body="Mail waits for a warm cache. " * 30),
            path_of(2): record(2, title="Caching prices"),
            path_of(3): record(3, "rejected", title="Cache everything"),
            path_of(4): record(4, title="Sessões expiram", body="我们使用消息队列处理订单。"),
            STATE: log(entry(1), entry(2, says="Pass --dry-run to deploys.")),
        }
    )


def ids(box, *words):
    return [found["id"] for found in box.data("search", *words)]


def test_another_form_in_a_title_comes_before_many_uses_in_a_text(shop):
    assert ids(shop, "cache") == ["ADR-0002", "ADR-0001"]


def test_all_includes_retired_decisions(shop):
    assert "ADR-0003" in ids(shop, "cache", "--all")


def test_the_limit_keeps_the_best(shop):
    assert ids(shop, "cache", "--limit", "1") == ["ADR-0002"]


def test_a_question_is_a_search(shop):
    assert ids(shop, "When does the", "mail go out?") == ["ADR-0001"]


def test_an_id_finds_its_decision(shop):
    assert ids(shop, "AD-002") == ["AD-002"]


def test_a_word_may_start_with_dashes(shop):
    assert ids(shop, "--dry-run") == ["AD-002"]


def test_accents_do_not_matter(shop):
    assert ids(shop, "sessoes") == ["ADR-0004"]


def test_words_are_found_in_a_script_without_spaces(shop):
    [found] = shop.data("search", "队列")
    assert "消息队列" in found["excerpt"]


def test_the_passage_that_matched_is_shown(shop):
    assert "Mail waits for a warm cache" in shop.cli("search", "warm").out


@pytest.mark.parametrize("words", ["zebra", 'zebra" OR (', "*", "NEAR(", "zebra:"])
def test_nothing_found_is_exit_1(shop, words):
    done = shop.cli("search", words, "--format", "json")
    assert (done.code, done.out) == (1, "[]\n")


def test_nothing_found_says_what_to_try(shop):
    assert "Try others" in shop.cli("search", "zebra").out


@settings(max_examples=60)
@given(st.text(st.characters(), max_size=30))
def test_any_words_are_a_valid_search(words):
    hits = search([Searchable("Prices", f"{words} whole cents")], f"{words} cents", limit=5)
    assert [hit.position for hit in hits] == [0]


def test_an_id_is_found_without_its_zeros(box):
    box.put({path_of(n): record(n, title="Replicas", body="Keep some.") for n in (1, 2, 3)})
    assert box.data("search", "ADR-2")[0]["id"] == "ADR-0002"


def test_an_excerpt_does_not_repeat_the_frontmatter(box):
    [found] = box.put({path_of(1): record(1, title="Cache prices")}).data("search", "cache")
    assert "title:" not in found["excerpt"]
