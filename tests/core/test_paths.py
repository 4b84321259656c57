import pytest

from remnic_ci.core.paths import matcher, plain_folder, with_ancestors


@pytest.mark.parametrize(
    ("glob", "folder"),
    [("src/db/**/*.sql", "src/db"), ("src/d*/a", "src"), ("{a,b}/c", ""), ("a/b\\*/c", "a")],
)
def test_the_plain_folder_ends_above_the_first_wildcard(glob, folder):
    assert plain_folder(glob) == folder


@pytest.mark.parametrize("path", ["src/db", "src/db/a", "src/db/a/b.sql"])
def test_a_glob_below_a_folder_matches_within_it(path):
    assert matcher(["src/db/**"])(path)


@pytest.mark.parametrize("path", ["src", "src/dbx/a", "lib/src/db/a", "folder/a"])
def test_a_glob_below_a_folder_matches_nothing_outside_it(path):
    assert not matcher(["src/db/**"])(path)


def test_ancestors_reach_up_to_the_root():
    assert with_ancestors(["a/b/c", "a/d"]) == {"", "a", "a/b", "a/b/c", "a/d"}
