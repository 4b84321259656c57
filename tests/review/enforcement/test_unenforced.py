"""A rule that cannot do its job, or only part of it, says so."""

import pytest
from support.samples import classic, enforcing, monorepo, path_of, record, shop
from support.sandbox import only, raised

RULE = "shop.db must not import shop.web"


def warning(box, rule, files=None, settings=()):
    finding = only(box.review(files or shop(), enforcing(rule), settings=settings))
    assert finding["rule"] == "decision-unenforced"
    return f"{finding['message']} {finding['hint']}"


def test_prose_is_shown_the_forms(box):
    assert "`only A may import B`" in warning(box, "keep the layers clean")


@pytest.mark.parametrize(
    ("rule", "guess"),
    [
        ("src/shop/bd must not import os", "src/shop/db"),
        ("shop.db must not import src/shop/wbe", "src/shop/web"),
        ("shop.db must not import shop.weeb.views", "shop.web.views"),
        ("shop.db must not import ./shop/web", "src/shop/web"),
        ("only shop.bd may import os", "shop.db"),
        ("layers web > shop.db", "src/shop/web"),
        ("srcc/shop/* are independent", "src/shop/*"),
    ],
)
def test_a_mistyped_name_gets_the_nearest_match(box, rule, guess):
    assert f"Did you mean `{guess}`?" in warning(box, rule)


JAVA = {
    f"src/main/java/org/shop/{name}/A.java": f"package org.shop.{name};" for name in ("web", "db")
}


def test_a_mistyped_java_package_is_no_library(box):
    assert "`org.shop.web`" in warning(box, "org.shop.db must not import org.shop.wbe", JAVA)


@pytest.mark.parametrize("name", ["src/shop", "src/shop/**"])
def test_one_module_has_no_cycles(box, name):
    assert "as in `src/shop/*`" in warning(box, f"no cycles among {name}")


def test_a_language_that_is_not_read_is_named(box):
    assert "1 Scala file" in warning(box, "core must not import zorp", {"core/A.scala": ""})


def test_a_folder_that_holds_only_tests_is_not_checked(box):
    assert "side folders" in warning(box, "qa must not import os", {"qa/test_a.py": ""})


def test_the_switch_is_named(box):
    rule = "src/shop/db must not import os"
    assert "imports.enabled" in warning(box, rule, settings=["imports.enabled=false"])


@pytest.mark.parametrize(
    ("settings", "rules"), [([], ["decision-unenforced"]), (["adr.default-status=accepted"], [])]
)
def test_a_record_with_no_status(box, settings, rules):
    text = classic(1).replace("## Status\n\nAccepted", f"Enforce: {RULE}")
    assert raised(box.review(shop(), {path_of(1): text}, settings=settings)) == rules


def test_an_old_warning_is_inherited(under):
    assert raised(under("shop.bd must not import os", {"notes.txt": ""})) == []


def test_a_retired_decision_is_left_alone(box):
    assert raised(box.review(shop(), enforcing("be nice", status="rejected"))) == []


def test_renaming_a_forbidden_package_is_pointed_out(box):
    base = {**monorepo(core=[], ui=[]), path_of(1): record(1, keys="forbid: core -> ui\n")}
    finding = only(box.review(base, {"pkgs/ui/package.json": {"name": "web"}}))
    assert finding["hint"].startswith("Did you mean `web`?")


@pytest.mark.parametrize(
    ("files", "settings", "unseen"),
    [
        ({"src/shop/db/A.scala": ""}, [], "1 Scala file"),
        ({"src/shop/db/a.py": b"\0"}, [], "`src/shop/db/a.py`"),
        ({"src/shop/db/a.py": "from .gone import x"}, [], "1 unresolved import"),
        (
            {"pyproject.toml": "[project]\nname = 'shop'\ndynamic = ['dependencies']"},
            [],
            "some dependencies of `pyproject.toml`",
        ),
        ({"pyproject.toml": "["}, [], "some dependencies of `pyproject.toml`"),
        ({}, ["card.enabled=false"], "manifests, since `card.enabled` is false"),
        ({}, ["imports.enabled=false"], "imports, since `imports.enabled` is false"),
    ],
)
def test_a_rule_that_is_partly_checked_names_the_rest(box, files, settings, unseen):
    box.put({**shop(), **files, **enforcing("nothing may import requests")})
    assert f"only partly checked. Not read: {unseen}" in box.report(settings=settings)["notes"][0]


def test_what_several_rules_leave_unread_is_named_once(box):
    files = {**shop(), "src/shop/db/A.scala": "", "src/shop/web/B.scala": ""}
    box.put(files | enforcing("shop.db must not import os", "shop must not import sys"))
    assert box.report()["notes"][0].endswith("Not read: 2 Scala files.")


def test_a_rule_in_a_packages_own_log_is_shown_its_path_from_the_root(box):
    files = monorepo(a=[], billing=[]) | {"pkgs/a/src/db.js": "", "pkgs/billing/src/db.js": ""}
    [text] = enforcing("src/db must not import pg").values()
    finding = only(box.review(files, {f"pkgs/billing/{path_of(1)}": text}))
    assert finding["hint"].startswith("Did you mean `pkgs/billing/src/db`?")


def test_a_module_named_without_its_folder_is_no_library(box):
    assert "Did you mean `src/shop/web`?" in warning(box, "shop.db must not import web")


def test_a_library_may_have_the_name_of_a_module(box):
    files = {**shop(), "src/shop/redis/pool.py": "import redis\n"}
    assert raised(box.review(files, enforcing("shop.db must not import redis"))) == []


def test_an_alias_is_shown_its_path(box):
    files = {
        "tsconfig.json": {"compilerOptions": {"paths": {"@app/*": ["./src/*"]}}},
        "src/db.ts": "import '@app/web/page'",
        "src/web/page.ts": "",
    }
    assert "Did you mean `src/web`?" in warning(box, "src/db must not import @app/web", files)


def test_a_deleted_folder_is_not_offered_as_its_own_correction(under):
    report = under("nothing may import src/shop/web", {"src/shop/web/views.py": None})
    assert only(report)["hint"] == "Correct the name, or drop it from the rule."


def test_a_glob_with_one_match_gets_a_note(box):
    report = box.review(shop(), enforcing("no cycles among src/*"))
    assert report["notes"][0].endswith("matches only one module so far: `src/shop`.")


def test_renaming_a_forbidden_scoped_package_is_pointed_out(box):
    manifest = "pkgs/ui/package.json"
    base = {**monorepo(core=[], ui=[]), manifest: {"name": "@s/ui"}}
    base |= enforcing("core must not import @s/ui")
    finding = only(box.review(base, {manifest: {"name": "@s/web"}}))
    assert finding["hint"].startswith("Did you mean `@s/web`?")
