"""The page, as someone uses it in Chromium."""

import re
from base64 import b64decode
from itertools import combinations

import pytest
from playwright.sync_api import expect
from support.samples import STATE, entry, log, monorepo, path_of, record
from support.sandbox import Sandbox

PHONE = {"viewport": {"width": 360, "height": 740}}
DOT = b64decode("R0lGODlhAQABAIAAAAAAAP///ywAAAAAAQABAAACAUwAOw==")
HOSTILE = (
    "<script>console.log(1)</script> <img src=x onerror=console.log(2)> ![dot](dot.gif)\n"
    "![far](http://127.0.0.1:9/far.png)\n\n| a | b |\n|--:|:-:|\n| 1 | " + "wide" * 60 + " |"
)
RULE = 'enforce: ["pkgs/core must not import pkgs/web"]\n'
FILES = {
    **monorepo(core=[], web=["core"], admin=["core"]),
    **{
        f"pkgs/{package}/{package}_feature_number_{n}/index.js": f'import "../main.js" // {n}\n'
        for package in ("core", "web", "admin")
        for n in range(12)
    },
    "pkgs/web/main.js": 'import "../core/main.js"\n',
    "pkgs/admin/main.js": 'import "../core/main.js"\n',
    "pkgs/core/leak.js": '\nimport "../web/main.js"\n',
    path_of(1): record(1, "superseded", "date: 2021-02-03\n", "Poll for orders", "Ask the café."),
    path_of(2): record(
        2, keys=f"date: 2024-05-06\nsupersedes: ADR-0001\n{RULE}", title="Stream orders"
    ),
    path_of(3): record(3, "rejected", title="Odd text", body=HOSTILE + "\n\nMore.\n" * 80),
    path_of(3).rpartition("/")[0] + "/dot.gif": DOT,
    STATE: log(entry(1, says="Keep ledgers apart.")),
}
ADDRESSES = ["#overview", "#modules", "#package:pkgs/web", "#module:pkgs/core/leak.js"]
ADDRESSES += ["#package:pkgs/web::package:pkgs/core", "#decisions", "#ADR-0003", "#rules"]


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    box = Sandbox.new(tmp_path_factory.mktemp("site") / "repo")
    box.commit(FILES)
    box.data("site")
    return box.root / "remnic-report/index.html"


def listed(page):
    return page.locator(".row:visible b").all_inner_texts()


def address_of(page):
    return page.evaluate("location.hash")


def node(page, label):
    return page.locator(".node:visible").filter(has_text=re.compile(f"^{label}"))


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("ORDERS", ["ADR-0001", "ADR-0002"]),
        ("cafe orders", ["ADR-0001"]),
        ("ledgers", ["AD-001"]),
        ("adr-2", ["ADR-0002"]),
        ("kafka", []),
    ],
)
def test_search_narrows_the_list_as_one_types(visit, shop, words, found):
    page = visit(shop, "#decisions")
    page.get_by_role("searchbox").press_sequentially(words)
    assert listed(page) == found
    expect(page.locator("output")).to_have_text(
        f"{len(found)} of 4" if found else "Nothing matches"
    )


def test_filters_and_search_combine(visit, shop):
    page = visit(shop, "#decisions")
    page.get_by_label("Status").select_option("accepted")
    assert listed(page) == ["AD-001", "ADR-0002"]
    page.get_by_role("searchbox").fill("orders")
    assert listed(page) == ["ADR-0002"]
    page.get_by_label("Status").select_option("")
    page.get_by_label("Year").select_option("2021")
    assert listed(page) == ["ADR-0001"]


def test_a_package_opens_and_a_module_shows_its_links_and_decisions(visit, shop):
    page = visit(shop, "#modules")
    expect(page.locator(".node:visible")).to_have_count(3)
    node(page, "core").click()
    node(page, "leak.js").click()
    panel = page.locator(".panel .detail:visible")
    expect(panel).to_contain_text("Stream orders")
    assert page.locator(".node.lit").count() == 2
    panel.get_by_role("link", name="1 import").click()
    expect(panel).to_contain_text("leak.js:2")
    panel.get_by_role("link", name="breaks ADR-0002").click()
    expect(page.locator("article:visible")).to_contain_text("1 old violation")


def test_an_arrow_joins_its_ends_and_can_be_clicked(visit, shop):
    page = visit(shop, "#modules")
    arrow = page.locator(".graph.current [href='#package:pkgs/admin::package:pkgs/core'] path").last
    on_screen = """path => [0, 0.5].map(share => {
        const {x, y} = path.getPointAtLength(share * path.getTotalLength())
            .matrixTransform(path.getScreenCTM());
        return [x, y];
    })"""
    (x, y), middle = arrow.evaluate(on_screen)
    box = node(page, "admin").bounding_box()
    assert box["x"] < x < box["x"] + box["width"]
    assert y == pytest.approx(box["y"] + box["height"], abs=1.5)
    page.mouse.click(*middle)
    expect(page.locator(".panel .detail:visible")).to_contain_text("main.js:1")
    expect(page.locator(".graph.current .edge.broken.cycle path")).to_have_count(2)


def test_every_address_survives_a_reload_and_back_retraces_them(visit, shop):
    page = visit(shop)
    seen = []
    for address in ADDRESSES:
        page.goto(shop.as_uri() + address)
        expect(page.locator(f"[id='{address[1:]}']")).to_be_visible()
        seen.append(page.locator("main").inner_text())
        page.reload()
        assert page.locator("main").inner_text() == seen[-1]
    assert len(set(seen)) == len(ADDRESSES)
    for text in reversed(seen[:-1]):
        page.go_back()
        expect(page.locator("main")).to_have_text(text, use_inner_text=True)


def test_back_returns_to_the_place_in_a_long_record(visit, shop):
    page = visit(shop, "#decisions")
    page.get_by_role("link", name="Odd text").click()
    page.evaluate("scrollTo(0, 900)")
    page.get_by_role("link", name="Poll for orders").click()
    assert page.evaluate("scrollY") == 0
    page.locator("article:visible").get_by_role("link", name="Stream orders").click()
    assert address_of(page) == "#ADR-0002"
    page.go_back()
    page.go_back()
    expect(page.locator("#ADR-0003")).to_be_visible()
    assert page.evaluate("scrollY") == 900


@pytest.mark.parametrize("address", ["#nowhere", "#%"])
def test_an_unknown_address_shows_the_overview(visit, shop, address):
    expect(visit(shop, address).locator("#overview")).to_be_visible()


def test_the_keyboard_finds_a_decision(visit, shop):
    page = visit(shop)
    page.keyboard.type("/orders")
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#ADR-0002")).to_be_focused()


def test_the_keyboard_walks_into_the_graph_and_out(visit, shop):
    page = visit(shop)
    for key in ("Tab", "Tab", "Tab", "Enter", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    package = address_of(page)
    assert package.startswith("#package:")
    node(page, "main.js").press("Enter")
    page.keyboard.press("Escape")
    assert address_of(page) == package
    expect(node(page, "main.js")).to_be_focused()
    page.keyboard.press("Escape")
    assert address_of(page) == "#modules"


@pytest.mark.parametrize("options", [PHONE, {}], ids=["phone", "desk"])
def test_nothing_is_wider_than_the_screen_and_no_labels_overlap(visit, shop, options):
    page = visit(shop, **options)
    for address in ADDRESSES:
        page.goto(shop.as_uri() + address)
        expect(page.locator(f"[id='{address[1:]}']")).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), address
        measure = "nodes => nodes.map(node => node.getBoundingClientRect())"
        for a, b in combinations(page.locator(".node:visible").evaluate_all(measure), 2):
            assert a["right"] <= b["left"] or a["bottom"] <= b["top"], address


def test_on_a_phone_a_choice_comes_into_sight(visit, shop):
    page = visit(shop, "#package:pkgs/web", **PHONE)
    node(page, "main.js").click()
    expect(page.locator(".panel h2:visible")).to_be_in_viewport()
    expect(node(page, "main.js")).to_be_in_viewport()
    page.get_by_role("link", name="Decisions").click()
    page.get_by_role("link", name="Stream orders").click()
    expect(page.locator("#ADR-0002 h2")).to_be_in_viewport()
    page.get_by_role("link", name="All decisions").click()
    assert len(listed(page)) == 4


def test_it_follows_a_dark_setting(visit, shop):
    colour = "getComputedStyle(document.body).backgroundColor.match(/\\d+/g).map(Number)"
    assert min(visit(shop, color_scheme="light").evaluate(colour)) > 200
    assert max(visit(shop, color_scheme="dark").evaluate(colour)) < 50


def test_the_repositorys_image_is_shown_and_its_markup_is_text(visit, shop):
    page = visit(shop, "#ADR-0003")
    assert page.locator("img").evaluate_all("all => all.map(image => image.naturalWidth)") == [1]
    expect(page.locator("#ADR-0003")).to_contain_text("<script>console.log(1)</script>")


def test_without_javascript_the_decisions_can_be_read(visit, shop):
    page = visit(shop, java_script_enabled=False)
    expect(page.get_by_role("searchbox")).to_be_hidden()
    expect(page.locator("article:visible")).to_have_count(4)
    page.locator(".row", has_text="Poll for orders").click()
    expect(page.get_by_text("Ask the café.")).to_be_in_viewport()


def test_an_empty_repositorys_page_works(visit, box):
    box.commit({"README.md": "Demo\n"})
    box.data("site")
    page = visit(box.root / "remnic-report/index.html")
    for view, words in (
        ("Modules", "No source"),
        ("Decisions", "adr record"),
        ("Rules", "enforce"),
    ):
        page.get_by_role("navigation").get_by_role("link", name=view).click()
        page.keyboard.press("/")
        expect(page.locator(".view:visible")).to_contain_text(words)
