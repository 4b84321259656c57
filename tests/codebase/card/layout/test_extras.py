"""The layout and the tasks."""

from support.card_views import section


def python_folders(parent, names):
    return {f"{parent}/{name}/__init__.py": "" for name in names}


SHOP = python_folders("src/shop", ["billing", "catalog"]) | {"src/shop/main.py": ""}


def test_the_layout_names_folder_modules():
    assert section(SHOP, "Layout") == ["- `src/shop/`: `billing`, `catalog`"]


def test_the_layout_follows_card_modules():
    files = SHOP | python_folders("src/shop/billing", ["cards", "tax"])
    lines = section(files, "Layout", 'card.modules=["src/shop/billing/*"]')
    assert "- `src/shop/billing/`: `cards`, `tax`" in lines


def test_the_layout_does_not_repeat_the_directories():
    assert section({"a/x.py": "", "b/y.py": ""}, "Layout") is None


def test_the_layout_names_the_roots_modules_beside_an_opened_folder():
    files = {f"{folder}/a.ts": "" for folder in ("app/menus", "app/scenes", "server", "shared")}
    assert section(files, "Layout") == ["- `./`: `server`, `shared`", "- `app/`: `menus`, `scenes`"]


def test_a_crowded_folder_counts_the_rest():
    [line] = section(python_folders("src/shop", [f"m{n:02}" for n in range(50)]), "Layout")
    assert line.endswith("`m39`, 10 more")


def test_a_long_path_keeps_its_end():
    parent = "billing/src/main/java/com/example/enterprise/platform/services/billing"
    [line] = section({f"{parent}/{name}/A.java": "" for name in ("api", "db")}, "Layout")
    assert line == "- `billing/…/platform/services/billing/`: `api`, `db`"


def test_a_very_large_tree_has_no_layout():
    files = SHOP | {f"data/{number}.txt": "" for number in range(20_000)}
    assert section(files, "Layout") is None


def test_the_roots_scripts_in_the_order_of_use():
    scripts = {"lint": "a", "test": "b", "build": "c", "release": "d"}
    [line] = section({"package.json": {"name": "shop", "scripts": scripts}}, "Tasks")
    assert line == "`npm run build`, `npm run test`, `npm run lint`"


def test_the_task_runners_in_the_root():
    files = dict.fromkeys(["Makefile", "gradlew", "compose.yaml", "docs/justfile"], "")
    assert section(files, "Tasks") == ["`make`, `./gradlew`, `docker compose up`"]
