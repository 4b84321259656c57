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


@pytest.mark.parametrize(
    ("name", "title"),
    [
        *[(name, None) for name in ("my-app", "app", "root", "vite-project", "nuxt-app")],
        *[(name, None) for name in ("@repo/root", "vite_react_shadcn_ts", "my-v0-project")],
        *[(name, None) for name in ("my-turborepo", "workspace-root", "sample-app", "{{name}}")],
        *[(name, None) for name in ("@my-org/root", "WebApplication1", "My Application", "tmp")],
        *[(name, "shop") for name in ("@shop/root", "@shop/monorepo", "@shop/source")],
        *[(name, name) for name in ("react", "vite", "next", "shop-app", "@acme/shop")],
        *[(name, name) for name in ("@vitejs/vite-monorepo", "@apollo/client", "vue-ui")],
    ],
)
def test_a_placeholder_is_no_title(name, title):
    assert heading({"package.json": {"name": name}})[0] == title


@pytest.mark.parametrize(
    "product", [{"Gemfile": ""}, {"a.scala": "", "b.scala": ""}, {"lib/x.py": ""}, {"run.sh": ""}]
)
def test_a_package_json_for_tools_says_nothing_of_the_product(product):
    tools = {"name": "linters", "description": "Tools", "devDependencies": {"prettier": "3"}}
    assert heading(product | {"package.json": tools}) == (None, "")
    assert "Node" not in text_of(product | {"package.json": tools})


def test_the_manifest_of_the_main_language_gives_the_title():
    assets = {"name": "shop-ui", "dependencies": {"jquery": "3"}}
    files = {"package.json": assets, "composer.json": {"name": "acme/shop"}, "src/a.php": ""}
    assert heading(files)[0] == "acme/shop"


@pytest.mark.parametrize("rest", [{"build.sbt": ""}, {"src/a.php": "", "src/b.php": ""}])
def test_a_part_does_not_name_the_whole(rest):
    part = {"widgets/package.json": {"name": "picker"}, "widgets/index.js": ""}
    assert heading(part)[0] == "picker"
    assert heading(part | rest)[0] is None


@pytest.mark.parametrize(
    "modules",
    [
        {"": "shop/v2"},
        {"v2/": "shop/v2"},
        {"cart/": "shop/cart/v2", "stock/": "shop/stock"},
        {"cart/": "shop/v3/cart", "stock/": "shop/v3/stock"},
    ],
)
def test_gos_major_version_is_no_part_of_a_title(modules):
    files = {f"{at}go.mod": f"module example.com/{path}\n" for at, path in modules.items()}
    assert heading(files)[0] == "example.com/shop"
