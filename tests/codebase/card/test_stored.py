"""When a stored card is stale."""

import pytest
from support.card_views import card_of, side_of, text_of
from support.samples import monorepo
from support.sandbox import raised

from remnic_ci.codebase.card.stored import is_fresh, with_summary

CAP = 4096
COMPOSE = "services:\n  db:\n    image: postgres:17.2"
PUBSPEC = "name: shop\ndescription: Sells bicycles\nenvironment: {sdk: ^3.5.0}"
SHOP = {"pubspec.yaml": PUBSPEC, "compose.yaml": COMPOSE, "lib/cart/a.dart": ""}


def stays_fresh(base, changed):
    return is_fresh(text_of(base), card_of(base | changed), CAP)


@pytest.mark.parametrize(
    "changed",
    [
        {"pubspec.yaml": PUBSPEC.replace("bicycles", "tandems")},
        {"pubspec.yaml": PUBSPEC.replace("3.5.0", "3.5.1")},
        {"compose.yaml": COMPOSE.replace("17.2", "17.3")},
        {"Makefile": ""},
        {"lib/pay/a.dart": ""},
    ],
    ids=["description", "patch", "minor-image", "task", "layout"],
)
def test_what_leaves_it_fresh(changed):
    assert stays_fresh(SHOP, changed)


@pytest.mark.parametrize(
    "changed",
    [
        {"pubspec.yaml": PUBSPEC.replace("3.5.0", "3.6.0")},
        {"pubspec.yaml": PUBSPEC + "\ndependencies: {flutter: }"},
        {"compose.yaml": COMPOSE.replace("17.2", "18")},
        {"build.sbt": ""},
    ],
    ids=["runtime", "built-on", "service", "not-read"],
)
def test_what_makes_it_stale(changed):
    assert not stays_fresh(SHOP, changed)


def test_a_first_service_makes_it_stale():
    assert not stays_fresh({"a.py": ""}, {"compose.yaml": COMPOSE})


def test_a_summary_leaves_it_fresh():
    assert is_fresh(with_summary(text_of(SHOP), "A shop.", CAP), card_of(SHOP), CAP)


# As version 0.1.0 stored it for FILES.
FIRST_CARD = """\
# Architecture

## Packages

- `api` (`api/`)
- `api` (`web/`)

## Directories

`api/`, `app/`, `web/`

## Languages

C 1, C++ 1, JavaScript 1
"""
FILES = {
    "api/package.json": {"name": "api", "engines": {"node": "22"}, "dependencies": {"pg": "8"}},
    "api/server.js": "",
    "web/package.json": {"name": "api"},
    "app/CMakeLists.txt": "project(shop)",
    "app/shop.cc": "",
    "app/shop.h": "",
    "compose.yaml": COMPOSE,
    "deps.edn": "",
}
OLD = FILES | {"docs/architecture-card.md": FIRST_CARD}


def test_a_card_of_the_first_version_is_stale_but_blames_no_change(box):
    assert not is_fresh(FIRST_CARD, card_of(FILES), CAP)
    assert raised(box.review(OLD, {"NOTES.txt": "Unrelated."})) == []


def test_a_refreshed_first_card_can_be_compared_and_restored(box):
    box.put(OLD).cli("card", "refresh")
    assert "+## Services" in box.cli("card", "diff", "--version", 1).out
    box.cli("card", "revert", 1)
    assert box.text("docs/architecture-card.md") == FIRST_CARD


def test_a_description_moves_nothing_on_a_full_card():
    base = monorepo(**{f"plugin{number}": ["plugin0"] for number in range(400)})
    assert side_of(base).card_text.truncated
    described = base["package.json"] | {"description": "Sells bicycles and tandems. " * 5}
    assert stays_fresh(base, {"package.json": described})


def test_another_title_than_the_manifests_is_stale():
    assert not is_fresh(text_of(SHOP).replace("# shop", "# store"), card_of(SHOP), CAP)
