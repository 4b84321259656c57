"""A violation that the base's code had is never the change's."""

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
