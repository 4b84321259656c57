"""Allow-lists, and the endings of rules about imports."""

import pytest
from support.samples import enforcing, monorepo
from support.sandbox import only, raised

APP = {
    "package.json": {"name": "app", "dependencies": {"react": "19", "zod": "4"}},
    "src/core/a.ts": 'import "node:fs"\nimport "./b"\nimport "zod/v4"\nimport "../util/x"\n',
    "src/core/b.ts": 'import "./a"\n',
    "src/core/b.test.ts": 'import "../web/page"\n',
    "src/util/x.ts": 'import type { Y } from "./y"\n',
    "src/util/y.ts": 'import "./x"\nimport "../web/page"\n',
    "src/web/page.ts": 'import "react"\n',
    "examples/tour.ts": 'import "../src/web/page"\n',
}
BAN = "src/core must not import src/web"


@pytest.mark.parametrize(
    ("rule", "places"),
    [
        ("src/core may only import src/util, zod", []),
        ("src/core may only import src/util", ["src/core/a.ts:3"]),
        ("src/core may only import any library", ["src/core/a.ts:4"]),
        ("src/core may only import src/util, zod even indirectly", ["src/core/a.ts:4"]),
        (BAN, []),
        (f"{BAN} including tests", ["src/core/b.test.ts:1"]),
        (f"{BAN} even indirectly", ["src/core/a.ts:4"]),
        (f"{BAN} even indirectly at runtime", []),
        (f"{BAN} even indirectly except src/util/y.ts", []),
        ("src/core must not import react even indirectly", ["src/core/a.ts:4"]),
        ("layers src/web > src/core even indirectly", ["src/core/a.ts:4"]),
        ("src/core, src/web are independent even indirectly", ["src/core/a.ts:4"]),
        ("only src/web may import react even indirectly", ["src/util/y.ts:2"]),
        ("src/util must not import src/web except src/web/page.ts", []),
        ("src/util must not import src/web except p*.ts", ["src/util/y.ts:2"]),
        ("nothing may import src/web except src/web", ["src/util/y.ts:2"]),
        ("src/* are independent except src/util", []),
        ("examples must not import src/web", ["examples/tour.ts:1"]),
        ("**/*.test.ts must not import src/web", ["src/core/b.test.ts:1"]),
    ],
)
def test_where_a_rule_is_broken(broken, rule, places):
    assert broken(rule, APP) == places


def test_a_chain_may_run_through_manifests(broken):
    files = monorepo(core=["util"], util=["ui"], ui=[])
    assert broken("core must not import ui even indirectly", files) == ["pkgs/core/package.json:1"]


def test_a_new_chain_is_shown_once_on_the_import_that_was_added(box):
    base = APP | enforcing(f"{BAN} even indirectly")
    base |= {"src/util/y.ts": "", "src/core/c.ts": 'import "../util/y"\n'}
    finding = only(box.review(base, {"src/util/y.ts": APP["src/util/y.ts"]}))
    assert (finding["path"], finding["line"]) == ("src/util/y.ts", 2)
    assert "`src/core/c.ts` imports `src/web/page.ts` through `src/util/y.ts`" in finding["message"]


def test_an_old_chain_stays_old_on_another_way(box):
    base = APP | enforcing(f"{BAN} even indirectly")
    head = {"src/util/x.ts": 'import "./z"\n', "src/util/z.ts": 'import "../web/page"\n'}
    assert raised(box.review(base, head)) == []


def test_a_cycle_through_other_files(box):
    base = APP | enforcing("no cycles among src/core, src/web even indirectly")
    assert (
        only(box.review(base, {"src/web/b.ts": 'import "../core/b"\n'}))["path"] == "src/web/b.ts"
    )


def test_a_test_that_becomes_source_brings_new_imports(box):
    head = {"src/core/b.test.ts": None, "src/core/c.ts": APP["src/core/b.test.ts"]}
    assert only(box.review(APP | enforcing(BAN), head))["path"] == "src/core/c.ts"


def test_an_unlisted_library_is_one_target_whichever_part_is_imported(box):
    base = APP | enforcing("src/web may only import zod")
    assert raised(box.review(base, {"src/web/page.ts": 'import "react/jsx-runtime"\n'})) == []
