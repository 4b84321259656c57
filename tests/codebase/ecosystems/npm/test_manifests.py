"""npm, Yarn, pnpm, Bun, Lerna and Nx."""

import pytest
from support.card_views import entry_points, only_package, only_problem
from support.package_views import links, main_folders, needs, packages, places, programs, runtimes

PNPM = {"pnpm-workspace.yaml": "packages: ['packages/*']"}
NPM = {"package.json": {"workspaces": ["packages/*"]}}
EXPLICIT = {"packages/web/package.json": {"name": "web", "dependencies": {"core": "workspace:*"}}}
CORE = {"packages/core": "runtime"}


def pair(spec, version="1.2.0", name="core"):
    return {
        "packages/cli/package.json": {"name": "cli", "dependencies": {name: spec}},
        "packages/core/package.json": {"name": "core", "version": version},
    }


@pytest.mark.parametrize(
    "root",
    [
        NPM,
        PNPM,
        {"package.json": {"workspaces": {"packages": ["packages/{cli,core}"]}}},
        {"package.json": {}, "lerna.json": {"packages": ["packages/*"]}},
        {"package.json": {}, "lerna.json": {}},
        {"package.json": {}, "nx.json": {}},
        NPM | {"pnpm-workspace.yaml": "onlyBuiltDependencies: [x]"},
    ],
)
def test_who_declares_members(root):
    assert links(root | pair("^1.0.0"), "packages/cli") == CORE


@pytest.mark.parametrize("spec", ["workspace:^1", "file:../core", "link:../core", "../core"])
def test_a_spec_that_names_the_repository_needs_no_workspace(spec):
    assert links(pair(spec), "packages/cli") == CORE


def test_the_workspace_protocol_may_rename():
    assert links(PNPM | pair("workspace:core@*", name="base"), "packages/cli") == CORE


@pytest.mark.parametrize("spec", ["npm:other@1", "someone/core", "file:core.tgz"])
def test_a_spec_that_names_something_else_is_external(spec):
    assert needs(NPM | pair(spec), "packages/cli") == {"core": "runtime"}


@pytest.mark.parametrize(
    ("spec", "version", "fits"),
    [
        ("^1.0.0", "1.2.0", True),
        ("^1.0.0", "2.0.0", False),
        ("^0.1.0", "0.2.0", False),
        ("~1.2", "1.3.0", False),
        ("1.x", "1.3.0", True),
        ("1.2.0", "1.2.1", False),
        ("^1 || ^2", "2.1.0", True),
        (">=1 <3", "2.0.0", True),
    ],
)
def test_a_range_links_only_a_version_that_fits(spec, version, fits):
    assert bool(links(NPM | pair(spec, version), "packages/cli")) == fits


@pytest.mark.parametrize(
    ("root", "is_linked"),
    [
        (NPM | {"yarn.lock": ""}, True),
        (NPM | {"bun.lock": ""}, True),
        (NPM | {".yarnrc.yml": "enableTransparentWorkspaces: false"}, False),
        (PNPM, False),
        (PNPM | {".npmrc": "link-workspace-packages=true"}, True),
        ({"pnpm-workspace.yaml": "packages: [packages/*]\nlinkWorkspacePackages: deep"}, True),
    ],
)
def test_a_plain_range_beside_the_workspace_protocol(root, is_linked):
    assert bool(links(root | EXPLICIT | pair("^1.0.0"), "packages/cli")) == is_linked


@pytest.mark.parametrize(
    ("patterns", "members"),
    [
        (["packages/*", "!packages/cli"], {"packages/core"}),
        (["!packages/cli", "packages/*"], {"packages/core"}),
        (["!packages/*", "packages/core"], {"packages/core"}),
        (["packages/*", "!packages/*", "packages/core"], {"packages/cli", "packages/core"}),
        (["!packages/*", "packages/core", "!packages/core"], set()),
    ],
)
def test_negations(patterns, members):
    files = {"package.json": {"workspaces": patterns}} | pair("1")
    assert main_folders(files) - {""} == members


def test_a_member_may_lie_in_a_folder_named_like_output():
    files = {"package.json": {"workspaces": ["build"]}, "build/package.json": {}}
    assert main_folders(files) == {"", "build"}


def test_a_manifest_in_build_output_is_never_parsed():
    assert set(packages({"package.json": {}, "dist/package.json": "{broken"})) == {""}


@pytest.mark.parametrize(("meta", "scope"), [({}, "runtime"), ({"optional": True}, "dev")])
def test_only_an_optional_peer_is_not_runtime(meta, scope):
    manifest = {"peerDependencies": {"zorp": "*"}, "peerDependenciesMeta": {"zorp": meta}}
    assert needs({"package.json": manifest}) == {"zorp": scope}


def test_a_comment_is_no_dependency():
    assert needs({"package.json": {"dependencies": {"//": "a note"}}}) == {}


def test_an_alias_keeps_the_real_name():
    package = only_package({"package.json": {"dependencies": {"a": "npm:@s/real@^1"}}})
    assert package.dependencies[0].aliases == ("@s/real",)


def test_a_dependency_is_located_in_the_section_that_makes_it_runtime():
    text = '{"devDependencies": {"zorp": "1"},\n"scripts": {"zorp": "x"},\n"dependencies": {\n"zorp": "1"}}'  # noqa: E501
    assert places({"package.json": text}) == {"zorp": "package.json:4"}


@pytest.mark.parametrize(
    ("manifest", "found"),
    [
        ({"bin": "cli.js"}, "command shop"),
        ({"bin": ["bin/go"]}, "command go"),
        ({"bin": {"go": "cli.js"}}, "command go"),
        ({"main": "index.js"}, "library @s/shop"),
        ({"scripts": {"start": "node ."}}, "application start"),
    ],
)
def test_entry_points(manifest, found):
    assert programs({"package.json": {"name": "@s/shop", **manifest}}) == {found}


def test_the_library_is_the_main_export():
    exports = {"./x": "x.js", ".": [{"types": "i.d.ts", "browser": "b.js", "import": "./i.js"}]}
    assert only_package({"package.json": {"exports": exports}}).entry_points[0].target == "i.js"


def test_server_js_is_the_default_start():
    package = only_package({"package.json": {}, "server.js": ""})
    assert package.entry_points == (("start", "application", "node server.js"),)


def test_engines_are_runtimes():
    assert runtimes({"package.json": {"engines": {"node": ">=20", "npm": "9"}}}) == {"node": ">=20"}


@pytest.mark.parametrize(
    ("more", "files", "command"),
    [
        ({}, {}, "npm run test"),
        ({}, {"yarn.lock": ""}, "yarn run test"),
        ({"packageManager": "pnpm@9.1.0"}, {}, "pnpm run test"),
    ],
)
def test_a_task_is_run_by_the_repositorys_package_manager(more, files, command):
    manifest = {"scripts": {"test": "x", "prepare": "y"}, **more}
    assert only_package({"package.json": manifest, **files}).tasks == (("test", command),)


NX = {
    "package.json": {},
    "nx.json": {},
    "apps/api/project.json": {"projectType": "application", "implicitDependencies": ["model"]},
    "libs/model/project.json": {"name": "model"},
}


def test_an_nx_application_is_named_for_its_folder():
    assert programs(NX, "apps/api") == {"application api"}


def test_an_implicit_dependency_of_nx_is_an_edge():
    assert links(NX, "apps/api") == {"libs/model": "runtime"}


def test_a_project_json_means_nothing_without_nx():
    assert set(packages(NX | {"nx.json": None})) == {""}


@pytest.mark.parametrize(
    ("path", "text", "problem"),
    [
        ("package.json", '{\n"dependencies": ["b"]}', "2: `dependencies` is not a table of keys"),
        ("package.json", '{\n"workspaces": [1]}', "2: `workspaces` is not a list of strings"),
        ("package.json", '{\n"name": 1}', "2: `name` is not a string"),
        ("package.json", "null", "1: its top level is not an object"),
        ("package.json", "[" * 99_999, "1: it is nested too deeply"),
        ("pnpm-workspace.yaml", "\npackages: {a: b}", "2: `packages` is not a list of strings"),
        ("pnpm-workspace.yaml", "- a", "1: its top level is not a table of keys"),
    ],
    ids=lambda value: value[:20],
)
def test_a_broken_file_is_located(path, text, problem):
    assert only_problem({path: text}) == f"{path}:{problem}"


PLAIN_RANGE = {
    "package.json": {"workspaces": ["*"]},
    "cli/package.json": {"name": "cli", "dependencies": {"core": "^1.0.0"}},
    "core/package.json": {"name": "core", "version": "1.0.0"},
}


@pytest.mark.parametrize(
    "files",
    [
        {"bun.lock": "", "bunfig.toml": "[install]\nlinkWorkspacePackages = false"},
        {"bun.lock": "", ".npmrc": "link-workspace-packages=false"},
        {
            "package.json": {"packageManager": "pnpm@10.1.0"},
            "pnpm-workspace.yaml": "packages: ['*']",
        },
    ],
    ids=["bunfig", "bun-npmrc", "pnpm-10"],
)
def test_managers_that_take_a_plain_range_from_the_registry(files):
    assert links(PLAIN_RANGE | files, "cli") == {}


def test_nx_takes_globs_and_negations_for_implicit_dependencies():
    files = {f"{name}/project.json": {"name": name} for name in ("shop-db", "shop-web")}
    files["api/project.json"] = {"implicitDependencies": ["shop-*", "!shop-web"]}
    assert links(files | {"package.json": {}, "nx.json": {}}, "api") == {"shop-db": "runtime"}


@pytest.mark.parametrize(
    ("script", "starts"),
    [
        *[
            (script, False)
            for script in ("tsc -w", "echo no && exit 1", "pnpm dev", "npm run build -- -w")
        ],
        *[
            (script, False)
            for script in ("NODE_ENV=dev webpack --watch", "vite build", "yarn test")
        ],
        *[(script, True) for script in ("tsc && node dist", "node build", "tsx watch src/a.ts")],
        *[(script, True) for script in ("webpack serve", "vite", "serve build", "npm run watch")],
    ],
)
def test_a_start_script_counts_if_it_starts_something(script, starts):
    scripts = {"start": script, "dev": "tsup --watch", "watch": "nodemon app.js"}
    assert bool(entry_points({"package.json": {"scripts": scripts}})) == starts


def test_electrons_main_is_an_application():
    manifest = {"name": "shop", "main": "main.js", "devDependencies": {"electron": "30"}}
    assert entry_points({"package.json": manifest}) == {"application shop"}
