"""`brief` and `state resume` within a number of bytes."""

import pytest
from support.samples import STATE, entry, log, monorepo, path_of, pause, record

from remnic_ci.commands.common.budget import clipped

ENTRIES = [entry(number, says=f"Rule {number} " + "é<wörd> " * 30) for number in range(1, 121)]
DIARY = "".join(f"- Day {day}: " + "much happened " * 60 + "\n" for day in range(40))


@pytest.fixture
def crowded(box):
    return box.put({**monorepo(core=[]), STATE: log(*ENTRIES)})


@pytest.fixture(params=[("brief",), ("state", "resume")], ids=" ".join)
def text(request, crowded):
    return lambda *options: crowded.cli(*request.param, *options).out


def test_the_default_budget_is_used_but_not_passed(text):
    assert 7500 < len(text().encode()) <= 8000


@pytest.mark.parametrize("max_bytes", [1, 40, 300, 1500])
def test_any_budget_holds(text, max_bytes):
    assert len(text("--max-bytes", max_bytes).encode()) <= max_bytes


def test_zero_lifts_the_limit(text):
    whole = text("--max-bytes", "0")
    assert whole.count("AD-") == len(ENTRIES)
    assert "Left out" not in whole


def test_the_newest_decisions_get_the_room(text):
    assert "AD-120" in text()
    assert "AD-001" not in text()


def test_a_later_date_makes_a_decision_newer(text, crowded):
    crowded.put({STATE: log(ENTRIES[0].replace("2024", "2025"), *ENTRIES[1:])})
    assert "AD-001" in text()


def test_a_long_log_does_not_crowd_out_a_short_one(text, crowded):
    crowded.put({path_of(1): record(1)})
    assert "ADR-0001" in text()


def test_a_decision_with_rules_comes_before_newer_ones(text, crowded):
    crowded.put({STATE: log(entry(0, more="- **Forbid**: core -> moment\n"), *ENTRIES)})
    assert "core must not import moment" in text("--max-bytes", "900")


def test_the_end_counts_what_was_left_out_and_says_how_to_ask(text):
    *shown, end = text().splitlines()
    missing = len(ENTRIES) - sum("AD-" in line for line in shown)
    assert end.startswith(
        f"Left out: {missing} active decisions (ask `why PATH` or `search WORDS`)"
    )


def test_the_next_step_survives_at_the_end_of_a_huge_handoff(text, crowded):
    crowded.put({STATE: log(*ENTRIES, handoff=DIARY + pause())})
    assert "Add the index." in text()
    assert "AD-120" in text()
    assert "part of the Handoff" in text()


def test_json_stays_whole(text):
    assert text("--format", "json", "--max-bytes", "50").count('"id": "AD-') == len(ENTRIES)


def test_a_negative_budget_is_refused(crowded):
    assert "x>=0" in crowded.refusal("brief", "--max-bytes", "-1", code=2)


def test_the_card_has_room_beside_a_long_log(crowded):
    assert "`core`" in crowded.cli("brief").out


def test_the_decisions_for_a_path_come_first(crowded):
    crowded.put({"tax.py": "# AD-007\n"})
    text = crowded.cli("brief", "--for", "tax.py").out
    assert text[text.index("AD-") :].startswith("AD-007")


def test_a_clipped_text_keeps_its_ending():
    text = clipped("finding\n" * 100, 200, ending="\nFailed")
    assert text.startswith("finding\n")
    assert text.endswith("raise max-bytes to see it.\nFailed")
    assert len(text.encode()) <= 200
