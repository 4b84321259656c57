"""The card's title and description."""

import pytest
from support.card_views import card_of, text_of

PROJECT = '<Project Sdk="Microsoft.NET.Sdk" />'


def dart(*names):
    return {f"pkgs/{name}/pubspec.yaml": f"name: {name}\ndescription: Of {name}" for name in names}


def heading(files):
    card = card_of(files)
    return card.title, card.overview.description


def test_the_root_manifest_gives_both():
    files = {"pubspec.yaml": "name: shop\ndescription: Sells bicycles"} | dart("cart")
    assert text_of(files).startswith("# shop\n\nSells bicycles\n\n## ")


def test_the_only_package_gives_both():
    assert heading(dart("shop")) == ("shop", "Of shop")


def test_the_package_that_the_others_are_named_for_gives_both():
    assert heading(dart("shop", "shop_test", "flutter_shop", "lint")) == ("shop", "Of shop")


def test_of_two_namesakes_the_one_that_others_need_describes_it():
    files = dart("shop") | {
        "pkgs/shop_ui/pubspec.yaml": "name: shop_ui\ndependencies: {shop: }",
        "plugin/package.json": {"name": "shop", "description": "An editor plugin"},
    }
    assert heading(files) == ("shop", "Of shop")


def test_a_root_without_a_description_takes_its_namesakes():
    files = {"package.json": {"name": "@acme/shop-monorepo"}} | dart("shop", "cart")
    assert heading(files) == ("@acme/shop-monorepo", "Of shop")


@pytest.mark.parametrize(
    "files",
    [dart("cart", "pay"), dart("frontend"), {"docs/pubspec.yaml": "name: manual\ndescription: A"}],
    ids=["equals", "a-role", "the-docs"],
)
def test_no_part_speaks_for_the_whole(files):
    assert heading(files) == (None, "")


@pytest.mark.parametrize("solutions", [["Shop.sln"], ["src/Shop.slnx"], ["Shop.A.sln", "Shop.sln"]])
def test_a_solution_gives_the_title(solutions):
    assert card_of(dict.fromkeys(solutions, "") | {"src/Web/Web.csproj": PROJECT}).title == "Shop"


def test_the_solution_of_one_service_gives_no_title():
    files = {"cart/Cart.sln": "", "cart/A.csproj": PROJECT, "pay/B.csproj": PROJECT}
    assert card_of(files).title is None


def test_a_backend_and_a_front_end_name_their_product():
    assert heading(dart("shop_backend", "shop_web")) == ("shop", "")


def test_a_collection_of_charts_is_not_its_best_known_chart():
    files = {f"charts/{name}/Chart.yaml": f"name: {name}" for name in ("shop", "shop-db")}
    assert heading(files) == (None, "")


def test_go_modules_name_their_repository():
    files = {f"src/{name}/go.mod": f"module git.test/shop/src/{name}" for name in "ab"}
    assert card_of(files).title == "git.test/shop"


def test_a_description_stays_text():
    files = {"pubspec.yaml": "name: a\ndescription: '## Ask @team <b>'"}
    assert "\n\\## Ask `@team` &lt;b\\>\n" in text_of(files)


def test_a_long_description_keeps_its_first_sentence():
    files = {"pubspec.yaml": "name: a\ndescription: Sells bicycles. " + "And more. " * 30}
    assert "\nSells bicycles.\n" in text_of(files)
