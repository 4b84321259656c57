"""Gradle: which projects a build has, and which builds it includes."""

import pytest
from support.card_views import card_of
from support.package_views import links, main_folders, packages

WEB_AND_DB = {"web/build.gradle": "", "db/build.gradle": "", "old/build.gradle": ""}


def uses(written):
    return f"dependencies {{ api({written}) }}"


@pytest.mark.parametrize(
    "settings",
    [
        "include 'web',\n  ':db'\n// include 'old'",
        'include("web")\nif (full) include(":db")',
        "['web', 'db'].each { name -> include \":$name\" }",
        'val all = mutableListOf("web")\nall.add("db")\ninclude(all)',
        "def module(name) { include name }\nmodule 'web'\nmodule('db')",
        "apply from: 'more.gradle'",
    ],
)
def test_the_ways_to_include_projects(settings):
    files = {"settings.gradle": settings, "more.gradle": "include 'web', 'db'", **WEB_AND_DB}
    assert main_folders(files) == {"web", "db"}


def test_computed_includes_take_every_build_file_below():
    files = {
        "settings.gradle": "file('.').eachDir { include it.name }",
        "web/build.gradle": uses("project(':db')"),
        "libs/db/build.gradle": "",
        "buildSrc/build.gradle": "",
    }
    assert (main_folders(files), links(files, "web")) == (
        {"web", "libs/db"},
        {"libs/db": "runtime"},
    )


def test_a_script_that_another_applies_is_no_computed_project():
    files = {
        "settings.gradle": "include names()",
        "web/build.gradle": "apply from: 'v2/build.gradle'",
        "web/v2/build.gradle": "",
    }
    assert set(packages(files)) == {"web"}


@pytest.mark.parametrize(
    "statement",
    [
        "project(':db').projectDir = file('libs/db')",
        'project(":db").projectDir = File(rootDir, "libs/db")',
        'project(":db").apply { projectDir = file("$rootDir/libs/db") }',
        'rootProject.children.each { it.projectDir = new File(settingsDir, "libs/${it.name}") }',
    ],
)
def test_a_project_may_lie_elsewhere(statement):
    files = {"settings.gradle": f"include 'db'\n{statement}", "libs/db/build.gradle": ""}
    assert main_folders(files) == {"libs/db"}


def test_a_renamed_project_goes_by_its_new_name():
    files = WEB_AND_DB | {
        "settings.gradle": "include 'web', 'db'\nrootProject.children.each { it.name = \"s-$it.name\" }",  # noqa: E501
        "web/build.gradle": uses("projects.sDb"),
    }
    assert (packages(files)["db"].name, links(files, "web")) == ("s-db", {"db": "runtime"})


@pytest.mark.parametrize(
    "settings",
    [
        "include 'db'\nproject(':db').buildFileName = 'db.gradle.kts'",
        "include 'db'\nall().each { it.buildFileName = name(it) }",
        "found().each { include it.name; project(it.name).buildFileName = it.file }",
    ],
)
def test_a_build_file_of_another_name(settings):
    files = {"settings.gradle": settings, "db/db.gradle.kts": "", "gradle/shared.gradle": ""}
    assert list(card_of(files).packages) == ["db/db.gradle.kts"]


def test_a_project_with_sources_needs_no_build_file():
    files = {"settings.gradle": "include 'libs:db'", "libs/db/src/main/java/A.java": ""}
    files["libs/src/left-over.png"] = ""
    assert list(card_of(files).packages) == ["libs/db/build.gradle"]


def test_a_project_is_also_known_by_its_path():
    files = {"settings.gradle": "include 'libs:db'", "libs/db/build.gradle": ""}
    assert packages(files)["libs/db"].other_names == (":libs:db", "libs:db")


def test_a_relative_path_starts_at_the_project():
    files = {
        "settings.gradle": "include 'api', 'web:api'",
        "web/build.gradle": uses("project('api')"),
        "web/api/build.gradle": "",
        "api/build.gradle": "",
    }
    assert links(files, "web") == {"web/api": "runtime"}


def test_settings_alone_title_the_card():
    assert card_of({"settings.gradle": "rootProject.name = 'shop'"}).title == "shop"


@pytest.mark.parametrize(
    ("settings", "script", "is_main"),
    [
        ("includeBuild 'kit'", "", True),
        ("includeBuild 'kit'", "plugins { `kotlin-dsl` }", False),
        ("pluginManagement { includeBuild 'kit' }", "", False),
    ],
)
def test_an_included_build_is_auxiliary_if_it_is_build_logic(settings, script, is_main):
    files = {
        "settings.gradle": settings,
        "kit/settings.gradle": "include 'part'",
        "kit/build.gradle": script,
        "kit/part/build.gradle": "",
    }
    assert main_folders(files) == {folder for folder in ("kit", "kit/part") if is_main}


@pytest.mark.parametrize(
    ("rules", "files"),
    [
        ("", {"kit/money/build.gradle": "group = 'acme'"}),
        ("", {"kit/build.gradle": "allprojects { group 'acme' }"}),
        ("", {"kit/gradle.properties": "group=acme"}),
        (
            "{ dependencySubstitution {\n"
            "substitute module('acme:money') using project(':money') } }",
            {},
        ),
    ],
)
def test_an_edge_into_an_included_build(rules, files):
    composite = {
        "settings.gradle": f"includeBuild('kit') {rules}",
        "build.gradle": uses("'acme:money:1'"),
        "kit/settings.gradle": "include 'money'",
        "kit/money/build.gradle": "",
    }
    assert links(composite | files) == {"kit/money": "runtime"}


def test_the_android_build_of_a_flutter_app_is_auxiliary():
    files = {
        "pubspec.yaml": "name: shop",
        "android/settings.gradle": "include ':app'",
        "android/app/build.gradle": "",
    }
    assert main_folders(files) == {""}
