"""A change that lifts a rule is pointed out, and one that keeps it is not."""

import pytest
from support.samples import enforcing, path_of, record
from support.sandbox import only, raised

BAN = "shop.db must not import os, shop.web"
LAYERS = "layers shop.web > shop.db > shop.text"
ALLOW = "shop.db may only import shop.text"
TEXT = 'src must not contain "a"'
NEEDS = 'src/shop/web must contain "import"'
DJANGO = {"pyproject.toml": '[project]\nname = "shop"\ndependencies = ["django~=5.1"]\n'}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (BAN, "shop.db must not import os"),
        (BAN, f"{BAN} at runtime"),
        ("only shop.db may import os", "only shop.db, shop.web may import os"),
        (LAYERS, "layers shop.web > shop.db"),
        ("layers shop.web > shop.db | shop.text", LAYERS),
        ("shop.* are independent", "no cycles among shop.*"),
        (BAN, f"{BAN} except old.py"),
        (f"{BAN} even indirectly", BAN),
        (f"{BAN} including tests", BAN),
        (ALLOW, f"{ALLOW}, any library"),
        (ALLOW, f"shop.web, {ALLOW}"),
        (f'{TEXT}, "b"', TEXT),
        (TEXT, f"{TEXT} outside comments"),
        (TEXT, 'src containing "c" must not contain "a"'),
        ('nothing may contain "a"', 'only src/shop/db may contain "a"'),
        (f"{NEEDS} outside comments", NEEDS),
        (NEEDS, f'{NEEDS} or "b"'),
        ("*.sql must not exist", "*.sql must be in src"),
        ("src must have shop", "src must have shop or docs"),
        ("must use django >=5", "must use django >=4"),
        ("must use django 5.1", "must use django 5"),
        ("must use django <6", "must use django"),
    ],
)
def test_a_weaker_rule(under, before, after):
    assert raised(under(before, enforcing(after), DJANGO)) == ["decision-weakened"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (BAN, "shop.db must not import shop.web, os, sys"),
        (BAN, "nothing may import os, shop.web"),
        (f"{BAN} at runtime", BAN),
        ("only shop.db, shop.web may import os", "only shop.db may import os"),
        ("shop.db must not import shop.web", LAYERS),
        (f"{BAN} except old.py", f"{BAN} even indirectly including tests"),
        (f"{ALLOW}, requests", ALLOW),
        (f"{TEXT} outside comments", 'nothing may contain "b", "a"'),
        ('src containing "c" must not contain "a"', TEXT),
        (NEEDS, f'{NEEDS}, "shop" outside comments'),
        ("*.sql must be in src", "*.sql, *.db must not exist"),
        ("must use django >=4", "must use Django 5.1"),
        ("must use django >=4.0", "must use django >=4"),
        ("must use django <6.0", "must use django <6"),
    ],
)
def test_a_rule_that_is_no_weaker(under, before, after):
    assert raised(under(before, enforcing(after), DJANGO)) == []


def test_it_heads_the_report(box, under):
    under(BAN, {path_of(1): record(1), path_of(2): record(2, "nope")})
    text = box.text("remnic-report/report.md")
    assert text.index("decision-weakened") < text.index("What to fix")


SUPERSEDED = {path_of(1): record(1, "superseded", f"enforce: ['{BAN}']\nsuperseded_by: ADR-0002\n")}


def test_a_successor_without_the_rule(under):
    finding = only(under(BAN, {**SUPERSEDED, path_of(2): record(2)}))
    assert finding["message"].startswith("ADR-0001 is now superseded, and no accepted decision")


def test_a_successor_with_the_rule(under):
    assert raised(under(BAN, {**SUPERSEDED, **enforcing(BAN, number=2)})) == []


def test_a_removed_record_takes_its_rule_along(under):
    assert raised(under(BAN, {path_of(1): None})) == ["adr-removed", "decision-weakened"]
