"""A change cannot lift the rule that it breaks."""

import pytest
from support.samples import CONFIG, STATE, enforcing, entry, log, monorepo, path_of, record, shop
from support.sandbox import only, raised

RULE = "shop.db must not import shop.web"
BREACH = {"src/shop/db/pool.py": "import shop.web.views\n"}
ORDERS = "import shop.text.trim\n" + "".join(f"LIMIT_{n} = {n}\n" for n in range(20))
SUPERSEDED = enforcing(RULE, status="superseded")


def successor(status):
    return {path_of(2): record(2, status, "supersedes: ADR-0001\n")}


def violations(report):
    return [f["path"] for f in report["findings"] if f["rule"] == "decision-violated" and f["new"]]


@pytest.mark.parametrize(
    "lifting",
    [
        {path_of(1): record(1)},
        {path_of(1): None},
        {path_of(1): "---\nid: [\n---\n"},
        {path_of(1): None, "notes/0001-topic.md": enforcing(RULE)[path_of(1)]},
        enforcing("shop.text must not import shop.web"),
        enforcing(f"{RULE}, os"),
        enforcing(f"{RULE} please"),
        enforcing(RULE, status="proposed"),
        enforcing(RULE, status="deprecated"),
        enforcing(RULE, status="deprecated") | enforcing("layers shop.web > shop.db", number=2),
        {path_of(1): record(1)} | successor("accepted"),
        SUPERSEDED | successor("proposed"),
        SUPERSEDED | successor("rejected"),
        SUPERSEDED | successor("proposed") | {CONFIG: "adr.statuses.proposed = 'accepted'"},
        SUPERSEDED | successor("maybe") | {CONFIG: "adr.statuses.maybe = 'accepted'"},
        {CONFIG: "adr.dirs = ['other']", "other/0001-x.md": record(7)},
    ],
)
def test_the_breach_is_reported_once(under, lifting):
    assert violations(under(RULE, lifting | BREACH)) == [*BREACH]


def test_an_entry_binds_while_its_file_is_gone(box):
    base = shop() | {STATE: log(entry(1, more=f"- **Enforce**: `{RULE}`\n"))}
    assert violations(box.review(base, {STATE: None} | BREACH)) == [*BREACH]


def test_an_accepted_successor_is_the_way_through_and_heads_the_report(box, under):
    report = under(RULE, SUPERSEDED | successor("accepted") | BREACH)
    assert raised(report) == ["decision-weakened"]
    assert "loosens its own check" in box.text("remnic-report/report.md")


def test_the_hint_names_both_ways(under):
    hint = under(RULE, BREACH)["findings"][0]["hint"].partition("\n")[0]
    assert "supersede ADR-0001 with an accepted decision" in hint
    assert "waive" in hint


def test_the_old_violations_of_a_lifted_rule_are_not_listed(under):
    report = under(RULE, {path_of(1): record(1), "src/shop/db/new.py": ""}, BREACH)
    assert [finding["rule"] for finding in report["findings"]] == ["decision-weakened"]


def test_a_rule_that_the_base_did_not_enforce_does_not_bind(under):
    head = {CONFIG: "", path_of(1): record(1)} | BREACH
    assert violations(under(RULE, head, {CONFIG: "adr.enabled = false"})) == []


MOVED = {"src/shop/db/orders.py": None, "src/shop/store/orders.py": ORDERS}
KEPT = {"src/shop/db/orders.py": ORDERS, "src/shop/db/README.md": "Tables\n"}


@pytest.mark.parametrize("name", ["shop.db", "src/shop/db", "src/shop/{db,text}", "src/shop/db/*"])
@pytest.mark.parametrize("follows", [True, False])
def test_a_rule_follows_a_renamed_folder(box, under, name, follows):
    rule = f"{name} must not import shop.web"
    head = MOVED | enforcing(rule.replace("db", "store") if follows else rule)
    assert violations(under(rule, head, KEPT)) == []
    box.commit({"src/shop/store/pool.py": "import shop.web.views\n"})
    assert violations(box.report("--base", "main")) == ["src/shop/store/pool.py"]


def test_a_rule_follows_a_renamed_target(under):
    head = {
        "src/shop/web/views.py": None,
        "src/shop/ui/views.py": "import shop.db.orders\n",
        "src/shop/db/pool.py": "import shop.ui.views\n",
    }
    assert violations(under(RULE, head)) == ["src/shop/db/pool.py"]


def test_a_renamed_folder_keeps_what_it_alone_may_do(under):
    head = MOVED | enforcing("only shop.store may import sqlite3")
    head["src/shop/store/pool.py"] = "import sqlite3\n"
    report = under("only shop.db may import sqlite3", head, {"src/shop/db/orders.py": ORDERS})
    assert raised(report) == []


def test_a_branch_is_bound_by_what_the_base_branch_says_now(box):
    box.fork(shop() | {path_of(1): record(1)}, BREACH)
    branch = box.git("rev-parse", "HEAD").strip()
    box.git("checkout", "-q", "main")
    box.commit(enforcing(RULE))
    assert violations(box.report("--base", "main", "--head", branch)) == [*BREACH]
    box.commit(enforcing(RULE, status="deprecated"))
    assert violations(box.report("--base", "main", "--head", branch)) == []


@pytest.mark.parametrize(
    "hiding", [{"package.json": {"workspaces": ["pkgs/b"]}}, {"pkgs/a/pyvenv.cfg": ""}]
)
def test_to_take_files_out_of_the_source_heads_the_report(box, hiding):
    base = monorepo(a=[], b=[]) | enforcing("nothing may import moment")
    finding = only(box.review(base, hiding | {"pkgs/a/main.js": "import 'moment'\n"}))
    assert (finding["rule"], "pkgs/a/main.js" in finding["message"]) == ("decision-weakened", True)


@pytest.mark.parametrize(
    "rule", ["packages/* must have README.md", "*.md must be in packages", "old must not exist"]
)
def test_a_rule_about_files_does_not_follow_what_is_no_part_of_it(box, rule):
    base = {"README.md": ORDERS, "packages/a/README.md": "", "old/a.py": ORDERS * 2}
    head = {"README.md": None, "README.rst": ORDERS, "old/a.py": None, "new/a.py": ORDERS * 2}
    head |= {"new/b.py": "", "packages/b/README.md": "B"}
    assert violations(box.review(base | enforcing(rule), head)) == []


def test_a_rule_about_text_follows_its_folder_with_its_old_matches(box, under):
    base = KEPT | {"src/shop/db/orders.py": f"{ORDERS}eval(1)\n"}
    head = MOVED | {"src/shop/store/orders.py": f"{ORDERS}eval(1)\n"}
    assert violations(under('src/shop/db must not contain "eval("', head, base)) == []
    box.commit({"src/shop/store/pool.py": "eval(2)\n"})
    assert violations(box.report("--base", "main")) == ["src/shop/store/pool.py"]
