"""A document's headings, code and comments."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from remnic_ci.core.errors import BeyondLimits
from remnic_ci.core.text.outline import cells, markdown_outline

LINES = [
    *("", "", "", "text", "# One", "## Two ##", "## C#", "#", "#tag", " # Near", "---", "***"),
    *("- item", "* item", "-", "1. item", "  - nested", "  more", "    deep", "      deeper"),
    *("- # Inside", "-      code", "- - -", "- ***", "\tcode", "```", "  ```", "~~~", "> quote"),
]


@settings(max_examples=1000)
@given(st.lists(st.sampled_from(LINES), max_size=12))
def test_headings_and_code_are_those_of_commonmark(lines):
    text = "\n".join(lines)
    tokens = MarkdownIt("commonmark").parse(text)
    headings, code = [], set()
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        if token.type in ("fence", "code_block"):
            code.update(range(*token.map))
        elif token.type == "heading_open" and token.level == 0 and "\n" not in following.content:
            headings.append((following.content, token.map[0]))
    outline = markdown_outline(text)
    assert [(heading.text, heading.line) for heading in outline.headings] == headings
    assert outline.code == code


def test_a_comment_hides_the_headings_in_it():
    outline = markdown_outline("# One\n<!--\n\n# Two\n\n- a\n\n# Three\n-->\n# Four\n")
    assert [heading.text for heading in outline.headings] == ["One", "Four"]


def test_a_comment_in_a_code_span_is_text():
    text = "Write `<!--` to open and `-->` to close."
    assert markdown_outline(text).lines == [text]


@pytest.mark.parametrize("opening", ["```", "<!--"])
def test_a_block_that_never_closes_is_located(opening):
    assert markdown_outline(f"# One\n\n{opening}\n\n# Two\n\n# Three\n").unclosed == 2


@pytest.mark.parametrize("text", ["> " * 100, "- " * 100 + "a", "1. " * 100 + "a"])
def test_deep_nesting_is_refused(text):
    with pytest.raises(BeyondLimits):
        markdown_outline(text)


def test_an_escaped_pipe_stays_in_its_cell():
    row = r"| a \| b |  | c |"
    assert [row[cell.start : cell.end] for cell in cells(row)] == [r"a \| b", "", "c"]
