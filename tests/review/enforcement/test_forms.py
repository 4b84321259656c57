"""What each form of rule forbids, and what it leaves alone."""

import pytest
from support.samples import enforcing, monorepo
from support.sandbox import only, raised

IN_DB, IN_WEB, IN_TEXT = (f"src/shop/{name}/new.py" for name in ("db", "web", "text"))
WEB, DB, TEXT = "import shop.web.views\n", "import shop.db.orders\n", "import shop.text.trim\n"


@pytest.mark.parametrize(
    ("rule", "path", "source"),
    [
        ("src/shop/db must not import src/shop/web", IN_DB, WEB),
        ("./src/shop/db/ must not import src/shop/web/views.py", IN_DB, WEB),
        ("src/shop/db must not import src/shop/web/views", IN_DB, WEB),
        ("shop.db must not import shop.web", IN_DB, WEB),
        ("shop.{db,text} must not import shop.w*", IN_DB, WEB),
        ("shop.text must not import src", IN_TEXT, DB),
        ("shop must not import os", IN_DB, "from os.path import join\n"),
        ("*.py must not import os", IN_DB, "import os\n"),
        ("shop.db must not import **.views", IN_DB, WEB),
        ("shop.db must not import shop.web", IN_DB, "import shop.web.generated.forms\n"),
        ("shop.text must not import *", IN_TEXT, "import requests\n"),
        ("nothing may import shop.web", IN_DB, WEB),
        ("only shop.web may import shop.db", IN_TEXT, DB),
        ("layers shop.web > shop.db > shop.text", IN_TEXT, WEB),
        ("layers shop.db > shop.web | shop.text", IN_WEB, TEXT),
        ("layers shop > shop.text", IN_TEXT, DB),
        ("shop.web, shop.text are independent", IN_WEB, TEXT),
        ("shop.* are independent", IN_WEB, TEXT),
        ("src/shop/* must not import src/shop/*", IN_WEB, TEXT),
    ],
)
def test_an_import_that_breaks_the_rule_fails_on_its_line(under, rule, path, source):
    finding = only(under(rule, {path: f"x = 1\n{source}"}))
    assert (finding["rule"], finding["path"], finding["line"]) == ("decision-violated", path, 2)


@pytest.mark.parametrize(
    ("rule", "path", "source"),
    [
        ("shop.db must not import shop.web", IN_TEXT, WEB),
        ("shop.db must not import shop.web", "src/shop/db/test_orders.py", WEB),
        ("shop.db must not import os", IN_DB, "import oslo\n"),
        ("shop.db must not import os.path", IN_DB, "import os\n"),
        ("shop.db must not import src", IN_DB, DB),
        ("layers shop > shop.text", IN_TEXT, "import shop.shared_by_a_library.part\n"),
        ("shop.text must not import *", IN_TEXT, "import os\n"),
        ("src must not import shop.web", IN_WEB, WEB),
        ("nothing may import shop.web", IN_WEB, WEB),
        ("only shop.web may import shop.db", IN_WEB, DB),
        ("only shop.web may import shop.db", IN_DB, DB),
        ("layers shop.web > shop.db > shop.text", IN_WEB, TEXT),
        ("layers shop.{web,db} > shop.text", IN_DB, WEB),
        ("src/shop/* are independent", "src/shop/__init__.py", WEB),
        ("no cycles among src/shop/*", IN_WEB, TEXT),
    ],
)
def test_an_import_that_keeps_it_passes(under, rule, path, source):
    assert raised(under(rule, {path: source})) == []


def test_the_message_names_the_decision_and_quotes_the_rule(under):
    assert only(under("shop.db must not import shop.web", {IN_DB: WEB}))["message"] == (
        "`src/shop/db/new.py` imports `src/shop/web/views.py`, which ADR-0001 (`Topic 1`) "
        "forbids: `shop.db must not import shop.web`."
    )


@pytest.mark.parametrize(("ending", "rules"), [("", ["decision-violated"]), (" at runtime", [])])
def test_a_type_only_import_counts_unless_the_rule_says_otherwise(under, ending, rules):
    head = {IN_DB: f"from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    {WEB}"}
    assert raised(under(f"shop.db must not import shop.web{ending}", head)) == rules


def test_a_cycle_is_blamed_on_the_import_that_closed_it(under):
    [finding] = under("no cycles among src/shop/*", {IN_TEXT: WEB})["findings"]
    assert finding["path"] == IN_TEXT
    assert "`src/shop/text → src/shop/web → src/shop/db → src/shop/text`" in finding["message"]


def test_another_import_along_an_old_cycle_makes_no_new_one(under):
    head = {"src/shop/web/a_form.py": DB}
    assert raised(under("no cycles among src/shop/*", head, base={IN_TEXT: WEB})) == []


def test_a_shortcut_through_an_old_cycle_makes_a_new_one(under):
    report = under("no cycles among src/shop/*", {IN_DB: WEB}, base={IN_TEXT: WEB})
    assert only(report)["path"] == IN_DB


@pytest.mark.parametrize(("name", "rules"), [("json", ["decision-violated"]), ("./json", [])])
def test_a_name_means_a_library_too_unless_it_is_written_as_a_path(under, name, rules):
    base = {"json/data.txt": ""}
    assert raised(under(f"shop.db must not import {name}", {IN_DB: "import json\n"}, base)) == rules


def test_a_package_covers_its_source_files(box):
    base = {**monorepo(core=[], ui=[]), **enforcing("core must not import ui")}
    report = box.review(base, {"pkgs/core/main.js": "import '../ui/main.js'\n"})
    assert only(report)["path"] == "pkgs/core/main.js"


def test_a_proposal_binds_nobody_and_counts_its_violations(under):
    proposal = enforcing("shop.web must not import shop.db", status="proposed")
    report = under("", {IN_WEB: DB}, base=proposal)
    assert raised(report) == []
    assert report["notes"][0].endswith("its rules do not bind. They find 2 violations.")
