"""A violation that the base's code had is never the change's."""

import json

import pytest
from support.samples import enforcing, monorepo, path_of, record, shop
from support.sandbox import only, raised

RULE = "src/shop/db must not import src/shop/web, requests"
OLD = "src/shop/db/old.py"
SOURCE = "import shop.web.views\nimport requests\n\nLIMIT = 10\nNAME = 'old'\n"


def test_a_new_rule_inherits_them_and_counts_them(box):
    report = box.review({**shop(), OLD: SOURCE}, enforcing(RULE))
    assert raised(report) == []
    assert "ADR-0001 has 2 old violations left." in report["notes"]


def test_a_new_forbid_inherits_old_dependencies(box):
    rule = {path_of(1): record(1, keys="forbid: core -> ui\n")}
    report = box.review(monorepo(core=["ui"], ui=[]), rule)
    assert [finding["new"] for finding in report["findings"]] == [False]


def test_those_that_the_change_removes_are_counted(under):
    report = under(RULE, {OLD: "import requests\n"}, base={OLD: SOURCE})
    assert "ADR-0001 has 1 old violation left; this change removed 1." in report["notes"]


@pytest.mark.parametrize(
    "head",
    [
        pytest.param({OLD: "\n\n" + SOURCE}, id="moved-line"),
        pytest.param({OLD: None, "src/shop/db/renamed.py": SOURCE}, id="renamed-file"),
        pytest.param({OLD: SOURCE + "import requests.auth\n"}, id="same-library"),
        pytest.param(
            {
                "src/shop/web/views.py": None,
                "src/shop/web/pages.py": shop()["src/shop/web/views.py"],
                OLD: SOURCE.replace("views", "pages"),
            },
            id="renamed-target",
        ),
    ],
)
def test_they_are_followed(under, head):
    assert raised(under(RULE, head, base={OLD: SOURCE})) == []


def test_renaming_a_folder_along_with_its_rule_raises_nothing(under):
    orders = shop()["src/shop/db/orders.py"]
    head = {
        OLD: None,
        "src/shop/db/orders.py": None,
        "src/shop/store/old.py": SOURCE,
        "src/shop/store/orders.py": orders,
        **enforcing(RULE.replace("/db", "/store")),
    }
    assert raised(under(RULE, head, base={OLD: SOURCE})) == []


def test_an_old_violation_excuses_no_other_in_its_file(under):
    report = under(RULE, {OLD: SOURCE}, base={OLD: "import requests\n"})
    assert "views.py" in only(report)["message"]


def test_moving_a_file_under_the_rule_is_a_new_violation(under):
    base = {"src/shop/text/old.py": "import requests\n"}
    report = under(RULE, {"src/shop/text/old.py": None, OLD: "import requests\n"}, base)
    assert only(report)["path"] == OLD


ORDERS = "src/shop/db/orders.py"
DB_BECOMES_STORE = {
    OLD: None,
    ORDERS: None,
    "src/shop/store/old.py": SOURCE,
    "src/shop/store/orders.py": shop()[ORDERS],
    "src/shop/web/views.py": "import shop.store.orders\n",
}
TEXT_JOINS_WEB = {
    "src/shop/text/trim.py": None,
    "src/shop/web/trim.py": "",
    ORDERS: "import shop.web.trim\n",
}
REWORDED = [
    ("shop.db must not import shop.web", "shop.store must not import shop.web"),
    ("src/shop/db/* must not import requests", "src/shop/store/* must not import requests"),
    ("shop.web must not import shop.db", "shop.web must not import shop.store"),
    ("no cycles among shop.web, shop.db", "no cycles among shop.web, shop.store"),
    ("no cycles among shop.*", "no cycles among shop.*"),
    ("shop.* are independent", "shop.* are independent"),
]


@pytest.mark.parametrize(("before", "after"), REWORDED)
def test_a_rule_of_any_spelling_may_follow_a_renamed_folder(under, before, after):
    assert raised(under(before, DB_BECOMES_STORE | enforcing(after), {OLD: SOURCE})) == []


@pytest.mark.parametrize("rule", [after for _, after in REWORDED])
def test_a_new_rule_may_name_a_folder_that_the_same_change_renames(box, rule):
    assert raised(box.review({**shop(), OLD: SOURCE}, DB_BECOMES_STORE | enforcing(rule))) == []


def test_a_renamed_folder_excuses_no_new_import(box):
    head = DB_BECOMES_STORE | {"src/shop/store/old.py": SOURCE + "import six\n"}
    report = box.review({**shop(), OLD: SOURCE}, head | enforcing("shop.store must not import six"))
    assert raised(report) == ["decision-violated"]


def test_moving_a_subfolder_under_the_rule_is_a_new_violation(under):
    base = {"src/shop/text/http/get.py": "import requests\n"}
    head = {"src/shop/text/http/get.py": None, "src/shop/db/http/get.py": "import requests\n"}
    assert raised(under(RULE, head, base)) == ["decision-violated"]


def test_moving_the_target_under_the_rule_is_a_new_violation(under):
    assert only(under(RULE, TEXT_JOINS_WEB))["path"] == ORDERS


def test_merging_two_modules_can_close_a_cycle(under):
    assert only(under("no cycles among src/shop/*", TEXT_JOINS_WEB))["path"] == ORDERS


def test_splitting_the_target_into_a_folder_blames_no_importer(under):
    head = {
        "src/shop/web/views.py": None,
        "src/shop/web/views/__init__.py": "from .pages import *\n",
        "src/shop/web/views/pages.py": shop()["src/shop/web/views.py"],
    }
    assert raised(under(RULE, head, base={OLD: SOURCE})) == []


def test_another_module_of_the_same_package_is_another_target(under):
    base = {OLD: "from shop.web import views\n", "src/shop/web/forms.py": ""}
    report = under(RULE, {OLD: "from shop.web import forms\n"}, base)
    assert "forms.py" in only(report)["message"]


def test_a_file_rewritten_in_typescript_keeps_them(box):
    base = {"db/a.js": "const m = require('moment')\n", **enforcing("db must not import moment")}
    head = {"db/a.js": None, "db/a.ts": "import dates from 'moment'\nexport type Day = number\n"}
    assert raised(box.review(base, head)) == []


def test_a_type_only_import_excuses_none_at_runtime(under):
    base = {OLD: "if TYPE_CHECKING:\n    import requests\n"}
    assert only(under(f"{RULE} at runtime", {OLD: "import requests\n"}, base))["path"] == OLD


@pytest.mark.parametrize("package", ["core", "ui"])
def test_mending_a_manifest_is_blamed_for_nothing(box, package):
    mended = monorepo(core=["ui"], ui=[]) | enforcing("core must not import ui")
    mended["pkgs/core/main.js"] = "import 'ui/main.js'\n"
    manifest = f"pkgs/{package}/package.json"
    broken = {manifest: json.dumps(mended[manifest]) + ","}
    assert raised(box.review(mended | broken, mended)) == []


def test_a_dependency_added_while_mending_a_manifest_is_new(box):
    mended = monorepo(core=["ui"], ui=[]) | enforcing("core must not import ui")
    report = box.review(mended | {"pkgs/core/package.json": "{"}, mended)
    assert raised(report) == ["decision-violated"]


def test_a_change_to_no_source_keeps_them_all(under):
    report = under(RULE, {"notes.txt": ""}, base={OLD: SOURCE})
    assert [finding["new"] for finding in report["findings"]] == [False, False]
