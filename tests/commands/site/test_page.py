"""`site`, as far as the HTML tells."""

import os
import shlex
from pathlib import Path
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup
from support.samples import (
    STATE,
    classic,
    enforcing,
    entry,
    log,
    monorepo,
    path_of,
    record,
    shop,
    table,
)

PAGE = "remnic-report/index.html"


def built(box, files, *options):
    box.commit(files)
    box.data("site", *options)
    page = BeautifulSoup(box.text(PAGE), "html.parser")
    addresses = [tag["id"] for tag in page.select("[id]")]
    assert len(addresses) == len(set(addresses))
    assert {unquote(link["href"][1:]) for link in page.select("[href^='#']")} <= set(addresses)
    return page


def links(tag):
    return {link.text: link.get("href") for link in tag.select(".prose a")}


def layers(graph):
    return [[node.contents[0] for node in row.select(".node")] for row in graph.select(".layer")]


def test_modules_stand_above_what_they_import_and_implied_arrows_wait(box):
    page = built(box, shop() | {"src/shop/web/more.py": "import shop.text.trim\n"})
    assert layers(page)[:3] == [["web"], ["db"], ["text"]]
    assert (len(page.select("svg .edge")), len(page.select("svg .shown"))) == (3, 2)


def test_a_test_folder_that_source_imports_is_on_the_map(box):
    files = {"src/shop/tests/fakes.py": "", "src/shop/web/more.py": "import shop.tests.fakes\n"}
    page = built(box, shop() | files)
    assert "tests" in [node.text for node in page.select(".node")]


def test_a_cycle_is_marked_but_not_one_of_types(box):
    page = built(box, shop() | {"src/shop/text/trim.py": "import shop.db.orders\n"})
    assert [node.text for node in page.select(".node.cycle")] == ["db", "text"]
    assert len(page.select("svg .cycle.shown")) == 2
    for_types = "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import shop.db.orders\n"
    page = built(box, {"src/shop/text/trim.py": for_types})
    assert not page.select(".graph .cycle")
    assert page.select("svg .types")


def test_one_large_package_folds_by_its_folders(box):
    files = {f"{top}/m{n}/a.js": "" for top in ("lib", "app") for n in range(45)}
    page = built(box, files | {"package.json": {"name": "shop"}})
    assert layers(page.select_one(".graph")) == [["app", "lib"]]


def test_a_module_has_each_kind_of_governing_decision(box):
    files = shop() | enforcing("src/shop/db must not import src/shop/web")
    files[path_of(2)] = record(2, keys="entityRefs: [src/shop/db/orders.py]\n")
    files[path_of(3)] = record(3, body="See `src/shop/db/orders.py`.")
    files[path_of(4)] = record(4)
    files[path_of(5)] = record(5, "deprecated", "entityRefs: [src/shop/db]\n")
    page = built(box, files | {"src/shop/db/cited.py": "# As ADR-0004 says.\n"})
    found = page.find(id="module:src/shop/db").select(".links b")
    assert [tag.text for tag in found] == ["ADR-0001", "ADR-0002", "ADR-0003", "ADR-0004"]
    assert not page.find(id="module:src/shop/text").select(".links b")


def test_rules_show_their_violations_and_only_binding_ones_mark_the_graph(box):
    files = shop() | enforcing("src/shop/web must not import src/shop/db", "be nice")
    files |= enforcing("src/shop/db must not import src/shop/text", status="proposed", number=2)
    page = built(box, files | {path_of(3): record(3)})
    rules = page.find(id="rules")
    for words in ("src/shop/web/views.py:1", "not understood", "does not bind"):
        assert words in rules.text
    assert [tag.text for tag in rules.select(".columns b")] == ["ADR-0003"]
    assert [node.text for node in page.select(".node.broken")] == ["web"]
    assert len(page.select("svg .broken")) == 1


def test_links_stay_in_the_page_or_lead_to_the_web(box):
    body = (
        "[one](0001-topic.md#context), ADR-0001, AD-001, ADR-0099, [code](../../src/shop/db), "
        "[file](/pyproject.toml), [gone](gone.md), https://example.com/a_b. "
        "[theirs](https://example.com/adr/0001-topic.md) [odd](vbscript:x) [far](//example.com/x)"
    )
    files = {path_of(1): record(1), path_of(2): record(2, body=body), STATE: log(entry(1))}
    page = built(box, shop() | files, "--files-url", "https://example.com/blob/main")
    assert links(page.find(id="ADR-0002")) == {
        "one": "#ADR-0001",
        "ADR-0001": "#ADR-0001",
        "AD-001": "#AD-001",
        "code": "#module:src/shop/db",
        "file": "https://example.com/blob/main/pyproject.toml",
        "gone": None,
        "https://example.com/a_b": "https://example.com/a_b",
        "theirs": "https://example.com/adr/0001-topic.md",
        "far": None,
    }


@pytest.mark.parametrize(
    ("ending", "text"),
    [
        ("adoc", "= 2. Two\n\n== Decision\n\nxref:0001-topic.md[one]\n\n----\na *b*\n----\n"),
        ("rst", "2. Two\n======\n\nDecision\n--------\n\n`one <0001-topic.md>`_::\n\n  a *b*\n"),
    ],
)
def test_other_markups_keep_their_headings_links_and_code(box, ending, text):
    files = {path_of(1): classic(1), path_of(2).replace(".md", f".{ending}"): text}
    article = built(box, files).find(id="ADR-0002")
    assert [tag.text for tag in article.select(".prose h3")] == ["Decision"]
    assert links(article) == {"one": "#ADR-0001"}
    assert "a *b*" in article.pre.text


def test_each_holder_of_an_id_has_an_address_and_its_own_links(box):
    files = {}
    for service in ("billing", "orders"):
        files[f"{service}/docs/adr/0001-a.md"] = classic(1, title=service)
        files[f"{service}/docs/adr/0002-b.md"] = classic(2, body="[see](0001-a.md)")
    page = built(box, files)
    targets = [page.find(id=unquote(link["href"][1:])) for link in page.select("article .prose a")]
    assert [target.h2.text for target in targets] == ["billing", "orders"]


def test_broken_files_appear_with_what_is_wrong(box):
    files = {
        path_of(1): "---\nid: ADR-0001\ntitle: [unclosed\n---\n\nStill to be read.\n",
        path_of(2): b"\x00\x01\x02",
        path_of(3): record(3, keys="supersedes: ADR-0099\n"),
        STATE: b"\x00\x01\x02",
    }
    page = built(box, files)
    assert "Still to be read." in page.find(id="ADR-0001").text
    assert [bool(article.select(".problem")) for article in page.select("article")] == [True] * 3
    assert STATE in page.select_one("#decisions .problem").text


def test_logs_with_no_numbers_are_shown_too(box):
    headings = "## Use queues\n\nThey **smooth** load.\n\n## Keep cents\n\nNo floats.\n"
    files = {
        "DECISIONS.md": f"# Decisions\n\n{headings}",
        "memory-bank/decisionLog.md": table("2024-05-06 | Drop XML", columns="Date | Decision"),
        "web/.specs/STATE.md": b"\x00\x01\x02",
    }
    page = built(box, files)
    texts = [article.select_one(".prose").text.split() for article in page.select("article")]
    assert texts == [["They", "smooth", "load."], ["No", "floats."], ["2024-05-06", "Drop", "XML"]]
    assert "web/.specs/STATE.md" in page.select_one("#decisions .problem").text


def test_a_rule_that_matches_nothing_does_not_pass_for_kept(box):
    rules = built(box, shop() | enforcing("src/gone must not import src/shop")).find(id="rules")
    assert "not fully enforced" in rules.text
    assert "no violations" not in rules.text


def test_a_row_of_a_table_and_a_record_in_utf_16_are_read(box):
    files = {
        STATE: log(table("AD-001 | Keep **one** ledger. | active")),
        path_of(1): record(1, body="Café <!-- hint -->au lait")
        .replace("\n", "\r\n")
        .encode("utf-16"),
    }
    page = built(box, files)
    assert "Decision: Keep one ledger." in page.find(id="AD-001").text
    assert "Café au lait" in " ".join(page.find(id="ADR-0001").text.split())


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such file names")
def test_names_of_files_and_packages_stay_text(box):
    odd = '"><b class=planted>#%'
    files = {f"src/{odd}/a.js": 'import "../b/b.js"\n', "src/b/b.js": ""}
    page = built(box, files | {"package.json": {"name": odd, "description": odd}})
    assert not page.select(".planted")
    assert f"{odd}/a.js" in [node.text for node in page.select(".node")]


def test_the_command_that_an_empty_page_offers_works(box):
    page = built(box, {"main.rb": "puts 1\n"})
    assert "only 1 Ruby file" in page.find(id="modules").text
    box.data(*shlex.split(page.find(id="decisions").pre.text.replace("\\\n", ""))[1:])
    assert built(box, {}).find(id="ADR-0001")


def test_closed_gates_are_named(box):
    settings = "[card]\nenabled = false\n[imports]\nenabled = false\n"
    page = built(box, shop() | {".remnic-ci.toml": settings})
    assert "card.enabled" in page.find(id="overview").text
    assert "imports.enabled" in page.find(id="modules").text


def test_a_tree_gives_the_same_bytes_in_any_commit_and_beside_its_own_page(box):
    box.commit(monorepo(a=["b"], b=[]) | {path_of(1): record(1)})
    box.data("site", "--out", "public")
    first = box.text("public/index.html")
    assert box.git("status", "--short") == "?? public/"
    box.commit()
    box.data("site", "--out", "public", "--head", "HEAD")
    assert box.text("public/index.html") == first


def test_the_users_own_index_is_kept(box):
    box.commit({"docs/index.html": "<h1>Ours</h1>"})
    assert "did not write" in box.refusal("site", "--out", "docs", code=2)
    assert box.text("docs/index.html") == "<h1>Ours</h1>"


def test_the_action_writes_it_on_request(box, jobs):
    box.fork({"a": ""}, {path_of(1): record(1)})
    jobs.pull_request("--site")
    page = Path(jobs.outputs["report-dir"], "index.html").read_text(encoding="utf-8")
    assert f"/blob/HEAD/{path_of(1)}" in page
