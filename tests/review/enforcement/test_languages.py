"""Each language's own way of naming a part of the repository works in a rule."""

import pytest
from support.samples import enforcing
from support.sandbox import only, raised

JAVA_ROOT, KOTLIN_ROOT = "src/main/java/org/shop", "src/main/kotlin"
JVM = {
    "build.gradle": "",
    f"{JAVA_ROOT}/web/Page.java": "package org.shop.web;\nimport org.shop.db.Row;\n",
    f"{JAVA_ROOT}/web/Form.java": "package org.shop.web;\n",
    f"{JAVA_ROOT}/db/Row.java": "package org.shop.db;\n",
    f"{KOTLIN_ROOT}/Job.kt": "package org.shop.jobs\nclass Job\n",
    f"{KOTLIN_ROOT}/mail/Mail.kt": "package org.shop.mail\nclass Mail\n",
}
RUST = {
    "Cargo.toml": '[package]\nname = "my-shop"\n',
    "src/lib.rs": "mod db;\nmod web;\n",
    "src/web.rs": "mod page;\nuse crate::db::Row;\n",
    "src/web/page.rs": "",
    "src/db/mod.rs": "mod pool;\n",
    "src/db/pool.rs": "",
}
GO = {
    "go.mod": "module x.io/shop\n",
    "internal/web/web.go": 'package web\nimport "x.io/shop/internal/db"\n',
    "internal/db/db.go": "package db\n",
    "internal/web/form.go": "package web\n",
}
TYPESCRIPT = {
    "package.json": {"name": "shop", "imports": {"#web/*": "./src/web/*.ts"}},
    "tsconfig.json": {"compilerOptions": {"paths": {"@/*": ["./src/*"]}}},
    "src/web/page.ts": "import '@/db/row'\n",
    "src/db/row.ts": "",
}
WORKSPACE = {
    "package.json": {"workspaces": ["pkgs/*"]},
    "pkgs/core/package.json": {"name": "@s/core"},
    "pkgs/core/src/index.ts": "",
    "pkgs/ui/package.json": {"name": "@s/ui", "main": "dist/index.js"},
    "pkgs/ui/src/index.ts": "",
    "pkgs/ui/src/internal/state.ts": "",
}


def in_db(imported):
    return {f"{JAVA_ROOT}/db/Pool.java": f"package org.shop.db;\nimport {imported};\n"}


def in_mail(imported):
    return {f"{KOTLIN_ROOT}/mail/Post.kt": f"package org.shop.mail\nimport {imported}\n"}


USES_PAGE = {"src/db/pool.rs": "use crate::web::page::Page;\n"}
IMPORTS_WEB = {"internal/db/pool.go": 'package db\nimport "x.io/shop/internal/web"\n'}
IMPORTS_PAGE = {"src/db/pool.ts": "import '../web/page'\n"}
IMPORTS_STATE = {"pkgs/core/src/index.ts": "import '@s/ui/internal/state'\n"}

BROKEN = [
    (JVM, "org.shop.db must not import org.shop.web", in_db("org.shop.web.*")),
    (JVM, "org.shop.db must not import org.shop.web.Page", in_db("static org.shop.web.Page.A")),
    (JVM, "org.shop.db.* must not import org.shop.web.*", in_db("org.shop.web.*")),
    (JVM, "org.*.db must not import org.**.web", in_db("org.shop.web.Page")),
    (JVM, "org.shop.* are independent", in_mail("org.shop.jobs.Job")),
    (JVM, "no cycles among org.shop.*", in_db("org.shop.web.Page")),
    (JVM, "layers org.shop.jobs > org.shop.mail", in_mail("org.shop.jobs.Job")),
    (JVM, "layers org.shop > org.shop.db", in_db("org.shop.web.Page")),
    (RUST, "src/db must not import src/web", USES_PAGE),
    (RUST, "my_shop::db must not import my_shop::web", USES_PAGE),
    (RUST, "crate::db must not import crate::web", USES_PAGE),
    (RUST, "no cycles among src/*", USES_PAGE),
    (RUST, "no cycles among my_shop::*", USES_PAGE),
    (RUST, "my-shop must not import std::fs", {"src/db/pool.rs": "use std::{fs::File};\n"}),
    (GO, "internal/db must not import x.io/shop/internal/web", IMPORTS_WEB),
    (GO, "no cycles among internal/*", IMPORTS_WEB),
    (GO, "internal/db must not import internal/web/*", IMPORTS_WEB),
    (GO, "no cycles among x.io/shop/internal/*", IMPORTS_WEB),
    (GO, "internal/db/pool.go must not import internal/web", IMPORTS_WEB),
    (TYPESCRIPT, "src/db must not import src/web", {"src/db/pool.ts": "import '#web/page'"}),
    (WORKSPACE, "@s/core must not import @s/ui", IMPORTS_STATE),
    (WORKSPACE, "@s/core must not import @s/ui/internal", IMPORTS_STATE),
    (WORKSPACE, "@s/* are independent", IMPORTS_STATE),
    (WORKSPACE, "@s/core must not import @s/ui", {"pkgs/core/a.ts": "import '@s/ui/built'\n"}),
]
KEPT = [
    (JVM, "org.shop.db must not import org.shop.web.Page", in_db("org.shop.web.Form")),
    (JVM, "org.shop.jobs must not import org.shop.db", in_mail("org.shop.db.Row")),
    (
        JVM,
        "org.shop.* are independent",
        {f"{KOTLIN_ROOT}/db/Dao.kt": "package org.shop.db.dao\nimport org.shop.db.Row\n"},
    ),
    (RUST, "src/* are independent", {"src/web/page.rs": "use super::Row;\n"}),
    (RUST, "my_shop::* are independent", {"src/lib.rs": "mod db;\nmod web;\nuse db::Row;\n"}),
    (
        TYPESCRIPT,
        "src/db must not import src/web at runtime",
        {"src/db/a.d.ts": "import '@/web/page'"},
    ),
    (
        TYPESCRIPT,
        "src/web/* are independent",
        {"src/web/form.ts": "import './form.css'\n", "src/web/form.css": ""},
    ),
    (WORKSPACE, "@s/core must not import @s/ui/internal", {"pkgs/core/a.ts": "import '@s/ui'\n"}),
]


def named(cases):
    return [pytest.param(*case, id=case[1]) for case in cases]


@pytest.mark.parametrize(("files", "rule", "head"), named(BROKEN))
def test_an_import_that_breaks_the_rule_fails(box, files, rule, head):
    finding = only(box.review({**files, **enforcing(rule)}, head))
    assert (finding["rule"], finding["path"]) == ("decision-violated", next(iter(head)))


@pytest.mark.parametrize(("files", "rule", "head"), named(KEPT))
def test_an_import_that_keeps_it_passes(box, files, rule, head):
    assert raised(box.review(files, {**head, **enforcing(rule)})) == []


@pytest.mark.parametrize(
    ("files", "rule"),
    named(
        [
            (RUST, "src/db must not import crate::wbe"),
            (RUST, "src/db must not import my_shop::wbe"),
            (GO, "internal/db must not import x.io/shop/internal/wbe"),
            (GO, "internal/db must not import internal/web/web.go"),
            (TYPESCRIPT, "src/db must not import @/web"),
            (TYPESCRIPT, "src/db must not import web"),
            (WORKSPACE, "@s/core must not import src/internal"),
            (TYPESCRIPT, "src/db must not import ../web"),
            (JVM, "org.shop.db must not import org.shop.wbe.*"),
            (JVM, "org.shop.db must not import ..web.."),
        ]
    ),
)
def test_a_target_that_no_import_can_have_is_pointed_out(box, files, rule):
    assert raised(box.review(files, enforcing(rule))) == ["decision-unenforced"]


def test_spelling_out_an_old_star_import_adds_no_violation(box):
    base = JVM | in_db("org.shop.web.*") | enforcing("org.shop.db must not import org.shop.web")
    assert raised(box.review(base, in_db("org.shop.web.Page"))) == []


def test_a_class_that_leaves_the_allowed_package_is_a_new_violation(box):
    old, new = f"{JAVA_ROOT}/db/pool/Pool.java", f"{JAVA_ROOT}/web/Pool.java"
    base = JVM | enforcing("only org.shop.db may import java.sql")
    base[old] = "package org.shop.db.pool;\nimport java.sql.Driver;\n"
    head = {old: None, new: "package org.shop.web;\nimport java.sql.Driver;\n"}
    assert only(box.review(base, head))["path"] == new


def test_an_old_violation_follows_a_renamed_go_package(box):
    base = GO | IMPORTS_WEB | enforcing("internal/* are independent")
    head = {
        "internal/web/web.go": None,
        "internal/web/form.go": None,
        "internal/site/web.go": GO["internal/web/web.go"].replace("web", "site"),
        "internal/site/form.go": "package site\n",
        "internal/db/pool.go": IMPORTS_WEB["internal/db/pool.go"].replace("web", "site"),
    }
    assert raised(box.review(base, head)) == []


def test_a_go_file_beside_the_matches_may_gather_them(box):
    head = {"internal/all.go": 'package internal\nimport _ "x.io/shop/internal/db"\n'}
    assert raised(box.review(GO | enforcing("internal/* are independent"), head)) == []
