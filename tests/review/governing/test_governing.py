"""Which decisions govern a change, and references that go stale."""

import pytest
from support.samples import STATE, entry, log, monorepo, referring
from support.sandbox import governed, only, raised


@pytest.mark.parametrize(
    "reference",
    [
        "pkgs/core",
        "./pkgs/core/main.js:3",
        "pkgs/*/main.js",
        "*.js",
        "core",
        "pkgs/core/main.js#L1",
    ],
)
def test_a_reference_covers_the_file(box, reference):
    report = box.review({**monorepo(core=[]), **referring(reference)}, {"pkgs/core/main.js": "1"})
    assert governed(report) == [1]


@pytest.mark.parametrize(
    "reference", ["pkgs/co", "root", "#core", "service:core", "https://x.invalid/pkgs/core"]
)
def test_a_reference_to_something_else_does_not(box, reference):
    report = box.review({**monorepo(core=[]), **referring(reference)}, {"pkgs/core/main.js": "1"})
    assert governed(report) == []


def test_a_record_does_not_govern_its_own_writing(box):
    assert governed(box.review({}, referring("docs"))) == []


def test_prose_in_a_scope_is_no_reference(box):
    scopes = ["all pkgs", "billing (pkgs/core/), search", "web, core", "the `core` package"]
    base = {
        **monorepo(core=[]),
        STATE: log(*(entry(n, scope=scope) for n, scope in enumerate(scopes, 1))),
    }
    assert governed(box.review(base, {"pkgs/core/main.js": "1"})) == [2, 3, 4]


@pytest.mark.parametrize(("needs", "expected"), [({"a": "2"}, []), ({"b": "1"}, [1])])
def test_a_manifest_touches_only_when_its_structure_changes(box, needs, expected):
    base = {**referring("web"), "web/package.json": {"dependencies": {"a": "1"}}}
    assert (
        governed(
            box.review(
                base, {"web/package.json": {"dependencies": needs}, "web/pnpm-lock.yaml": "x"}
            )
        )
        == expected
    )


SOURCE = "a = 1\n" * 9


@pytest.mark.parametrize("reference", ["old/", "old/*.py"])
def test_a_reference_to_a_renamed_folder_is_told_the_new_name(box, reference):
    base = {**referring(reference), "old/a.py": SOURCE}
    report = box.review(base, {"old/a.py": None, "new/a.py": SOURCE})
    assert "this change renames to `new`" in only(report)["message"]


def test_a_reference_to_a_removed_file_is_stale(box):
    report = box.review({**referring("gone.py"), "gone.py": SOURCE}, {"gone.py": None})
    assert "this change removes" in only(report)["message"]


@pytest.mark.parametrize("reference", ["kept", "kept/*.py", "never.py"])
def test_a_reference_that_loses_nothing_or_not_all_is_not_stale(box, reference):
    base = {**referring(reference), "kept/a.py": "a", "kept/b.py": "b"}
    assert raised(box.review(base, {"kept/b.py": None})) == []


@pytest.mark.parametrize(
    ("ref", "path"),
    [("app", "app/setup.py"), ("app/[id]/**", "app/[id]/page.tsx"), ("C#/a.cs", "C#/a.cs")],
)
def test_names_that_only_look_special(box, ref, path):
    assert governed(box.review({**referring(ref), path: "django.setup()"}, {path: "x = 2"})) == [1]
