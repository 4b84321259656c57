"""`enforce status`, `try`, `add` and `suggest`."""

import json

import pytest
from support.samples import STATE, classic, enforcing, entry, log, path_of, record, shop
from support.sandbox import raised

BAN = "shop.db must not import shop.text"
NOW = 'nothing may contain "now("'
CLOCKS = {
    "src/shop/web/clock.py": "# Never now() here.\nTIME = now()\n",
    "src/shop/db/migrations/first.py": "TIME = now()\n",
}


def test_try_says_what_a_rule_means_and_shows_each_line(box):
    box.commit(shop() | CLOCKS)
    done = box.cli("enforce", "try", NOW)
    assert done.code == 1
    assert done.out.startswith("No file may have a line with `now(`.")
    assert "src/shop/web/clock.py:2: TIME = now()" in done.out
    assert box.git("status", "--short", "--ignored") == ""


def test_try_proposes_endings_that_can_be_tried_in_turn(box):
    box.commit(shop() | CLOCKS)
    tried = json.loads(box.cli("enforce", "try", f"{NOW} except docs", "--format", "json").out)
    assert tried["narrower"] == [
        {"rule": f"{NOW} outside comments except docs", "violations": 2},
        {"rule": f"{NOW} outside comments except docs, src/shop/db/migrations", "violations": 1},
    ]


def test_try_on_a_commit(box):
    before = box.commit(shop())
    box.commit(CLOCKS)
    assert box.data("enforce", "try", NOW, "--head", before)["violations"] == []


@pytest.mark.parametrize(
    ("rule", "advice"),
    [
        ("src/shop/bd must not import os", "src/shop/db"),
        ("the db should never depend on the web", "A must not import B"),
        (f"{BAN}; {NOW}", "one at a time"),
        ("", "nearest form"),
    ],
)
def test_try_refuses_what_cannot_work(box, rule, advice):
    box.commit(shop())
    assert advice in box.refusal("enforce", "try", rule, code=2)


def test_status_counts_old_violations_and_names_what_is_not_enforced(box):
    rules = enforcing(BAN, "nowhere must not import os", "be kind", number=2)
    box.commit(shop() | rules | {path_of(1): record(1), path_of(3): record(3, "proposed")})
    second, first = box.data("enforce", "status")
    assert (first["id"], first["rules"]) == ("ADR-0001", [])
    assert second["rules"][0] == {"rule": BAN, "violations": 1}
    assert ["problem" in rule for rule in second["rules"]] == [False, True, True]
    assert "1 of 2" in box.cli("enforce", "status").out


def test_add_writes_one_rule_once_however_it_is_spelled(box):
    box.commit(shop() | {path_of(1): classic(1)})
    assert box.data("enforce", "add", "1", BAN, BAN)["rules"] == [{"rule": BAN, "violations": 1}]
    assert box.data("enforce", "add", "1", "`shop.db` may not import shop.text.")["rules"] == []
    assert box.text(path_of(1)) == classic(1).replace("06\n", f"06\n\nEnforce: `{BAN}`\n")
    box.cli("undo")
    assert box.text(path_of(1)) == classic(1)


def test_add_writes_nothing_if_one_rule_cannot_work_or_the_decision_is_retired(box):
    box.commit(shop() | {path_of(1): record(1), path_of(2): record(2, "rejected")})
    box.refusal("enforce", "add", "1", BAN, "src/shop/bd must not import os", code=2)
    assert "rejected" in box.refusal("enforce", "add", "2", BAN)
    assert box.git("status", "--short") == ""


def test_add_says_that_a_proposal_binds_nobody(box):
    box.commit(shop() | {path_of(1): record(1, "proposed")})
    assert "adr accept ADR-0001" in box.cli("enforce", "add", "1", BAN).err


def test_to_swap_a_rule_of_an_entry_is_still_a_rewrite(box):
    base, head = ({STATE: log(entry(1, more=f"- **Enforce**: `{rule}`\n"))} for rule in (BAN, NOW))
    assert "state-rewritten" in raised(box.review(shop() | base, head))


NEEDS = dict.fromkeys(["next", "moment", "dayjs", "@prisma/client", "events", "zod"], "^14.1.0")


@pytest.mark.parametrize(
    ("title", "rules"),
    [
        ("Use Next.js 14", ["must use next >=14"]),
        ("Use Next.js 15", ["must use next"]),
        ("Prisma for persistence", ["must use @prisma/client"]),
        ("Adopt Zod and Day.js", ["must use zod", "must use dayjs"]),
        ("Replace moment with dayjs", ["must use dayjs"]),
        ("Migrate from moment to dayjs", ["must use dayjs"]),
        ("Use dayjs instead of moment", ["must use dayjs"]),
        ("Do not use moment", []),
        ("Store domain events in order", []),
        ("Use Redis", []),
        ("Use PostgreSQL 16", ["must use postgres >=16"]),
    ],
)
def test_suggest_reads_what_a_title_chooses(box, title, rules):
    compose = "services:\n  db:\n    image: postgres:16\n"
    files = {"package.json": {"name": "shop", "dependencies": NEEDS}, "compose.yaml": compose}
    box.commit(files | {path_of(1): record(1, title=title)})
    assert [found["rule"] for found in box.data("enforce", "suggest")] == rules


def test_suggest_offers_a_ban_only_while_it_holds_and_is_not_stated(box):
    holds = "`db` must never import `shop.web`."
    box.commit(shop() | {path_of(1): record(1, body=f"{holds} `db` does not depend on `text`.")})
    [found] = box.data("enforce", "suggest", "1")
    assert (found["rule"], found["because"]) == ("src/shop/db must not import shop.web", holds)
    assert found["command"] == f"remnic-ci enforce add ADR-0001 '{found['rule']}'"
    box.cli("enforce", "add", "1", found["rule"])
    assert box.data("enforce", "suggest") == []
