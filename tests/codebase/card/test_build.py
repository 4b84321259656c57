"""Which files the card counts."""

import pytest
from support.memory import side


def card_with(*paths):
    files = dict.fromkeys(paths, "") | {"app/package.json": "{}"}
    return side(files, 'card.exclude=["old/", "*.gen.py"]').card


@pytest.mark.parametrize("path", ["src/build/a.py", "lib/env/a.py"])
def test_a_folder_named_like_output_is_source_away_from_a_manifest(path):
    assert card_with(path).languages == {"Python": 1}


@pytest.mark.parametrize(
    "path",
    ["build/a.py", "app/dist/a.py", "x/vendor/y/a.py", "old/x/a.py", "src/a.gen.py", ".py", "a.md"],
)
def test_what_is_not_counted(path):
    assert card_with(path).languages == {}


def test_a_virtual_environment_is_skipped_whatever_its_name():
    assert card_with("tools/pyvenv.cfg", "tools/lib/a.py").languages == {}


def test_a_skipped_folder_is_no_directory():
    card = card_with("src/a.py", "build/a.py", "old/a.py", "x/vendor/a.py")
    assert card.directories == ("app", "src")
