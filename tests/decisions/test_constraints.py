"""Reading `enforce` rules from their text."""

import contextlib
import random
import re

import pytest

from remnic_ci.decisions.constraints import checked_rules, read_rule, sentences_in
from remnic_ci.decisions.forms.form import ENDINGS
from remnic_ci.decisions.forms.grammar import FORMS, read_form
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


@pytest.mark.parametrize("form", FORMS)
def test_each_example_is_of_its_form_and_can_be_put_in_words(form):
    read = read_rule(form.EXAMPLE)
    assert type(read) is form
    assert all(f"`{name}`" in read.meaning() for name in read.subjects if name != "/")


@pytest.mark.parametrize(
    ("written", "texts"),
    [
        ('"a, b; c", "d and e"', ("a, b; c", "d and e")),
        ('"x except y at runtime"', ("x except y at runtime",)),
        ('"&nbsp;", "<br>", "a  b."', ("&nbsp;", "<br>", "a  b.")),
        (r'"say \"hi\"" or ' + "'\"b\"'", ('say "hi"', '"b"')),
        (r'"App\Db", "/\*", "`a`"', (r"App\Db", r"/\*", "`a`")),
        ('`"a"`, `b` and “c”', ("a", "b", "c")),
        ('"one\n    line"', ("one line",)),
    ],
)
@pytest.mark.parametrize("layout", ["{}; a must not exist", "`{}`; `a must not exist`."])
def test_a_quoted_text_stays_as_it_is(layout, written, texts):
    first, second = sentences_in(layout.format(f"src must not contain {written}"))
    assert (read_rule(first).texts, second) == (texts, "a must not exist")
    assert sentences_in(first) == [first]


def test_a_rule_in_backticks_is_no_text_of_the_one_before_it():
    text = '`nothing may contain "a"`, `b must not exist`'
    assert sentences_in(text) == ['nothing may contain "a"', "b must not exist"]


@pytest.mark.parametrize(
    ("written", "name"),
    [
        (r"App\Db", r"App\Db"),
        (r"App\\Db\*", r"App\Db\*"),
        (r"src\*", r"src\*"),
        (r"src/my\_pkg/\*", "src/my_pkg/*"),
        ("example.com/kit/...", "example.com/kit"),
        ("example.com/kit/....", "example.com/kit"),
        ("./...", "/"),
    ],
)
def test_how_a_name_is_read(written, name):
    assert read_rule(f"a must not import {written}").targets == (name,)


def test_endings_come_in_any_order_and_except_comes_last():
    form = read_rule("a must not import b, even indirectly At Runtime except c, *.d")
    assert (form.targets, form.exceptions) == (("b",), ("c", "*.d"))
    assert form.endings == {"even indirectly", "at runtime"}


@pytest.mark.parametrize(
    ("sentence", "advice"),
    [
        ("the domain should never depend on the web", "form is `A must not import B, C`"),
        ("only the db layer can import pg", "form is `only A may import B`"),
        ("domain can only import shared", "form is `A may only import B, C`"),
        ('src should not include "eval("', 'form is `A must not contain "TEXT"`'),
        ("migrations live in db", "form is `A must be in B, C`"),
        ("every package needs a README", "form is `A must have B`"),
        ("we use postgres", "as in `apps/web must use react >=19`"),
        ("src must not contain eval(", "not in quotes"),
        ('src must not contain "eval(', "not in quotes"),
        ('src must not contain "*"', "would match every line"),
        ("a must not import b/*, !b/c", "`except b/c`"),
        ("a must not import b except c at runtime", "not its last ending"),
        ("a must not import b outside comments", "`outside comments` means nothing"),
        ("a must not exist outside comments", "`outside comments` means nothing"),
        ('a must not contain "b" even indirectly', "`even indirectly` means nothing"),
        ('a containing "x" must not import b', "`containing` means nothing"),
        ("*a*a*a*a*a*a*b must not exist", "too many stars"),
        ("must use react ^19", "`^19` is not a version"),
        ("must use react or vue", "has no `or`"),
    ],
)
def test_a_sentence_in_no_form_gets_advice(sentence, advice):
    with pytest.raises(NoRule, match=re.escape(advice)):
        read_rule(sentence)


def test_any_sentence_is_read_or_refused():
    words = [word for form in FORMS for word in form.EXAMPLE.split()]
    words += [*ENDINGS, "except", "containing", "or", *"\"'`\\;,{}!\0*“", "\n", "\0ff\0", ">=", "9"]
    chance = random.Random(7)
    read = 0
    for _ in range(3000):
        parts = chance.choice(FORMS).EXAMPLE.split()
        for _ in range(chance.randrange(3)):
            parts.insert(chance.randrange(len(parts) + 1), chance.choice(words))
        for sentence in sentences_in(" ".join(parts)):
            with contextlib.suppress(NoRule):
                form = read_form(sentence)
                assert form.meaning()
                assert form.clauses()
                assert form.renamed(str) == form
                read += 1
    assert read > 1000
