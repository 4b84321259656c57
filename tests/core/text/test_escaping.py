"""The repository's text stays text."""

import json
import re
from html.parser import HTMLParser

import cmarkgfm
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.samples import path_of, record

from remnic_ci.core.text.escaping import cell, markdown, mermaid_label

HOSTILE = (
    "`a`` | <b> *c* [d](http://e.invalid) www.f.invalid @g #1 :x: $h$ &amp; "
    "##[group] \x1b[2J\n::stop::"
)
PIECES = [*"`*_[]()<>|\\~&#!$ \n-+=:@a1.", "http://", "www.", "<!--", "```", "&lt;", "a@b.cd"]


class Rendered(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags = []
        self.links = []
        self.prose = ""
        self._in_code = False
        self.feed(cmarkgfm.github_flavored_markdown_to_html(text))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        if tag == "a":
            self.links.append(dict(attributes)["href"])
        self._in_code = tag == "code"

    def handle_endtag(self, _):
        self._in_code = False

    def handle_data(self, data):
        self.prose += "" if self._in_code else data


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_escaped_text_makes_nothing_but_code_spans(text):
    line = Rendered(f"- {markdown(text)} end")
    assert [tag for tag in line.tags if tag != "code"] == ["ul", "li"]
    assert "@" not in line.prose
    row = Rendered(f"|a|b|\n|-|-|\n| {cell(text)} | end |\n")
    assert row.prose.split()[-1] == "end"
    assert set(row.tags) <= {"table", "thead", "tbody", "tr", "th", "td", "code"}


def test_the_repositorys_text_stays_text_in_every_output(box):
    quoted = json.dumps(HOSTILE)
    head = {
        path_of(1): record(1, "superseded", title=quoted),
        path_of(2): record(2, quoted, "supersedes: 1\n"),
        "package.json": {
            "name": HOSTILE,
            "bin": {HOSTILE: HOSTILE},
            "dependencies": {"b": "file:b"},
        },
        "b/package.json": {"name": "end"},
    }
    box.fork({}, head).commit(message=HOSTILE)
    for output in ("text", "github", "markdown", "json", "sarif", "gitlab"):
        printed = box.cli("check", "--base", "main", "--format", output).out
        assert not re.search(r"(?m)\x1b|##\[|^\s*::stop", printed), output
    for name in ("report.md", "card.md", "card-diff.md", "decisions.md"):
        page = Rendered(box.text(f"remnic-report/{name}"))
        assert not {"b", "img"} & set(page.tags), name
        assert all(link.startswith("../docs/adr/") for link in page.links), name
        assert not re.search(r"@g|#1|:x:", page.prose), name


@pytest.mark.parametrize("name", ["tada", "100", "1234", "+1", "-1", "8ball", "1st_place_medal"])
def test_no_word_becomes_an_emoji(name):
    assert markdown(f"at :{name}: now") == f"at `:{name}:` now"


def test_a_time_is_no_emoji():
    assert markdown("at 12:30:45") == "at 12:30:45"


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Set the direction LR", '"Set the direction#32;LR"'),
        ("1. First", '"1#46; First"'),
        ("- dash", '"#45; dash"'),
        ("_private_ snake_case", '"#95;private#95; snake_case"'),
        ("www.example.com", '"www#46;example.com"'),
        ("pkg/ui-kit 1.2", '"pkg/ui-kit 1.2"'),
    ],
)
def test_a_mermaid_label_holds_no_syntax(text, label):
    assert mermaid_label(text) == label
