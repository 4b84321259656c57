"""Deno."""

import pytest
from support.card_views import only_package, only_problem
from support.package_views import links, needs, places, programs


@pytest.mark.parametrize("workspace", [["p/*"], {"members": ["p/*"]}])
@pytest.mark.parametrize("specifier", ["jsr:@s/db@^1", "../db/mod.ts"])
def test_an_import_of_a_member_is_an_edge(workspace, specifier):
    files = {
        "deno.json": {"workspace": workspace},
        "p/web/deno.json": {"imports": {"db": specifier}},
        "p/db/deno.json": {"name": "@s/db"},
    }
    assert links(files, "p/web") == {"p/db": "runtime"}


@pytest.mark.parametrize(
    ("specifier", "names"),
    [("npm:@n/zorp@1/sub", {"@n/zorp"}), ("https://example.invalid/", {"z"}), ("./src/", set())],
)
def test_external_imports(specifier, names):
    assert set(needs({"deno.json": {"imports": {"z/": specifier}}})) == names


def test_an_import_is_located_among_comments():
    text = '{\n// "z": 1\n"imports": { /* \n */\n"z": "npm:zorp",},}'
    assert places({"deno.jsonc": text}) == {"zorp": "deno.jsonc:5"}


def test_a_separate_import_map():
    files = {"deno.json": {"importMap": "./map.json"}, "map.json": {"imports": {"z": "npm:zorp"}}}
    assert places(files) == {"zorp": "map.json:1"}


@pytest.mark.parametrize("exports", ["./mod.ts", {".": "./mod.ts"}])
def test_the_library(exports):
    assert programs({"deno.json": {"name": "@s/a", "exports": exports}}) == {"library @s/a"}


def test_tasks():
    package = only_package({"deno.json": {"tasks": {"lint": "x"}}})
    assert package.tasks == (("lint", "deno task lint"),)


def test_a_broken_file_is_located():
    problem = only_problem({"deno.json": '{\n"a": 1\n"b"}'})
    assert problem == "deno.json:3: it is not valid JSON with comments"
