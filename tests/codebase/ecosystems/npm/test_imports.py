import pytest
from support.code import UNRESOLVED, cases, empty, leads_to

from remnic_ci.codebase.ecosystems.npm.imports import scan

AT_RUNTIME = [
    "import 'a'",
    'import x, * as y from "a"',
    'import{x as $}from"a"',
    "import $ from 'a'",
    "import {\n  x, // }\n  /* { */ y\n} from 'a' with { type: 'json' }",
    "import { type X, y } from 'a'",
    "import type from 'a'",
    "import { type as x } from 'a'",
    "import {} from 'a'",
    "export * as x from 'a'",
    "import x = require('a')",
    "const x = { ...require('a') }",
    "await import(/* chunk */ `a`)",
    "import('a').then(run)",
    "x = `${await import('a')}`",
    "x = `${{ y: `}` }.y} import 'no'`\nimport 'a'",
    "x = /['`/*]/g\nimport 'a'",
    "function f() { return /`/ }\nimport 'a'",
    "x = a / b; y = '/'; import 'a'",
    "x = <p>don't</p>\nimport 'a'",
    "#!/usr/bin/env node\nimport 'a'",
]
FOR_TYPES = [
    "import type X from 'a'",
    "import type * as X from 'a'",
    "import { type X, type Y as Z, } from 'a'",
    "export type { X } from 'a'",
    "import type X = require('a')",
    "let x: import('a').X",
    "let x: typeof import('a')",
]
NO_IMPORT = [
    "// import 'a'",
    "/* \nimport 'a' */",
    "x = \"import x from 'a'\"",
    "x = `\nimport x from 'a'\n`",
    "loader.require('a')",
    "require('a' + name)",
    "import(`./${name}`)",
    "x = <code>import x from 'a'</code>",
    "export const from = 'a'",
    "x = `never closed\nimport 'a'",
]


def read(text, extension="ts"):
    return [(s.name, s.type_only) for s in scan(text, extension).statements]


@pytest.mark.parametrize("text", AT_RUNTIME)
def test_an_import_at_runtime(text):
    assert read(text) == [("a", False)]


@pytest.mark.parametrize("text", FOR_TYPES)
def test_an_import_for_types(text):
    assert read(text) == [("a", True)]


@pytest.mark.parametrize("text", NO_IMPORT)
def test_no_import(text):
    assert read(text) == []


def test_lines_count_comments_and_templates():
    assert scan("/*\n*/ x = `\n${1}\n`\nimport 'a'", "js").statements[0].line == 5


COMPONENT = """<template><p>import 'no'</p></template>
<!-- <script>import 'no'</script> -->
<script setup lang="ts" generic="T extends A<B>">
import 'a'
</script>
<script>import 'b'</script>
"""


@pytest.mark.parametrize("extension", ["vue", "svelte"])
def test_only_the_scripts_of_a_component_are_read(extension):
    found = scan(COMPONENT, extension).statements
    assert [(statement.name, statement.line) for statement in found] == [("a", 4), ("b", 6)]


def test_a_vue_script_may_be_another_file():
    assert read('<script src="./a.ts"></script>', "vue") == [("./a.ts", False)]


def target_of(name, files, path="src/main.ts"):
    return leads_to({"package.json": {}, **files, path: f"import '{name}'"}, path)


def options(**values):
    return {"compilerOptions": values}


FILES = empty("src/a.ts", "src/a/index.ts", "src/b.mts", "src/c.js", "src/c.d.ts", "src/d.css")
FILES |= empty("src/e.ios.tsx", "src/lib/f.ts", "src/g/entry.js", "src/h.svelte.ts")
FILES |= {"src/g/package.json": {"main": "entry.js"}}
WITHOUT_CONFIG = {
    "./a": "src/a.ts",
    "./a/": "src/a/index.ts",
    "./a.js": "src/a.ts",
    "./b.mjs": "src/b.mts",
    "./c": "src/c.js",
    "./d.css?inline": "src/d.css",
    "./e": "src/e.ios.tsx",
    "./g": "src/g/entry.js",
    "./h.svelte": "src/h.svelte.ts",
    "../dist/a.js": "src/a.ts",
    "@/a": "src/a.ts",
    "$lib/f": "src/lib/f.ts",
    "/src/a": "src/a.ts",
    "lodash/fp": "library lodash/fp",
    "node:fs": "library node:fs",
    "npm:@acme/ui@2/button": "library @acme/ui/button",
    "./gone": UNRESOLVED,
    "../../outside": UNRESOLVED,
    "@/gone": UNRESOLVED,
    "#gone": UNRESOLVED,
}


@pytest.mark.parametrize("name", WITHOUT_CONFIG)
def test_resolving_without_configuration(name):
    assert target_of(name, FILES) == [WITHOUT_CONFIG[name]]


def test_generated_route_types_are_not_missed():
    assert target_of("./$types", {}) == []


ALIAS = options(paths={"x/*": ["./src/db/*"]})
CONFIGURED = {
    "jsconfig": {"jsconfig.json": ALIAS},
    "the longest prefix": {
        "tsconfig.json": options(paths={"*": ["./no/*"], "x/*": ["./src/db/*"]})
    },
    "the second target": {"tsconfig.json": options(paths={"x/a": ["./no", "./src/db/a"]})},
    "paths from baseUrl": {"tsconfig.json": options(baseUrl="src", paths={"x/*": ["db/*"]})},
    "the nearest file": {
        "tsconfig.json": options(paths={"x/*": ["./no/*"]}),
        "src/tsconfig.json": options(paths={"x/*": ["./db/*"]}),
    },
    "from the file that sets it": {
        "tsconfig.json": {"extends": "./conf/base"},
        "conf/base.json": options(paths={"x/*": ["../src/db/*"]}),
    },
    "the last of several bases": {
        "tsconfig.json": {"extends": ["./one.json", "./two.json"]},
        "one.json": options(paths={"x/*": ["./no/*"]}),
        "two.json": ALIAS,
    },
    "a base in the workspace": {
        "tsconfig.json": {"extends": "@acme/conf/base.json"},
        "conf/package.json": {"name": "@acme/conf"},
        "conf/base.json": options(paths={"x/*": ["${configDir}/src/db/*"]}),
    },
    "bases in a circle": {"tsconfig.json": {"extends": "./tsconfig.json", **ALIAS}},
    "the reference that covers it": {
        "tsconfig.json": {"files": [], "references": [{"path": "./n.json"}, {"path": "./a.json"}]},
        "n.json": {"include": ["tools"], **options(paths={"x/*": ["./no/*"]})},
        "a.json": {"include": ["src/**/*"], **ALIAS},
    },
    "an import map": {"deno.json": {"imports": {"x/": "./src/db/"}}},
}


@pytest.mark.parametrize("configuration", **cases(CONFIGURED))
def test_an_alias(configuration):
    assert target_of("x/a", empty("src/db/a.ts", "no/a.ts") | configuration) == ["src/db/a.ts"]


def test_base_url_finds_a_bare_name():
    files = {"tsconfig.json": options(baseUrl="src"), "src/db/a.ts": ""}
    assert target_of("db/a", files) == ["src/db/a.ts"]


def test_an_alias_that_leads_nowhere_is_unresolved():
    assert target_of("x/gone", {"tsconfig.json": ALIAS}) == [UNRESOLVED]


def test_an_alias_for_everything_leaves_libraries_alone():
    files = {"tsconfig.json": options(paths={"*": ["./types/*"]})}
    assert target_of("react", files) == ["library react"]


def test_a_subpath_import_has_conditions_and_patterns():
    imports = {"#db/*": {"types": "./dist/db/*.d.ts", "default": "./dist/db/*.js"}}
    files = {"package.json": {"imports": imports}, "src/db/a.ts": ""}
    assert target_of("#db/a", files) == ["src/db/a.ts"]


def test_a_subpath_import_may_name_a_library():
    assert target_of("#dep", {"package.json": {"imports": {"#dep": "pino"}}}) == ["library pino"]


def in_workspace(name, manifest, files, needs=None):
    members = {
        "package.json": {"workspaces": ["p/*"]},
        "p/core/package.json": {"name": "core", **manifest},
        "p/app/package.json": {"name": "app", "dependencies": needs or {}},
    }
    inside = {f"p/core/{path}": content for path, content in files.items()}
    return target_of(name, members | inside, "p/app/main.ts")


MEMBERS = {
    "no entry": ("core", {}, "index.js"),
    "a build of several formats": ("core", {"module": "dist/esm/api.mjs"}, "src/api.ts"),
    "conditions": ("core", {"exports": {"import": ["./lib/api.js"]}}, "src/api.ts"),
    "a pattern": ("core/a", {"exports": {"./*": "./dist/parts/*.js"}}, "src/parts/a.ts"),
    "a deep path": ("core/lib/a", {}, "src/a/index.ts"),
}


@pytest.mark.parametrize(("name", "manifest", "source"), **cases(MEMBERS))
def test_a_member_is_mapped_back_to_its_source(name, manifest, source):
    assert in_workspace(name, manifest, empty(source)) == [f"p/core/{source}"]


def test_a_members_tsconfig_says_where_its_output_comes_from():
    files = {"tsconfig.json": options(rootDir="code", outDir="made"), "code/api.ts": ""}
    assert in_workspace("core", {"main": "made/api.js"}, files) == ["p/core/code/api.ts"]


def test_a_member_whose_entry_cannot_be_traced_is_its_folder():
    assert in_workspace("core", {"main": "bundle.js"}, empty("src/api.ts")) == ["p/core"]


def test_a_subpath_that_a_member_lacks_is_unresolved():
    assert in_workspace("core/gone", {}, empty("index.js")) == [UNRESOLVED]


def test_a_published_copy_of_a_member_is_a_library():
    assert in_workspace("core", {}, empty("index.js"), {"core": "npm:core@1"}) == ["library core"]


def test_an_example_that_is_named_like_a_library_is_not_it():
    files = {
        "package.json": {"workspaces": ["examples/*"]},
        "examples/vue/package.json": {"name": "vue"},
    }
    assert target_of("vue", files) == ["library vue"]


@pytest.mark.parametrize(
    "before",
    [
        "const a = <p>src/* and `b</p>;",
        "const a = <>https://a.test <b c='/*' d={<i>it's</i>} /></>;",
        "const a = ( // b\n <p>{c.map((d) => <p>Don't {d}</p>)} import('no')</p>);",
        "const a = <T,>(b: T) => <List<T> c={b} />; const d = <List></List>;",
        "type A = <T>(b: T) => T; if (a <b && c> d) {}",
        "const a = `<p>${<p>`</p>}`;",
    ],
)
def test_jsx_text_hides_no_import(before):
    found = scan(before + " import('./b')", "tsx").statements
    assert [(each.name, each.line) for each in found] == [("./b", before.count("\n") + 1)]


def test_only_the_types_of_jsdoc_are_imports():
    text = """/** Like import('no'). {@link import('no')}
     * @import { A } from '@a/a'
     * @param {{ b: import('@b/b').B }} b As in import('no')
     * @example { await import('no') }
     */ /* @type {import('no')} */ require('c')"""
    found = [(each.line, each.name, each.type_only) for each in scan(text, "js").statements]
    assert found == [(2, "@a/a", True), (3, "@b/b", True), (5, "c", False)]


def test_astro_has_frontmatter_and_scripts():
    text = "---\nimport A from 'a'\n---\n<p>import('no')</p>\n<script>import 'b'</script>"
    assert [(s.line, s.name) for s in scan(text, "astro").statements] == [(2, "a"), (5, "b")]


def test_root_dirs_are_one_folder():
    files = {"tsconfig.json": {"compilerOptions": {"rootDirs": ["src", "made"]}}}
    files |= {"src/db/a.ts": "import './b'", "made/db/b.ts": ""}
    assert leads_to(files, "src/db/a.ts") == ["made/db/b.ts"]


@pytest.mark.parametrize(
    ("fields", "name"),
    [({"exports": {"./*": "./ts/*.json"}}, "style/web"), ({"tsconfig": "ts/web.json"}, "style")],
)
def test_a_tsconfig_extends_what_a_member_offers(fields, name):
    files = {
        "style/package.json": {"name": "style", **fields},
        "style/ts/web.json": {"compilerOptions": {"paths": {"own/*": ["${configDir}/src/*"]}}},
        "site/tsconfig.json": {"extends": name},
        "site/src/a.ts": "import 'own/b'",
        "site/src/b.ts": "",
    }
    assert leads_to(files, "site/src/a.ts") == ["site/src/b.ts"]
