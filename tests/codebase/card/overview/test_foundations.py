"""What the card says that a repository runs on and is built on."""

import pytest
from support.card_views import card_changes, changes_between, section

from remnic_ci.codebase.card.overview.versions import requirement_of
from remnic_ci.codebase.model import Runtime


def dart(sdk, folder="app"):
    return {f"{folder}/pubspec.yaml": f"name: {folder}\nenvironment: {{sdk: '{sdk}'}}"}


def npm(folder, *names, scope="dependencies"):
    return {f"{folder}/package.json": {"name": folder, scope: dict.fromkeys(names, "1")}}


def test_a_runtime_is_shown_without_its_patch_version():
    assert section(dart(">= 3.5.2 <4.0.0"), "Runs on") == ["Dart `>=3.5 <4.0`"]


def test_the_commonest_version_comes_first():
    files = dart("^3.1", "a") | dart("^3.5.0", "b") | dart("^3.5.1", "c")
    assert section(files, "Runs on") == ["Dart `^3.5` and `^3.1`"]


def test_many_versions_are_not_listed():
    files = dart("^3.1", "a") | dart("^3.2", "b") | dart("^3.3", "c")
    assert section(files, "Runs on") == ["Dart `^3.1` and others"]


def test_a_runtime_of_one_package_says_where():
    files = dart("^3.5", "a") | dart("^3.5", "b") | npm("ui")
    assert section(files, "Runs on") == ["Dart `^3.5`, Node in `ui/`"]


def test_a_package_json_for_tools_is_not_what_the_product_runs_on():
    tools = {"package.json": {"name": "shop", "devDependencies": {"prettier": "3"}}}
    assert section(dart("^3.5") | tools, "Runs on") == ["Dart `^3.5`"]


def test_androids_libraries_show_android():
    files = {"build.gradle": "dependencies { api 'androidx.appcompat:appcompat:1' }"}
    assert section(files, "Runs on") == ["Java, Android"]


def test_the_docs_site_is_not_what_the_product_runs_on():
    assert section(dart("^3.5") | npm("docs", "react"), "Runs on") == ["Dart `^3.5`"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("^3.5.0", "^3.5.4"),
        (">=3", ">= 3.0.0"),
        ("3.x", "3"),
        ("3.5.0", "3.5rc1"),
        (">=3.5 <4", "<4, >=3.5"),
    ],
)
def test_a_patch_or_a_spelling_is_no_change(before, after):
    assert changes_between(dart(before), dart(after)) == []


@pytest.mark.parametrize("after", ["^3.10", "^4.1", ">=3.1", "^3.1 || ^4"])
def test_another_version_is_a_change(after):
    [change] = card_changes(dart("^3.1"), dart(after))
    assert (change.kind, change.subject, change.before, change.after) == (
        "runtime",
        "dart",
        "^3.1",
        after,
    )


def test_java_8_is_also_1_8():
    assert requirement_of(Runtime("java", "1.8")) == requirement_of(Runtime("java", "8"))


def test_a_new_package_on_the_usual_runtime_brings_no_news_of_it():
    assert "added runtime dart" not in changes_between(dart("^3.5"), dart("^3.5", "b"))


def test_a_new_package_on_a_new_runtime_does():
    assert "added runtime dart" in changes_between(npm("ui"), dart("^3.5"))


def test_frameworks_then_stores_then_the_most_shared():
    files = npm("a", "aaa", "pg", "zod", "express") | npm("b", "zod")
    assert section(files, "Built on") == ["Express, PostgreSQL (`pg`), `zod`, `aaa`"]


def test_a_framework_comes_before_a_store_that_more_packages_use():
    assert section(npm("a", "redis", "next") | npm("b", "redis"), "Built on") == ["Next.js, Redis"]


def test_a_family_is_named_once():
    files = npm("a", "@angular/forms", "@angular/core", "@aws-sdk/s3", "@aws-sdk/sqs")
    assert section(files, "Built on") == ["Angular, AWS"]


def test_a_long_list_keeps_only_what_is_well_known_or_shared():
    files = npm("x", "react", *"abcdefghijklmno") | npm("y", "o")
    assert section(files, "Built on") == ["React, `o`, …"]


def test_dev_dependencies_are_not_built_on():
    assert section(npm("a", "react", scope="devDependencies"), "Built on") is None


def test_the_framework_of_one_package_among_many_says_where_it_is():
    files = {f"{name}/package.json": {"dependencies": {"express": "1"}} for name in "abcd"}
    files["admin/package.json"] = {"dependencies": {"react": "1"}}
    assert section(files, "Built on") == ["Express, React in `admin/`"]


def test_the_roots_framework_comes_before_that_of_its_front_end():
    files = {
        "go.mod": "module shop\nrequire github.com/gin-gonic/gin v1",
        "ui/package.json": {"dependencies": {"react": "1"}},
    }
    assert section(files, "Built on") == ["Gin, React"]


def developed_with(name, **keys):
    return {"package.json": {"devDependencies": {name: "1"}, **keys}}


SHARED = '<FrameworkReference Include="Microsoft.AspNetCore.App" />'
BOOT_PARENT = "<parent><groupId>org.springframework.boot</groupId></parent>"


@pytest.mark.parametrize(
    ("files", "framework"),
    [
        ({"Shop.csproj": '<Project Sdk="Microsoft.NET.Sdk.Web" />'}, "ASP.NET Core"),
        ({"Lib.csproj": f"<Project><ItemGroup>{SHARED}</ItemGroup></Project>"}, "ASP.NET Core"),
        ({"build.gradle.kts": 'plugins { id("org.springframework.boot") }'}, "Spring Boot"),
        ({"pom.xml": f"<project>{BOOT_PARENT}<artifactId>a</artifactId></project>"}, "Spring Boot"),
        (developed_with("@sveltejs/kit"), "SvelteKit"),
        (developed_with("nuxt", workspaces=["docs"]) | {"nuxt.config.ts": ""}, "Nuxt"),
        (developed_with("electron", main="main.js"), "Electron"),
        (developed_with("vue") | {"vite.config.js": ""}, "Vue"),
        (developed_with("vue"), None),
        (developed_with("nuxt", exports="./module.js"), None),
        (developed_with("electron", workspaces=["docs"]), None),
        ({"build.gradle": "plugins { id 'org.springframework.boot' apply false }"}, None),
    ],
)
def test_a_framework_may_be_an_sdk_a_plugin_or_a_development_dependency(files, framework):
    assert section(files, "Built on") == (framework and [framework])
