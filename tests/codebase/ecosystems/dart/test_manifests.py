"""Dart and Flutter."""

import pytest
from support.card_views import (
    card_of,
    changes_between,
    edges,
    entry_points,
    only_package,
    only_problem,
    scopes,
)

SHOP = """\
name: shop
description: >
  Sells
  bicycles.
environment:
  sdk: ^3.5.0
  flutter: ">=3.24.0"
dependencies:
  flutter:
    sdk: flutter
  http: ^1.0.0
  meta:
dev_dependencies:
  test: any
"""
CORE = {"core/pubspec.yaml": "name: core"}


def app(dependency):
    return {"app/pubspec.yaml": f"name: app\ndependencies:\n  {dependency}\n"}


def test_dependencies_and_their_scopes():
    assert scopes(only_package({"pubspec.yaml": SHOP})) == {
        "flutter": "runtime",
        "http": "runtime",
        "meta": "runtime",
        "test": "dev",
    }


def test_a_dependency_knows_its_line():
    assert [each.line for each in only_package({"pubspec.yaml": SHOP}).dependencies] == [
        9,
        11,
        12,
        14,
    ]


def test_the_sdks_are_runtimes():
    runtimes = only_package({"pubspec.yaml": SHOP}).runtimes
    assert dict(runtimes) == {"dart": "^3.5.0", "flutter": ">=3.24.0"}


def test_a_folded_description_is_one_line():
    assert only_package({"pubspec.yaml": SHOP}).description == "Sells bicycles."


@pytest.mark.parametrize("dependency", ["core: {path: ../core}", "core: ^1.0.0", "core:"])
def test_an_edge(dependency):
    assert edges(app(dependency) | CORE) == {("app", "core")}


@pytest.mark.parametrize("dependency", ["core: {git: ../x.git}", "core: {path: ../../core}"])
def test_another_source_is_no_edge_to_a_namesake(dependency):
    assert edges(app(dependency) | CORE) == set()


def test_an_override_decides_the_source():
    files = app("core: {git: x}\ndependency_overrides:\n  core: {path: ../core}")
    assert edges(files | CORE) == {("app", "core")}


def test_a_workspace_leaves_undeclared_packages_aside():
    files = {
        "pubspec.yaml": "name: root\nworkspace: [pkgs/*]",
        "pkgs/a/pubspec.yaml": "name: a",
        "old/pubspec.yaml": "name: old",
    }
    assert list(card_of(files).main_packages()) == ["pkgs/a/pubspec.yaml", "pubspec.yaml"]


def test_a_package_in_a_side_folder_counts_when_the_product_needs_it():
    files = app("seed: {path: ../samples/seed}") | {"samples/seed/pubspec.yaml": "name: seed"}
    assert edges(files) == {("app", "samples/seed")}


def test_it_is_not_removed_when_the_pubspec_that_needs_it_breaks():
    base = app("seed: {path: ../samples/seed}") | {"samples/seed/pubspec.yaml": "name: seed"}
    found = changes_between(base, {"app/pubspec.yaml": "name: ["})
    assert found == []


def test_examples_and_templates_are_not_read():
    files = CORE | {"core/example/pubspec.yaml": "{", "b/__brick__/pubspec.yaml": "name: {{x}}"}
    assert only_package(files).name == "core"


def test_the_hooks_of_a_brick_are_auxiliary():
    assert only_package({"b/brick.yaml": "", "b/hooks/pubspec.yaml": "name: hooks"}).auxiliary


@pytest.mark.parametrize(
    ("more", "file", "expected"),
    [
        ("", "lib/main.dart", "application shop"),
        ("", "lib/shop.dart", "library shop"),
        ("", "bin/shop.dart", "command shop"),
        ("executables:\n  sell: shop", "bin/shop.dart", "command sell"),
        ("executables:\n  sell:", "bin/sell.dart", "command sell"),
    ],
)
def test_entry_points(more, file, expected):
    assert entry_points({"pubspec.yaml": SHOP + more, file: ""}) == {expected}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("name: a\ndependencies: [http]", "2: `dependencies` is not a table of keys"),
        ("name: [a]", "1: `name` is not a string"),
        ("name: a\nworkspace: a", "2: `workspace` is not a list of strings"),
        ("name: a\nworkspace: [[a]]", "2: `workspace` is not a list of strings"),
        ("\n- a", "2: its top level is not a table of keys"),
        ("", "1: it has no `name`"),
    ],
)
def test_bad_input_is_located(text, expected):
    assert only_problem({"pubspec.yaml": text}) == f"pubspec.yaml:{expected}"


def test_a_broken_pubspec_removes_nothing():
    assert changes_between(app("core:") | CORE, {"core/pubspec.yaml": "name: ["}) == []
