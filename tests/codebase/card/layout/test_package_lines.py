"""How the card lists packages."""

from support.card_views import changes_between, section, text_of
from support.samples import monorepo


def test_packages_with_nothing_to_say_share_a_line():
    files = monorepo(a=[], b=[], c=[]) | {"pkgs/c/package.json": {"name": "other"}}
    assert section(files, "Packages") == [
        "- In `pkgs/`: `a`, `b`, `other` (`c/`)",
        "- `root` (`package.json`)",
    ]


def test_an_edge_to_a_shared_name_says_which():
    files = {
        "app/pubspec.yaml": "name: app\ndependencies: {api: {path: ../pay}}",
        "cart/pubspec.yaml": "name: api",
        "pay/pubspec.yaml": "name: api",
    }
    assert "- `app` (`app/`) → `api` (`pay/`)\n" in text_of(files)


def test_a_package_without_a_name_goes_by_its_folder():
    files = {"main.tf": 'module "a" { source = "./net" }', "net/outputs.tf": ""}
    assert "- `main.tf` → `net/`\n" in text_of(files)


GRADLE = {
    "settings.gradle": "include ':app', ':cart:api', ':pay:api'",
    "app/build.gradle": "dependencies { api project(':cart:api') }",
    "cart/api/build.gradle": "",
    "pay/api/build.gradle": "",
}


def test_gradle_namesakes_go_by_their_paths():
    assert "- `app` (`app/`) → `:cart:api`\n" in text_of(GRADLE)


def test_gradle_namesakes_go_by_their_paths_in_the_diff_too():
    head = {"app/build.gradle": "dependencies { api project(':pay:api') }"}
    assert changes_between(GRADLE, head) == [
        "added edge app -> :pay:api",
        "removed edge app -> :cart:api",
    ]


def test_namesakes_in_one_folder_go_by_their_manifests():
    files = {"a/pubspec.yaml": "name: shop", "a/Chart.yaml": "name: shop"}
    assert section(files, "Packages") == ["- `shop` (`a/Chart.yaml`), `shop` (`a/pubspec.yaml`)"]
