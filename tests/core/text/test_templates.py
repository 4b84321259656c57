"""The cache of compiled templates."""

import os
import sys

import pytest

from remnic_ci.core.text import templates

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no cache")


def replace_with_a_folder(file):
    file.unlink()
    file.mkdir()


def cut_short(file):
    file.write_bytes(file.read_bytes()[:100])


def change_a_word(file):
    file.write_bytes(file.read_bytes().replace(b"remnic-ci ", b"damaged!! "))


@pytest.mark.parametrize("damage", [replace_with_a_folder, cut_short, change_a_word])
def test_a_damaged_cache_changes_nothing(box, tmp_path, damage):
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    expected = box.process("check", "--format=markdown", env=environment)
    cached = list(tmp_path.glob("*/*.cache"))
    assert cached
    for file in cached:
        damage(file)
    assert box.process("check", "--format=markdown", env=environment) == expected


def test_a_cache_folder_that_is_a_link_is_not_used(box, tmp_path):
    (tmp_path / "shared").mkdir()
    (tmp_path / f"_jinja2-cache-{os.getuid()}").symlink_to(tmp_path / "shared")
    assert box.process("check", env={**os.environ, "TMPDIR": str(tmp_path)}).code == 0
    assert list((tmp_path / "shared").iterdir()) == []


def test_windows_gets_no_cache(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert templates._bytecode_cache() is None
