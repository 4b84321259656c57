"""What the card takes from a README where the manifests are silent."""

import pytest
from support.card_views import card_of, changes_between, text_of

from remnic_ci.codebase.card.stored import is_fresh

SENTENCE = "Shop is a place to buy bicycles."
README = f"# Shop\n\n{SENTENCE} It has a cart.\n"
GO = {"go.mod": "module git.test/shop"}


def introduction(text, name="README.md"):
    return card_of({name: text}).overview.introduction


def test_it_gives_a_title_and_a_sentence():
    assert text_of({"README.md": README}).startswith(f"# Shop\n\n{SENTENCE}\n")


def test_a_manifests_name_comes_first():
    assert text_of(GO | {"README.md": README}).startswith(f"# git.test/shop\n\n{SENTENCE}\n")


def test_a_manifests_description_comes_first():
    files = {"package.json": {"description": "Sells tandems"}, "README.md": README}
    assert text_of(files).startswith("# Shop\n\nSells tandems\n")


def test_the_models_description_stays_that_of_the_manifests():
    assert card_of({"README.md": README}).overview.description == ""


@pytest.mark.parametrize(
    "above",
    [
        "[![Build](https://ci.test/a.svg)](https://ci.test) ![The size of it all](b.svg)",
        '<p align="center">\n  <img src="logo.png" alt="This is a logo of ours">\n</p>',
        "> This is a quotation, and long enough.",
        "<!-- This is a comment.\n\nThis is a second part of it. -->",
        "```\nThis is a line of code.\n\nThis is a second one.\n```",
        "**Note:** this is a release with known faults.",
        "This is a project that is no longer maintained.",
        "[The home page](a) | [All of the manual](b)",
        "- This is a list with one item",
        "<table><tr><td>This is a cell of a table</td></tr></table>",
        "Learn how it was designed and built.",
    ],
)
def test_what_stands_above_the_sentence_is_skipped(above):
    assert introduction(f"# Shop\n\n{above}\n\n{SENTENCE}").sentence == SENTENCE


@pytest.mark.parametrize(
    "text",
    [
        f"Shop\n====\n{SENTENCE}",
        f"====\nShop\n====\n\n|build| |size|\n\n.. image:: a.png\n\n{SENTENCE}",
        f"---\nlayout: page\n---\n# Shop #\n{SENTENCE}",
        f'<h1 align="center">\n<img src="a.png"><br>Shop\n</h1>\n<p>{SENTENCE}</p>',
        f"# :bike: Welcome to Shop!\r\n\r\n{SENTENCE}\r\n",
        f"# Shop: bicycles, fast\n## Features\nIt is a fast one.\n## About\n{SENTENCE}",
        "# [Shop](a)\n\n**Shop** is a [place][1] to\nbuy&nbsp;_bicycles_.\n- One\n- Two",
    ],
    ids=["underlined", "rst", "front-matter", "html", "greeting", "later-overview", "markup"],
)
def test_ways_to_write_the_same(text):
    assert introduction(text) == ("Shop", SENTENCE)


@pytest.mark.parametrize(
    "sentence",
    ["A fast way to sell bicycles", "Sell bicycles without a shop.", "这是一个销售自行车的商店。"],
)
def test_an_opening_line_need_be_no_definition(sentence):
    assert introduction(f"# Shop\n{sentence}").sentence == sentence


@pytest.mark.parametrize(
    "text",
    [
        "Demo",
        "# README\n",
        "# Deprecated\n",
        "# Installation\nThis is a step to take first.",
        "See our site for details.\n\nScala 2 must be installed first.",
        "This is a React project bootstrapped with a generator.",
        "These are the steps to take:\n1. Build",
        "## Usage\n## What is a cart?\nA cart is a list of goods.",
        b"\0",
    ],
)
def test_in_doubt_it_says_nothing(text):
    assert introduction(text) == ("", "")


@pytest.mark.parametrize("name", ["readme.md", "README.rst", "README"])
def test_other_file_names(name):
    assert introduction(README, name).sentence == SENTENCE


def test_an_excluded_readme_is_not_read():
    assert SENTENCE not in text_of({"README.md": README}, 'card.exclude=["README.md"]')


def test_its_words_stay_text():
    assert text_of({"README.md": "# Ask @team\nA note for @team alone"}).count("`@team`") == 2


@pytest.mark.parametrize("edited", ["# Store\n\nStore is a place to rent tandems.", None])
def test_an_edit_leaves_a_stored_card_fresh(edited):
    assert is_fresh(text_of({"README.md": README}), card_of({"README.md": edited}), 4096)


def test_an_edit_makes_no_row():
    assert changes_between(GO | {"README.md": README}, {"README.md": "# Store"}) == []
