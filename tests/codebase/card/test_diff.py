"""What the card's diff reports."""

import pytest
from support.samples import monorepo
from support.sandbox import changes

BASE = monorepo(core=[], app=["core"])
CORE, APP = "pkgs/core/package.json", "pkgs/app/package.json"
APP_ON_BASE = {"name": "app", "dependencies": {"base": "*"}}


def test_a_renamed_package_is_one_change(box):
    head = {CORE: {"name": "base"}, APP: APP_ON_BASE}
    assert changes(box.review(BASE, head)) == ["changed package base"]


def test_a_package_that_is_moved_and_renamed_is_one_change(box):
    head = {
        CORE: None,
        "pkgs/core/main.js": None,
        "pkgs/base/main.js": BASE["pkgs/core/main.js"],
        "pkgs/base/package.json": {"name": "base"},
        APP: APP_ON_BASE,
    }
    assert changes(box.review(BASE, head)) == ["changed package base"]


def test_a_similar_manifest_with_other_code_is_another_package(box):
    head = {
        APP: None,
        "pkgs/app/main.js": None,
        "pkgs/api/server.js": "serve()",
        "pkgs/api/package.json": {**BASE[APP], "name": "api"},
    }
    found = [change for change in changes(box.review(BASE, head)) if "entry-point" not in change]
    assert found == [
        "added package api",
        "removed package app",
        "added edge api -> core",
        "removed edge app -> core",
    ]


def test_an_edge_that_a_renamed_package_drops_goes_by_the_new_name(box):
    found = changes(box.review(BASE, {APP: {"name": "shop"}}))
    assert found == ["changed package shop", "removed edge shop -> core"]


def test_a_new_scope_changes_an_edge(box):
    head = {APP: {"name": "app", "devDependencies": {"core": "*"}}}
    assert changes(box.review(BASE, head)) == ["changed edge app -> core"]


def test_versions_are_no_change(box):
    head = {APP: {"version": "2", "name": "app", "dependencies": {"core": "^2"}}}
    assert changes(box.review(BASE, head)) == []


def test_an_auxiliary_package_is_no_change(box):
    head = {"pkgs/examples/package.json": {"name": "demo", "dependencies": {"core": "*"}}}
    assert changes(box.review(BASE, head)) == []


def test_a_broken_manifest_removes_neither_its_package_nor_edges_to_it(box):
    assert changes(box.review(BASE, {CORE: "{"})) == []


def test_a_broken_workspace_root_silences_its_members(box):
    head = {"package.json": "{", "pkgs/new/package.json": {"name": "new"}}
    assert changes(box.review(BASE, head)) == []


def test_a_new_build_file_for_the_same_package_is_no_change(box):
    base = {"setup.py": "setup(name='a', install_requires=['b-b'])", "a.py": ""}
    head = {"setup.py": None, "pyproject.toml": '[project]\nname = "a"\ndependencies = ["B_b"]'}
    assert changes(box.review(base, head)) == []


def test_dependencies_that_become_dynamic_are_not_removed(box):
    base = {"pyproject.toml": '[project]\nname = "a"\ndependencies = ["b"]'}
    head = {"pyproject.toml": '[project]\nname = "a"\ndynamic = ["dependencies"]'}
    assert changes(box.review(base, head)) == []


def test_a_dependency_added_as_others_become_dynamic_is_reported(box):
    base = {"setup.py": "setup(name='a', install_requires=['b'])"}
    head = {"setup.py": "setup(name='a', install_requires=['c'] + wanted())"}
    assert changes(box.review(base, head)) == ["added dependency c"]


def test_dependencies_that_stop_being_dynamic_are_not_added(box):
    base = {"pyproject.toml": '[project]\nname = "a"\ndynamic = ["dependencies"]'}
    head = {"pyproject.toml": '[project]\nname = "a"\ndependencies = ["b"]'}
    assert changes(box.review(base, head)) == []


@pytest.fixture
def page_of_130_new_edges(box):
    box.review(monorepo(core=[]), monorepo(**{f"p{number}": ["core"] for number in range(130)}))
    return box.text("remnic-report/card-diff.md")


def test_the_graph_draws_a_hundred_edges_and_counts_the_rest(page_of_130_new_edges):
    assert page_of_130_new_edges.count("==>|added|") == 100
    assert "30 more edges not drawn" in page_of_130_new_edges


def test_a_row_names_six_packages_and_counts_the_rest(page_of_130_new_edges):
    assert "`p102` in `p102/` and 124 more | `pkgs/` |" in page_of_130_new_edges
