"""What the card says that it did not read."""

import pytest
from support.card_views import card_of, section
from support.samples import monorepo


def unread(*paths):
    return [each.path for each in card_of(dict.fromkeys(paths, "")).overview.unread]


@pytest.mark.parametrize("path", ["build.sbt", "api/deps.edn", "shop.cabal", "MODULE.bazel"])
def test_a_manifest_of_another_ecosystem(path):
    assert unread(path) == [path]


@pytest.mark.parametrize(
    "path", ["test/build.sbt", "vendor/a/a.cabal", "docs/environment.yml", "a.cabal.md"]
)
def test_what_is_not_missed(path):
    assert unread(path) == []


def test_a_build_that_spans_folders_is_named_once():
    assert unread("MODULE.bazel", "a/BUILD.bazel", "a/b/BUILD.bazel") == ["MODULE.bazel"]


def test_files_with_one_reason_share_a_line():
    files = {f"{folder}/build.sbt": "" for folder in "abcde"}
    assert section(files, "Not read") == [
        "- `a/build.sbt`, `b/build.sbt`, `c/build.sbt` and 2 more: sbt is not supported"
    ]


def test_a_broken_manifest():
    assert section({"package.json": "{"}, "Not read") == ["- `package.json`: it cannot be parsed"]


@pytest.mark.parametrize("cap", [512, 1024, 4096])
def test_it_fits_whatever_else_does_not(cap):
    files = monorepo(**{f"plugin{number}": ["plugin0"] for number in range(300)})
    lines = section(files | {"build.sbt": ""}, "Not read", f"card.max-bytes={cap}")
    assert lines == ["- `build.sbt`: sbt is not supported"]


def test_the_json(box):
    card = box.put({"build.sbt": ""}).data("card", "show")
    assert card["unread"] == [{"path": "build.sbt", "reason": "sbt is not supported"}]
