"""`state-text-lost`: text about decisions is protected, whatever its form."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.memory import new_findings
from support.samples import STATE, entry, log, table
from support.state import findings_of, raised, sections

LOST = ["state-text-lost"]
ONE, TWO = entry(1), entry(2)
BULLETS = "- 2026-01-02: Keep one ledger.\n- 2026-01-03: Store cents.\n\n"
ROWS = table(
    "2026-01-02 | Keep one ledger | active",
    "2026-01-03 | Store cents | active",
    columns="Date | Decision | Status",
)
BLOCKS = {
    "paragraph": "We chose {} for\nthe ledger.\n\n",
    "bullet": "- Use {}.\n\n",
    "nested": "- Storage\n  - Use {}.\n\n",
    "numbered": "1. Use {}.\n\n",
    "task": "- [x] Use {}.\n\n",
    "row": "| Topic | Choice |\n|---|---|\n| Books | {} |\n\n",
    "quote": "> Use {}.\n\n",
    "heading": "#### Use {}\n\n",
    "code": "```\nengine = {}\n\nsize = 1\n```\n\n",
    "emphasised": "_Use {}._\n\n",
    "html": "<p>Use {}.</p>\n\n",
    "footnote": "[^1]: Use {}.\n\n",
}
HEADINGS = [
    "## Decisions",
    "## Open decisions",
    "## Context\n\n### Decisions so far",
    "# Decisions",
    "## Decisões",
    "## Entscheidungen",
    "## 技术决策",
    "Decisions\n---------",
]


@given(
    st.sampled_from(HEADINGS),
    st.lists(st.sampled_from([*BLOCKS.values(), None]), min_size=1, max_size=6),
    st.data(),
)
def test_deleting_any_block_under_a_heading_about_decisions_is_noticed(heading, kinds, data):
    blocks = []
    for number, kind in enumerate(kinds, start=1):
        if kind is None:
            blocks.append(entry(number))
        else:
            blocks.append(kind.format(f"engine{number}"))
    before = sections(f"{heading}\n\n{''.join(blocks)}")
    del blocks[data.draw(st.integers(0, len(blocks) - 1))]
    losses = {"state-text-lost", "state-removed", "state-rewritten"}
    assert losses.intersection(raised(before, sections(f"{heading}\n\n{''.join(blocks)}")))


@pytest.mark.parametrize("block", BLOCKS.values(), ids=BLOCKS)
def test_one_changed_word_is_a_loss(block):
    assert raised(log(block.format("Postgres")), log(block.format("Redis"))) == LOST


@pytest.mark.parametrize("block", BLOCKS.values(), ids=BLOCKS)
def test_moving_a_block_to_another_section_is_free(block):
    text = block.format("Postgres")
    assert raised(log(text), log() + f"\n## Notes\n\n{text}") == []


FREE = {
    "added": (BULLETS, "- 2026-01-01: Ship weekly.\n" + BULLETS),
    "swapped": ("- Keep one ledger.\n- Store cents.\n\n", "- Store cents.\n- Keep one ledger.\n\n"),
    "rows-to-bullets": (ROWS, BULLETS),
    "joined": ("- Keep one ledger.\n- Store cents.\n\n", "Keep one ledger. Store cents.\n\n"),
    "split": ("Keep one ledger. Store cents.\n\n", "- Keep one ledger.\n- Store cents.\n\n"),
    "words-appended": (BULLETS, BULLETS.replace("cents.", "cents, as integers.")),
    "column-inserted": (
        ROWS,
        table(
            "2026-01-02 | Ana | Keep one ledger",
            "2026-01-03 | Bo | Store cents",
            columns="Date | By | Decision",
        ),
    ),
    "given-numbers": (
        "- 2024-05-06: Keep 1 replicas of the ledger.\n\n",
        ONE,
    ),
    "status-cell": (ROWS, ROWS.replace("active", "deprecated")),
    "status-line": ("Store cents.\nStatus: active\n\n", "Store cents.\nStatus: deprecated\n\n"),
    "struck-through": (BULLETS, BULLETS.replace("Store cents", "~~Store cents~~")),
    "backticks": ("- Call close() first.\n\n", "- Call `close()` first.\n\n"),
    "backticks-dropped": ("- Call `close()` first.\n\n", "- Call close() first.\n\n"),
}


@pytest.mark.parametrize(("before", "after"), FREE.values(), ids=FREE)
def test_what_keeps_every_word_is_free(before, after):
    assert raised(log(before), log(after)) == []


DAMAGE = {
    "ticked": ("- [ ] Store cents.\n\n", "- [x] Store cents.\n\n"),
    "negated": ("- Store cents.\n\n", "- Never store cents.\n\n"),
    "negated-inside": ("- Do store cents.\n\n", "- Do not store cents.\n\n"),
    "commented-out": ("- Store cents.\n\n", "<!-- Store cents. -->\n\n"),
    "brackets-in-code": ("- Tags are a `string[]`.\n\n", "- Tags are a `string`.\n\n"),
    "starts-like-a-placeholder": ("No card numbers are stored.\n\n", ""),
    "rule-about-decisions": ("No decision is final without a review.\n\n", ""),
    "dated-amendment": ("Updated 2026-01-02: store cents.\n\n", ""),
    "cells-swapped": (
        table("Books | Postgres", "Jobs | Redis", columns="Topic | Choice"),
        table("Books | Redis", "Jobs | Redis", "Logs | Postgres", columns="Topic | Choice"),
    ),
}


@pytest.mark.parametrize(("before", "after"), DAMAGE.values(), ids=DAMAGE)
def test_a_subtle_loss_is_noticed(before, after):
    assert raised(log(before), log(after)) == LOST


@pytest.mark.parametrize(
    "navigation",
    [
        "_No decisions yet._",
        "No architectural decisions have been recorded yet.",
        "(none yet)",
        "- None.",
        "_Nenhuma decisão registrada ainda._",
        "Sem decisões até o momento.",
        "TBD",
        "To be added.",
        "There are no decisions yet.",
        "_No decisions yet. Add one below._",
        "<sub>Last updated: yesterday</sub>",
        "(Last reviewed: Jan 5, 2026)",
        "Updated: 5 January 2026",
        "Index: [AD-001](#ad-001) · [AD-002](#ad-002)",
        "| ID | Decision |\n|---|---|\n| — | — |",
        "**Last updated:** 2026-01-05 (after the review)",
        "_Última atualização: 05/01/2026_",
        "Updated: 2026-01-05",
        "Next number: AD-002",
        "### Contents\n\n- [Storage](#storage)\n  - [Ledger](#ledger)",
        "<details>\n<summary>Older</summary>\n\n</details>",
        '<a id="storage"></a>',
        "[spec]: https://example.invalid/spec",
        "---",
    ],
)
def test_navigation_may_go(navigation):
    assert raised(log(f"{navigation}\n\n"), log(ONE)) == []


@pytest.mark.parametrize("title", ["Progress", "Decision engine", "Lessons"])
def test_other_sections_are_free(title):
    before = sections(f"## Decisions\n\n## {title}\n\n{BULLETS}")
    assert raised(before, before.replace(BULLETS, "")) == []


def test_a_title_that_names_the_whole_file_protects_nothing():
    before = log(ONE).replace("# STATE", f"# State and decisions\n\n{BULLETS}")
    assert raised(before, before.replace(BULLETS, "")) == []


def test_a_handoff_in_a_chapter_of_decisions_is_free():
    before = f"# Decisions\n\n{BULLETS}## Handoff\n\n- **Feature**: billing\n"
    assert raised(before, before.replace("billing", "search")) == []


def test_deleting_the_file_loses_each_block():
    assert raised(log(BULLETS), None) == LOST * 2


def test_dropping_a_copy_that_says_more_is_a_loss():
    fuller = ONE.replace("Disks fail.", "The auditor asked.")
    assert raised(log(ONE, fuller), log(ONE)) == LOST


def test_the_message_quotes_what_is_gone():
    [finding] = findings_of(log(BULLETS, ONE), log("- 2026-01-02: Keep one ledger.\n\n", ONE))
    assert finding.message == "This text about decisions is gone: `2026-01-03: Store cents.`."


def test_a_rewording_is_shown_at_its_line():
    [finding] = findings_of(log(BULLETS), log(BULLETS.replace("cents", "floats")))
    assert finding.line == 6
    assert finding.message.endswith("Changed: `cents` → `floats`.")


@pytest.mark.parametrize("title", ["Решения", "Decisioni", "Decided", "ADRs"])
def test_other_words_for_decisions_protect_their_text(title):
    heading = f"# State\n\n## {title}\n\n- Keep one ledger.\n"
    found = new_findings({STATE: heading + "- Store cents.\n"}, {STATE: heading})
    assert [finding.rule.id for finding in found] == ["state-text-lost"]


def test_a_promise_of_decisions_is_a_placeholder():
    base = {STATE: log("_Decisions will be recorded here._\n\n")}
    assert new_findings(base, {STATE: log(entry(1))}) == []
