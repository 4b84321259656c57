"""Reading `enforce` rules from their text."""

import pytest

from remnic_ci.decisions.constraints import checked_rules, read_rule, sentences_in
from remnic_ci.decisions.forms.imports import Acyclic, Ban, Independent, Layered, Nobody, Only
from remnic_ci.decisions.forms.lists import NoRule


@pytest.mark.parametrize(
    ("sentence", "form"),
    [
        ("a must not import b, c and d", Ban(("a",), ("b", "c", "d"))),
        ("Nothing may import @old/*", Nobody(("/",), (), ("@old/*",))),
        ("only a, b may import c", Only(("/",), ("a", "b"), ("c",))),
        ("layers a > b | c, d", Layered(tuple("abcd"), ((("a",),), (("b",), ("c", "d"))))),
        ("src/{a, b}, c are independent", Independent(("src/a", "src/b", "c"))),
        ("no cycles among src/*", Acyclic(("src/*",))),
    ],
)
def test_each_form(sentence, form):
    assert read_rule(sentence) == form


@pytest.mark.parametrize(
    "sentence",
    ["keep it clean", "the domain must not import the web", "layers a", "layers a > > b"],
)
def test_prose_is_no_form(sentence):
    with pytest.raises(NoRule):
        read_rule(sentence)


@pytest.mark.parametrize(
    "text",
    [
        "a must not import b; layers c/* > d",
        "`a must not import b`; `layers c/* > d`.",
        "`a must not import b`, `layers c/* > d`",
        "`a` must not import `b`; layers c/\\* &gt; d",
        "a must not\n  import b; layers c/*\n  \\> d",
        "a must not import b\nlayers c/* > d",
        "\n  - a must not import b\n  * layers c/* > d\n",
        "a must not import b<br>layers c/* > d; none",
    ],
)
def test_two_rules_however_they_are_laid_out(text):
    assert sentences_in(text) == ["a must not import b", "layers c/* > d"]


def test_a_leading_star_is_a_glob_and_no_bullet():
    assert sentences_in("* must not import b") == ["* must not import b"]


@pytest.mark.parametrize("text", ["", "keep it clean", "nothing may import a; be nice"])
def test_a_writer_refuses_what_is_no_rule(text):
    with pytest.raises(NoRule, match="only A may import B"):
        checked_rules(text)


def test_a_line_of_prose_leaves_the_rules_around_it():
    assert sentences_in("nothing may import a\nbe nice") == ["nothing may import a", "be nice"]


def test_braces_cannot_multiply_a_rule_without_end():
    with pytest.raises(NoRule, match="more than 500 names"):
        read_rule("layers a{1..199} > b{1..199} > c{1..199}")
