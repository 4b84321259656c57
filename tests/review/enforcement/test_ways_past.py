"""What a change may try once a rule has failed it: each fails too, or heads the report."""

import pytest
from support.samples import enforcing
from support.sandbox import only, raised

HEADING = "### This change loosens its own check"
APART, NO_EVAL = "src/db must not import src/web, moment", 'src/db must not contain "eval("'
A = "src/db/a.ts"
HUGE = "eval(1)\n" + "// 1234567890\n" * 320_000


def cases(**named):
    return pytest.mark.parametrize("case", named.values(), ids=named)


def module(name):
    return "".join(f"export const {name}{number} = {number}\n" for number in range(9))


def needing(**dependencies):
    return {"package.json": {"name": "shop", "dependencies": dependencies}}


FILES = [A, "src/db/b.ts", "src/db/c.ts", "src/web/x.ts", "src/web/y.ts", "src/web/z.ts"]
APP = needing(moment="2") | {path: module(path[-4]) for path in FILES}


def moved(folder, *paths):
    return dict.fromkeys(paths) | {f"{folder}/{path[-4:]}": APP[path] for path in paths}


@cases(
    a_folder_is_replaced=(APART, dict.fromkeys(FILES[:3]) | {"src/store/n.ts": "1"}),
    most_of_the_left_moves=(APART, moved("src/store", *FILES[:2])),
    most_of_the_right_moves=(APART, moved("src/ui", *FILES[3:5])),
    most_moves_from_under_a_text=(NO_EVAL, moved("src/store", *FILES[:2])),
    an_alias=(APART, {A: "import 'w/x'"}),
    a_generators_mark=(NO_EVAL, {A: "// @generated\neval(1)\n"}),
    an_attribute=(NO_EVAL, {A: "eval(1)", ".gitattributes": "a.ts linguist-generated\n"}),
    too_large_for_a_text=(NO_EVAL, {A: HUGE}),
    too_large_for_containing=('*.ts containing "eval(" must be in src/web', {A: HUGE}),
    a_broken_manifest=("must use moment 2", {"package.json": '{"dependencies": {"moment": "1"'}),
    a_version_that_is_none=("must use moment 2", needing(moment="latest")),
    under_a_tighter_rule=(
        "must use moment 2",
        needing(moment="*") | enforcing("must use moment 2", "must use moment >=2"),
    ),
)
def test_a_lapse_heads_the_report(box, case):
    rule, head = case
    report = box.review(APP | enforcing(rule), head)
    assert report["ok"]
    assert HEADING in box.text("remnic-report/report.md")


@pytest.mark.parametrize("rule", [APART, NO_EVAL])
def test_so_does_a_link_in_place_of_source(box, rule):
    box.fork(APP | enforcing(rule), {A: None, "a.txt": "eval(require('moment'))"})
    blob = box.git("rev-parse", "HEAD:a.txt").strip()
    box.git("update-index", "--add", "--cacheinfo", f"120000,{blob},{A}")
    box.git("commit", "-m", "Link")
    finding = only(box.report("--base", "main", "--head", "HEAD"))
    assert (finding["path"], finding["lapse"]) == (A, True)


@cases(
    one_file_moves_out=moved("src/shared", FILES[3]) | {A: "import '../shared/x'"},
    most_moves_within=moved("src/db/sql", *FILES[:2]),
    most_joins_an_older_folder=moved("src/web", *FILES[:2]),
    a_generated_file_is_added={"src/db/rows.ts": "// @generated\neval(1)\n"},
    a_large_file_is_under_no_rule={"src/web/x.ts": HUGE},
    the_rules_follow=moved("src/store", *FILES[:2])
    | enforcing(*(rule.replace("db", "db, src/store") for rule in (APART, NO_EVAL))),
)
def test_ordinary_work_raises_nothing(box, case):
    assert raised(box.review(APP | enforcing(APART, NO_EVAL), case)) == []


@pytest.mark.parametrize("rule", ["only src/web may import moment", 'nothing may contain "eval("'])
def test_no_move_leaves_a_rule_about_the_whole_repository(box, rule):
    assert raised(box.review(APP | enforcing(rule), moved("lib", *FILES[:4]))) == []


@pytest.mark.parametrize("rule", [f"{APART}, src/wbe", "src/bd must not import moment"])
def test_a_slip_in_a_new_wording_is_no_lapse(box, rule):
    report = box.review(APP | enforcing(APART), enforcing(APART, rule))
    assert (only(report)["rule"], only(report)["lapse"]) == ("decision-unenforced", False)


TYPES = {"tsconfig.json": {"compilerOptions": {"paths": {"moment": ["./m.d.ts"]}}}, "m.d.ts": ""}
CRATE = {
    "Cargo.toml": '[package]\nname = "a"\n',
    "src/lib.rs": "mod db; mod web;",
    "src/web.rs": "",
}
GO = {"go.mod": "module a\n", "src/db/a.go": "package db", "src/web/a.go": "package web"}


@cases(
    module_require=(APP, A, "module.require('moment')"),
    optional_call=(APP, A, "require?.('moment')"),
    cast=(APP, A, "import('moment' as string)"),
    node_modules=(APP, A, "import '../../node_modules/moment/moment.js'"),
    types_of_its_own=(APP | TYPES, A, "import 'moment'"),
    f_string=(APP, "src/db/a.py", "import_module(f'moment')"),
    go_that_is_no_test=(GO, "src/db/a.test.go", 'package db; import "a/src/web"'),
    rust_after_a_field=(
        CRATE,
        "src/db.rs",
        "struct A {\n#[cfg(test)]\na: u8,\nb: crate::web::B,\n}",
    ),
)
def test_another_spelling_of_an_import(broken, case):
    files, path, text = case
    assert [place.partition(":")[0] for place in broken(APART, files | {path: text})] == [path]


@pytest.mark.parametrize("item", ["a: crate::web::B,", "fn a(b: u8,\nc: crate::web::B) {}"])
def test_what_rust_has_only_for_tests(broken, item):
    files = CRATE | {"src/db.rs": f"#[cfg(test)]\n{item}\nfn b() {{ crate::web::c(); }}"}
    last = f"src/db.rs:{3 + item.count(chr(10))}"
    assert broken(APART, files) == broken('src must not contain "web::"', files) == [last]


@cases(
    java=("src/main/java", "src/test/java/A.java", "java", "package a.{};", "import a.web.B;"),
    kotlin=("src/main/kotlin", "src/test/kotlin/A.kt", "kt", "package a.{}\n", "import a.web.B\n"),
    csharp=("src", "tests/A.cs", "cs", "namespace a.{};", "using a.web;"),
    php=("src", "tests/A.php", "php", "<?php namespace a\\{};", "use a\\web\\B;"),
)
@pytest.mark.parametrize("ban", ["import a.web", 'contain "web"'])
def test_a_namespace_covers_its_tests_on_request(broken, case, ban):
    folder, test, extension, header, use = case
    files = {f"{folder}/{n}/B.{extension}": header.format(n) + "class B {}" for n in ("db", "web")}
    files[test] = header.format("db") + use
    assert broken(f"a.db must not {ban}", files) == []
    [place] = broken(f"a.db must not {ban} including tests", files)
    assert place.startswith(test)


def test_to_leave_a_namespace_in_place_heads_the_report(box):
    base = {f"Db/{name}.cs": f"namespace Shop.Db; class {name} {{}}" for name in "AB"}
    head = {"Db/A.cs": "using Dapper; namespace Shop.Other; class A {}"}
    finding = only(box.review(base | enforcing("Shop.Db must not import Dapper"), head))
    assert finding["rule"] == "decision-weakened"
    assert "`Db/A.cs`" in finding["message"]


def test_so_does_a_project_that_turns_into_tests(box):
    project = '<Project><ItemGroup><PackageReference Include="{}"/></ItemGroup></Project>'
    base = {f"{name}/A.cs": f"namespace Shop.{name}; class A {{}}" for name in ("Db", "Web")}
    base |= {"Shop.csproj": project.format("Dapper")} | enforcing("Db must not import Web")
    head = {"Shop.csproj": project.format("Microsoft.NET.Test.Sdk"), "Db/A.cs": "using Shop.Web;"}
    assert raised(box.review(base, head)) == ["decision-weakened"]


def test_cgo_is_no_library(broken):
    assert broken("src/db may only import src/web", GO | {"src/db/a.go": 'import "C"'}) == []


@cases(bat="REM {}", erb="<%# {} %>", hbs="{{{{! {} }}}}", cshtml="@* {} *@")
def test_the_comments_of_templates(broken, request, case):
    path = f"src/a.{request.node.callspec.id}"
    files = {path: case.format("eval(") + "\neval(\n"}
    assert broken('src must not contain "eval(" outside comments', files) == [f"{path}:2"]


def test_a_text_in_utf_32(box):
    report = box.review(APP | enforcing(NO_EVAL), {A: "\ufeffeval(1)".encode("utf-32-be")})
    assert raised(report) == ["decision-violated"]


PY = {f"src/{name}.py": "" for name in ("__init__", "db/__init__", "db/a", "web/__init__", "web/x")}
JAVA = {f"src/{n}/B.java": f"package a.{n}; class B {{}}" for n in ("db", "web")}
PHP = {f"src/{n}/B.php": f"<?php namespace A\\{n}; class B {{}}" for n in ("db", "web")}
CS = {f"src/{n}/B.cs": f"namespace A.{n}; class B {{}}" for n in ("db", "web")}
CS |= {"A.csproj": "<Project/>"}
RUST = CRATE | {"src/db.rs": ""}


@cases(
    an_attribute=(PY, "src/db/a.py", "import src\nsrc.web.x.f()"),
    a_computed_name=(PY, "src/db/a.py", "import_module(name)"),
    a_computed_end=(PY, "src/db/a.py", "import_module(f'src.web.{name}')"),
    a_template=(APP, A, "import(`../${part}/x`)"),
    a_glob=(APP, A, "import.meta.glob('../web/*.ts')"),
    a_worker=(APP, A, "new Worker(new URL('../web/x.ts', import.meta.url))"),
    a_cdn=(APP, A, "import 'https://esm.sh/moment@2'"),
    an_escape=(APP, A, "import '../\\u0077eb/x'"),
    mdx=(APP, "src/db/a.mdx", "import X from '../web/x'"),
    kts=(JAVA, "src/db/a.kts", "import a.web.B"),
    inc=(PHP, "src/db/a.inc", "<?php use A\\web\\B;"),
    require=(PHP, "src/db/C.php", "<?php require __DIR__ . '/../web/B.php';"),
    razor=(CS, "src/db/a.razor", "@using A.web"),
    global_using=(CS, "Usings.cs", "global using moment;"),
    in_an_f_string=(PY, "src/db/a.py", "f\"{__import__('src.web')}\""),
    an_encoding=(PY, "src/db/a.py", "# coding: utf-7\n#+AAo-import src.web"),
    a_search_path=(PY, "src/db/a.py", "import sys\nsys.path.append('a')\nimport x"),
    another_case=(APP, A, "import '../Web/x'"),
    no_extension=(APP | {A: "import './run'"}, "src/db/run", "require('moment')"),
    node_modules=(APP, "src/db/node_modules/x.js", "import 'moment'"),
    vendored_csharp=(CS, "src/db/vendor/C.cs", "using A.web;"),
    vendored_php=(PHP, "src/db/vendor/C.php", "<?php use A\\web\\B;"),
    a_java_package=(JAVA, "src/db/C.java", "package a.web; class C { B b; }"),
    a_php_namespace=(PHP, "src/db/C.php", "<?php namespace A\\web; new B;"),
    a_path_attribute=(RUST, "src/db.rs", '#[path = "web.rs"] mod w;'),
)
def test_a_use_that_is_not_followed_heads_the_report(box, case):
    files, path, text = case
    finding = only(box.review(files | enforcing(APART), {path: text}))
    assert (finding["rule"], finding["path"], finding["lapse"]) == (
        "decision-unenforced",
        path,
        True,
    )


@cases(
    other_attributes=(PY, "src/db/a.py", "import src, os\nsrc.db.a.f(os.sep, 'src.web.x')"),
    its_own_modules=(PY, "src/db/a.py", "import_module(f'.{name}', __name__)"),
    a_comment=(PY, "src/db/a.py", "'''import_module(name)'''\n# import_module(name)"),
    a_free_folder=(APP, "src/web/x.ts", "import(name)"),
    a_test=(APP, "src/db/a.test.ts", "import(name)"),
    translations=(APP, A, "import(`./locales/${name}.json`)"),
    a_method=(APP, A, "class A { import(file) {} require(id: string) {} }"),
    a_sample=(APP, "src/db/a.mdx", "```js\nimport X from '../web/x'\n```\nimport './b'"),
    a_harmless_search_path=(PY, "src/db/a.py", "import sys\nsys.path.append('a')\nimport yaml"),
    a_script=(APP, "src/db/run", "require('moment')"),
    installed=(APP | {"src/db/package.json": {}}, "src/db/node_modules/x.js", "import 'moment'"),
    harmless_vendored_code=(CS, "src/db/vendor/C.cs", "using System;"),
    a_namespace_of_its_own=(PHP, "src/db/C.php", "<?php namespace A\\other;"),
    a_build_script=(JAVA, "src/db/build.gradle.kts", "import a.web.B"),
    a_module_for_tests=(RUST, "src/db.rs", '#[cfg(test)]\n#[path = "web.rs"]\nmod w;'),
)
def test_one_that_can_break_no_rule_does_not(box, case):
    files, path, text = case
    assert raised(box.review(files | enforcing(APART), {path: text})) == []


def test_nor_does_an_old_one(box):
    assert raised(box.review(APP | enforcing(APART) | {A: "import(x)"}, {A: "\nimport(x)"})) == []


LINKED = APP | needing(w="file:src/web")
SHOP = {f"shop/{name}.py": "" for name in ("__init__", "db/__init__", "web/__init__")}


@cases(
    spaces=(PY, "src/db/a.py", "import src . web"),
    spaces_after_from=(PY, "src/db/a.py", "from src . web import x"),
    nested_quotes=(PY, "src/db/a.py", 'a = f"{"#"}"; import src.web'),
    a_line_separator=(APP, A, "// a\u2028import 'moment'"),
    an_annotation=(JAVA, "src/db/C.java", "package a.db; class C { a.web.@Nullable B b; }"),
    a_linked_folder=(LINKED, A, "import 'w/x'"),
    a_nested_project=(CS | {"src/db/X.csproj": "<Project/>"}, "src/db/B.cs", "using A.web;"),
    a_module_of_that_name=(
        GO | {"z/go.mod": "module a/src/web", "z/z.go": "package web"},
        "src/db/a.go",
        'package db; import "a/src/web"',
    ),
)
def test_a_disguise_hides_no_import(broken, case):
    files, path, text = case
    assert broken(APART, files | {path: text}) == [f"{path}:1"]


def test_nor_does_a_second_package_of_that_name(broken):
    files = SHOP | {f"src/{path}": "" for path in SHOP} | {"shop/db/a.py": "import shop.web"}
    assert broken("shop/db must not import shop/web", files) == ["shop/db/a.py:1"]


@pytest.mark.parametrize("value", [True, False])
def test_a_type_guard_of_its_own(broken, value):
    text = f"TYPE_CHECKING = {value}\nif TYPE_CHECKING:\n    import src.web"
    assert bool(broken(f"{APART} at runtime", PY | {"src/db/a.py": text})) == value


def test_slashes_in_a_template_are_no_comment(broken):
    text = "// ${eval(1)}\nconst a = `\n// ${eval(2)}`"
    assert broken(f"{NO_EVAL} outside comments", APP | {A: text}) == [f"{A}:3"]


def test_a_rust_field_after_one_for_tests_on_its_line(broken):
    text = "struct A { #[cfg(test)] a: Map<u8, crate::web::A>,\nb: u8 }\n"
    text += "struct B { #[cfg(test)] a: u8, b: crate :: web :: B }"
    assert broken(APART, CRATE | {"src/db.rs": text}) == ["src/db.rs:3"]


def test_a_link_is_a_file(box):
    box.fork(APP | enforcing("yarn.lock must not exist"), {"a.txt": "a.lock"})
    blob = box.git("rev-parse", "HEAD:a.txt").strip()
    box.git("update-index", "--add", "--cacheinfo", f"120000,{blob},yarn.lock")
    box.git("commit", "-m", "Link")
    assert raised(box.report("--base", "main", "--head", "HEAD")) == ["decision-violated"]


@pytest.mark.parametrize(("link", "lapses"), [("src/db/README.md", 1), ("README.md", 0)])
def test_a_link_in_place_of_a_companion_heads_the_report(box, link, lapses):
    box.fork(APP | enforcing("src/db must have README.md"), {"a.txt": "nowhere"})
    blob = box.git("rev-parse", "HEAD:a.txt").strip()
    box.git("update-index", "--add", "--cacheinfo", f"120000,{blob},{link}")
    box.git("commit", "-m", "Link")
    findings = box.report("--base", "main", "--head", "HEAD")["findings"]
    assert [each["path"] for each in findings if each.get("lapse")] == [link] * lapses


NPM = '{"name": "a", "dependencies": {"lib": "19"},\n%s}'
UV = '[project]\nname = "a"\ndependencies = ["lib>=19"]\n'


@cases(
    twice=("package.json", NPM % '"devDependencies": {"lib": "18"}', 2),
    on_one_line=("package.json", NPM.replace("\n", "") % '"devDependencies": {"lib": "18"}', 1),
    npm=("package.json", NPM % '"overrides": {"a": "1", "lib": "18"}', 2),
    yarn=("package.json", NPM % '"resolutions": {"**/lib": "18"}', 2),
    pnpm=("pnpm-workspace.yaml", "overrides:\n  lib: ^18\n", 2),
    for_another=("package.json", NPM % '"overrides": {"a>lib": "1", "b": {"lib": "1"}}', None),
    an_extra=("pyproject.toml", UV + '[project.optional-dependencies]\nx = ["lib>=18"]', 5),
    uv=("pyproject.toml", UV + '[tool.uv]\noverride-dependencies = ["lib==18"]', 5),
    go=("go.mod", "module a\nrequire a.io/lib v19.0.0\nreplace a.io/lib => a.io/lib v18.0.0", 3),
)
def test_a_second_version_counts(broken, case):
    path, text, line = case
    files = {"package.json": NPM % '"private": true'} if path.startswith("pnpm") else {}
    assert broken("must use lib >=19", files | {path: text}) == [f"{path}:{line}"] * bool(line)


@pytest.mark.parametrize("name", ["pnpm", "yarn", "npm", "bun"])
def test_a_package_manager_is_used(broken, name):
    root = {"name": "a", "workspaces": ["web"], "packageManager": f"{name}@9.1.0+sha512.0"}
    files = {"package.json": root, "web/package.json": {"name": "b"}, "yarn.lock": ""}
    assert broken(f"must use {name} 9", files) == broken(f"web must use {name}", files) == []
    assert broken(f"must use {name} 10", files) == ["package.json:1"]
    assert bool(broken("must use yarn", files)) == (name != "yarn")
    assert bool(broken(f"must use {name}", files | {"package.json": {}})) == (name != "yarn")
