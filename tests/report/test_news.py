"""What creates a comment, and what its reader sees first."""

import re

import pytest
from support.samples import classic, path_of, shop

from remnic_ci.core.text.phrases import clip

MIGRATION = "db/migrations/2_tidy.sql"


def unfolded(box):
    return re.sub(r"(?s)<details>.*?</details>", "", box.text("remnic-report/report.md"))


@pytest.mark.parametrize(
    ("head", "is_news"),
    [
        ({"scripts/release.sh": "echo\n"}, False),
        ({"src/shop/web/form.py": "import shop.text.trim\n"}, False),
        ({"src/shop/db/orders.py": "x = 1\n"}, False),
        ({"pyproject.toml": shop()["pyproject.toml"] + '[dependency-groups]\na = ["b"]'}, False),
        ({"src/shop/text/trim.py": "import shop.web.views\n"}, True),
        ({"src/shop/mail/send.py": "x = 1\n"}, True),
        ({MIGRATION: "SELECT 1;"}, True),
    ],
)
def test_what_is_news(box, head, is_news):
    report = box.review(shop(), head)
    assert report["changes"] or report["module_changes"] or report["system_changes"]
    assert report["news"] is is_news
    assert ("|" in unfolded(box)) is is_news


def test_two_modules_that_are_turned_round(box):
    head = {"src/shop/web/views.py": "x = 1\n", "src/shop/db/more.py": "import shop.web.views\n"}
    assert box.review(shop(), head)["news"]
    assert "first import `db` → `web`, which reverses their direction" in unfolded(box)


def test_nothing_that_is_dropped_is_folded(box):
    created = "".join(f"CREATE TABLE new_{n} (id int);" for n in range(90))
    dropped = "".join(f"DROP TABLE old_{n};" for n in range(400))
    box.review({}, {MIGRATION: created + dropped})
    text = unfolded(box)
    assert all(f"`old_{n}`" in text for n in range(400))
    assert "`new_89`" in box.text("remnic-report/report.md")
    assert "`new_89`" not in text


def test_a_long_table_shows_its_first_rows(box):
    head = {
        f"p{n:02}/package.json": {"name": f"p{n}", "dependencies": {f"d{n}": "1"}}
        for n in range(30)
    }
    box.review({}, head)
    assert "`p0` in `p00/`" in unfolded(box)
    assert "`d0`" not in unfolded(box)


def test_the_folder_of_new_packages_is_said_once(box):
    box.review({}, {f"libs/{name}/package.json": {"name": f"libs/{name}"} for name in "ab"})
    assert "| packages `libs/a` in `a/`, `libs/b` in `b/` | `libs/` |" in unfolded(box)


def test_packages_of_one_name_are_told_apart(box):
    base = {f"{folder}/api/package.json": {"name": "api"} for folder in ("blog", "store")}
    box.review(base, {"blog/api/package.json": {"name": "api", "dependencies": {"zod": "3"}}})
    assert "| added | dependency `zod` | `blog/api/` |" in unfolded(box)


def test_many_new_decisions_are_one_line(box):
    box.review({}, {path_of(n): classic(n, "Accepted") for n in range(1, 11)})
    assert "ADR-0005" not in unfolded(box)
    assert "10 new decisions, ADR-0001 to ADR-0010" in box.text("remnic-report/report.md")


@pytest.mark.parametrize(
    ("text", "clipped"),
    [
        ("Keep one ledger, and never two", "Keep one ledger…"),
        ("Run `make all of it now` first", "Run…"),
        ("Read [the long guide](a.md) first", "Read…"),
        ("`one_very_long_name_in_code`", "one_very_long_name_…"),
    ],
)
def test_text_is_cut_at_a_word(text, clipped):
    assert clip(text, 20) == clipped


def test_a_first_run_says_what_is_guarded(box):
    box.commit({**shop(), "lib/a.rb": "", path_of(1): classic(1, "Accepted")})
    assert box.report()["guarded"] == [
        "1 decision in `docs/adr/`, against loss.",
        "None of them has a rule that the code must keep.",
        "Imports are read in Python.",
        "Imports are not read in Ruby.",
        "Next: `remnic-ci enforce suggest` proposes rules that your code keeps today.",
    ]


def test_only_the_change_that_adds_the_check_is_a_first_run(box):
    workflow = "steps:\n  - uses: shop/remnic-ci@v1\n"
    report = box.review(shop(), {".github/workflows/a.yml": workflow})
    assert report["news"]
    assert "remnic-ci adr record" in unfolded(box)
    box.commit({".github/workflows/b.yml": workflow})
    report = box.report("--base", "HEAD~1")
    assert (report["guarded"], report["news"], report["notes"]) == ([], False, [])


def test_a_minified_bundle_gets_no_note(box):
    assert box.review({"src/a.js": ""}, {"src/b.js": "a();" * 1000})["notes"] == []


def test_one_name_too_many_is_not_folded(box):
    box.review({}, {MIGRATION: "".join(f"CREATE TABLE t{n} (id int);" for n in range(7))})
    assert "`t6`" in unfolded(box)
