"""Every link in the manual leads to a file, and to a heading in it."""

import re
from itertools import pairwise

import pytest
from markdown_it import MarkdownIt
from support.sandbox import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("C*.md")), *sorted(ROOT.glob("docs/**/*.md"))]


def tokens_of(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text("utf-8"))


def local_links(page):
    for token in tokens_of(page):
        for child in token.children or ():
            if child.type == "link_open" and "://" not in child.attrs["href"]:
                yield child.attrs["href"]


def anchors(page):
    """As GitHub makes them."""
    tokens = tokens_of(page)
    for before, token in pairwise(tokens):
        if before.type == "heading_open":
            yield re.sub(r"[^\w -]", "", token.content.lower()).replace(" ", "-")


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page
    if path:
        target = page.parent / path
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_link_is_dead(page):
    assert [link for link in local_links(page) if not leads_somewhere(page, link)] == []
