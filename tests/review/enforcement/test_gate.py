"""A rule sees all that ships, in every language, and says where it is blind."""

import json

import pytest
from support.code import cases, code_base
from support.memory import Files, side
from support.samples import enforcing

from remnic_ci.repo.snapshot import FileChange
from remnic_ci.review.findings import find_all
from remnic_ci.review.sides.change import Change

VIOLATED, UNENFORCED = "decision-violated", "decision-unenforced"
APP = {"package.json": '{"name": "shop"}', "src/db/a.ts": "", "src/web/x.ts": ""}
APART = APP | enforcing("src/db must not import src/web")
MOMENT = "import 'moment'"


def said(base, changed):
    head = side(base | changed)
    before = head.beside(Files(base), head.config)
    files = tuple(FileChange(path if path in base else None, path) for path in changed)
    findings = find_all(Change(head, before, before, files))
    return [(finding.rule.id, finding.path) for finding in findings if not finding.in_base]


def rules_said(base, changed):
    return [rule for rule, _ in said(base, changed)]


@pytest.mark.parametrize("name", ["tests/a", "src/vendor/a", "dist/a", "src/db/a.test"])
@pytest.mark.parametrize("first", ["the import", "the violation"])
@pytest.mark.parametrize("rule", ["nothing may import moment", 'nothing may contain "moment"'])
def test_what_source_imports_is_source_whichever_comes_first(name, first, rule):
    way_in = {"src/web/x.ts": "import '../../examples/b'", "examples/b.ts": f"import '../{name}'"}
    breach = {f"{name}.ts": MOMENT}
    base = APP | enforcing(rule) | {f"{name}.ts": ""}
    early, late = (way_in, breach) if first == "the import" else (breach, way_in)
    assert said(base, early) == []
    assert said(base | early, late) == [(VIOLATED, f"{name}.ts")]
    assert said(base | early | late, {f"{name}.ts": f"// Moved.\n{MOMENT}"}) == []


def test_the_import_may_come_from_outside_the_rules_side():
    base = APART | {"src/web/x.ts": "import '../db/a.spec'", "src/db/a.spec.ts": ""}
    assert rules_said(base, {"src/db/a.spec.ts": "import '../web/x'"}) == [VIOLATED]


EVIDENCE = {
    "go": (
        {"go.mod": "module x.io/a", "a.go": 'import "x.io/a/test"', "test/b_test.go": ""},
        {"test/b.go": ""},
    ),
    "rust": (
        {"Cargo.toml": "[package]\nname = 'a'", "src/lib.rs": "mod ab_test;"},
        {"src/ab_test.rs": ""},
    ),
    "java": (
        {"a/b/A.java": "package a.b; import a.b.c.SplitTest;"},
        {"a/b/c/SplitTest.java": "package a.b.c;"},
    ),
    "php": (
        {"src/A.php": r"<?php namespace App; use App\Test\B;"},
        {"src/Test/B.php": r"<?php namespace App\Test; class B {}"},
    ),
    "python": ({"shop/a.py": "from shop.tests import b"}, {"shop/tests/b.py": ""}),
}


@pytest.mark.parametrize(("source", "imported"), **cases(EVIDENCE))
def test_that_holds_in_each_language_and_on_the_map(source, imported):
    code = code_base(source | imported)
    assert code.also_shipped == set(imported)
    code.widen()
    assert all(map(code.cut.module_of, imported))


def test_what_is_excluded_stays_out():
    code = code_base({"src/a.ts": "import '../made/b'", "made/b.ts": ""}, exclude=["made"])
    assert code.also_shipped == set()


BLIND = {
    "alias": ({"src/db/a.ts": "import '~/nowhere'"}, "src/db/a.ts"),
    "unknown package": ({"src/db/a.ts": "import 'web/x'"}, "src/db/a.ts"),
    "broken tsconfig": ({"tsconfig.json": "{["}, "tsconfig.json"),
    "minified": ({"src/db/b.js": "a();" * 1000}, "src/db/b.js"),
}


@pytest.mark.parametrize(("changed", "path"), **cases(BLIND))
def test_a_blind_spot_warns_once_in_the_change_that_brings_it(changed, path):
    assert said(APART, changed) == [(UNENFORCED, path)]
    assert said(APART | changed, {path: changed[path] + "\n"}) == []


def test_an_import_that_is_a_violation_anyway_does_not_also_warn():
    base = APP | enforcing("src/db may only import pg")
    assert rules_said(base, {"src/db/a.ts": "import 'left-pad'"}) == [VIOLATED]


SEEN = {
    "under no rule": {"src/web/x.ts": "import '~/nowhere'", "src/web/b.js": "a();" * 1000},
    "in a test": {"src/db/a.test.ts": "import 'left-pad'", "tests/tsconfig.json": "{["},
    "standard or virtual": {"src/db/a.ts": "import 'fs'; import 'virtual:a'; import '$app/b'"},
    "generated beside it": {"src/db/a.ts": "import './made'"},
    "locked by npm": {"src/db/a.ts": "import 'qs'", "package-lock.json": '{"node_modules/qs": {}}'},
    "locked by pnpm": {"src/db/a.ts": "import '@a/b'", "pnpm-lock.yaml": "a:\n  '@a/b@1.0': {}"},
    "declared": {
        "src/db/a.ts": "import 'pg/pool'; import 'geojson'",
        "package.json": json.dumps({"devDependencies": {"pg": "8", "@types/geojson": "1"}}),
    },
}


@pytest.mark.parametrize("changed", **cases(SEEN))
def test_what_is_no_blind_spot(changed):
    assert said(APART, changed) == []


IGNORED = {
    "src/db/a.ts": "import '../web/made'",
    "src/db/a.py": "from ..web.made import a",
    "src/db/A.java": "package a.db; import a.web.Made;",
    "src/db/a.go": 'import "x.io/a/src/web/made"',
}


@pytest.mark.parametrize("path", IGNORED)
def test_an_ignored_file_in_a_forbidden_folder(path):
    base = APART | {"go.mod": "module x.io/a", "src/web/A.java": "package a.web;"}
    assert said(base, {path: IGNORED[path]}) == [(VIOLATED, path)]


NEEDS = {"requirements.txt": "sqlalchemy\npsycopg\nrequests\npreact\nclient-sqs\nxtime", "a.py": ""}


@pytest.mark.parametrize(
    "name",
    ["sqlalchemi", "reqeusts", "react@18", "@a/b@next", "pg==2.0", "celery[redis]", "a.b:c:1.0"],
)
def test_a_name_that_will_match_no_library(name):
    assert rules_said(NEEDS, enforcing(f"nothing may import {name}")) == [UNENFORCED]


@pytest.mark.parametrize("name", ["psycopg2", "react", "client-sns", "time", "moment", "@a/b"])
def test_a_name_that_may_well_be_meant(name):
    assert said(NEEDS, enforcing(f"nothing may import {name}")) == []


@pytest.mark.parametrize(
    ("name", "path", "text", "breaks"),
    [
        ("math/rand", "a.go", 'import "math/rand/v2"', False),
        ("math/rand/...", "a.go", 'import "math/rand/v2"', True),
        ("math", "a.go", 'import "math/rand/v2"', True),
        ("x.io/log", "a.go", 'import "x.io/log/v2"', True),
        ("node:test", "a.ts", "import 'bun:test'", False),
        ("AWSSDK.S3", "A.cs", "using Amazon.S3.Model;", True),
        ("newtonsoft.json", "A.cs", "using Newtonsoft.Json.Linq;", True),
        ("symfony/http-client", "A.php", r"<?php use Symfony\Component\HttpClient\A;", True),
        ("symfony/http-client", "A.php", r"<?php use Symfony\Component\HttpKernel\A;", False),
        ("guzzlehttp/guzzle", "A.php", r"<?php new \GuzzleHttp\Client();", True),
        (r"Doctrine\ORM", "A.php", r"<?php use Doctrine\ORM\A;", True),
        ("PDO", "A.php", r"<?php namespace A; new \PDO();", True),
    ],
)
def test_what_a_librarys_name_covers(name, path, text, breaks):
    base = enforcing(f"nothing may import {name}") | {path: ""}
    assert rules_said(base, {path: text}) == [VIOLATED] * breaks


def test_a_nuget_id_in_another_case_is_the_old_violation():
    project = '<Project><ItemGroup><PackageReference Include="dapper"/></ItemGroup></Project>'
    base = enforcing("nothing may import Dapper") | {"A.csproj": project}
    assert said(base, {"A.csproj": project.replace("dapper", "Dapper")}) == []


LANGUAGES = {
    "cs": (".", "namespace Shop.{}; {} class {} {{}}", "using System; using Shop.{};"),
    "php": ("\\", r"<?php namespace Shop\{}; {} class {} {{}}", r"use PDO, Shop\{}\A;"),
}


def shop(extension):
    """Db is in `src/Data`, and Web, which uses it, in `src/Pages`."""
    _, file, use = LANGUAGES[extension]
    base = {
        f"src/Data/A.{extension}": file.format("Db", "", "A"),
        f"src/Pages/A.{extension}": file.format("Web", use.format("Db"), "A"),
        f"src/Text/A.{extension}": file.format("Text", "", "A"),
    }
    return base, {f"src/Data/A.{extension}": file.format("Db", use.format("Web"), "A")}


@pytest.mark.parametrize("extension", LANGUAGES)
@pytest.mark.parametrize(
    "rule",
    [
        "Shop.Db must not import Shop.Web",
        "src/Data must not import Shop.W*",
        "only src/Text may import src/Pages",
        "layers Shop.Web > Shop.Db",
        "Shop.Db may only import Shop.Text",
        "Shop.Db, Shop.Web are independent",
        "no cycles among Shop.*",
        "no cycles among src/*",
    ],
)
def test_every_form_in_csharp_and_php(extension, rule):
    base, breach = shop(extension)
    base |= enforcing(rule.replace(".", LANGUAGES[extension][0]))
    assert said(base, breach) == [(VIOLATED, *breach)]


@pytest.mark.parametrize(
    ("extension", "name"),
    [("cs", "Shop.Wbe"), ("php", r"Shop\Wbe"), ("cs", "Shop.Web.A"), ("cs", "src/Pages/A.cs")],
)
def test_a_name_that_no_using_can_match(extension, name):
    base, _ = shop(extension)
    base[f"src/Pages/B.{extension}"] = LANGUAGES[extension][1].format("Web", "", "B")
    assert rules_said(base, enforcing(f"src/Data must not import {name}")) == [UNENFORCED]


@pytest.mark.parametrize("extension", LANGUAGES)
def test_a_mistyped_namespace_gets_the_nearest(box, extension):
    mark = LANGUAGES[extension][0]
    box.put(shop(extension)[0])
    refusal = box.refusal("enforce", "try", f"src/Data must not import Shop{mark}Wbe", code=2)
    assert f"Did you mean `Shop{mark}Web`?" in refusal


@pytest.mark.parametrize("extension", LANGUAGES)
def test_the_pull_requests_rows(box, extension):
    rows = box.review(*shop(extension))["module_changes"]
    assert [(row["kind"], row["subject"]) for row in rows] == [
        ("import", "src/Data -> src/Pages"),
        ("cycle", "src/Data -> src/Pages -> src/Data"),
    ]
