"""CMake."""

import pytest
from support.card_views import (
    card_of,
    changes_between,
    edges,
    entry_points,
    only_package,
    only_problem,
    scopes,
)


def shop(*lines, **below):
    files = {"CMakeLists.txt": "\n".join(["project(shop)", *lines])}
    return files | {f"{folder}/CMakeLists.txt": text for folder, text in below.items()}


@pytest.mark.parametrize(
    "text",
    [
        "PROJECT (\n  shop # the name\n  VERSION 1.0)",
        'set(NAME "shop" CACHE STRING "Name")\nproject(${NAME} CXX)',
        "#[==[\nproject(old) ]] \n]==]\nproject([[shop]])",
        "if((A) AND NOT (B))\n  project(shop)\nendif()",
    ],
    ids=["spread", "variable", "brackets", "condition"],
)
def test_the_name_of_a_project(text):
    assert only_package({"CMakeLists.txt": text}).name == "shop"


def test_a_computed_name_is_not_guessed():
    assert only_package({"CMakeLists.txt": "project(${NAME})"}).name is None


def test_the_description():
    files = {"CMakeLists.txt": 'project(shop DESCRIPTION "Sells bicycles" LANGUAGES C)'}
    assert only_package(files).description == "Sells bicycles"


@pytest.mark.parametrize(
    "line",
    [
        "set(CMAKE_CXX_STANDARD 20)",
        "target_compile_features(shop PUBLIC cxx_std_20)",
        "set_target_properties(shop PROPERTIES CXX_STANDARD 20)",
    ],
)
def test_the_standard_is_a_runtime(line):
    assert dict(only_package(shop(line)).runtimes) == {"c++": "20"}


def test_a_list_without_a_project_belongs_to_the_one_above():
    assert entry_points(shop(cli="add_executable(${PROJECT_NAME}-cli a.c)")) == {"command shop-cli"}


def test_only_a_library_that_is_offered_to_others_is_an_entry_point():
    files = shop("add_library(util u.c)", "add_library(kit k.c)", "add_library(s::kit ALIAS kit)")
    assert entry_points(files) == {"library kit"}


@pytest.mark.parametrize(
    "text",
    [
        "add_executable(cc IMPORTED)",
        "add_executable(unit_tests t.c)",
        "add_executable(check c.c)\nadd_test(NAME c COMMAND check)",
        "function(add_tool)\n  add_executable(tool t.c)\nendfunction()",
        "foreach(name a b)\n  add_executable(${name} t.c)\nendforeach()",
    ],
)
def test_what_is_no_command(text):
    assert entry_points(shop(text)) == set()


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("find_package(OpenSSL 3 REQUIRED)", {"OpenSSL": "runtime"}),
        ("find_package(GTest)", {"GTest": "dev"}),
        ("find_package(Python3 COMPONENTS Interpreter)", {"Python3": "dev"}),
        ("find_package(Python3 COMPONENTS Development.Module)", {"Python3": "runtime"}),
        ("FetchContent_Declare(fmt GIT_TAG 1)", {"fmt": "runtime"}),
        ('CPMAddPackage("gh:fmtlib/fmt#7.1.3")', {"fmt": "runtime"}),
        ("CPMAddPackage(NAME fmt VERSION 7)", {"fmt": "runtime"}),
        ("pkg_check_modules(GLIB REQUIRED glib-2.0>=2.10)", {"glib-2.0": "runtime"}),
    ],
)
def test_dependencies(line, expected):
    assert scopes(only_package(shop(line))) == expected


@pytest.mark.parametrize(
    "name", ["cmake/Deps.cmake", "${PROJECT_SOURCE_DIR}/cmake/Deps.cmake", "Deps"]
)
def test_a_dependency_is_located_in_the_script_that_is_included(name):
    files = shop(f"include({name})") | {"cmake/Deps.cmake": "include(Deps)\nfind_package(ZLIB)"}
    [zlib] = only_package(files).dependencies
    assert (zlib.path, zlib.line) == ("cmake/Deps.cmake", 2)


def test_a_computed_package_is_said_to_be_unread():
    [unread] = card_of(shop("find_package(${BACKEND})")).overview.unread
    assert unread.reason == "the name of a package to find is computed"


def test_linking_another_projects_library_is_an_edge():
    files = shop(
        "add_executable(shop main.c)",
        "target_link_libraries(shop PRIVATE cart::cart m)",
        cart="project(cart)\nadd_library(cart c.c)\nadd_library(cart::cart ALIAS cart)",
    )
    assert edges(files) == {("", "cart")}


@pytest.mark.parametrize("folder", ["Tests", "third-party/zlib", "extern/fmt", "app/linux"])
def test_tests_and_other_peoples_code_are_not_read(folder):
    files = shop(**{folder: "project(other"}) | {"app/pubspec.yaml": "name: app"}
    assert card_of(files).problems == ()


def test_a_variable_that_keeps_doubling_stays_small():
    files = shop("set(A ab)", *["set(A ${A}${A})"] * 100, "add_executable(${A} a.c)")
    assert entry_points(files) == set()


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("find_package(A", "this command's `(` is never closed"),
        ('set(A "b)', "this string or comment is never closed"),
        ("#[[ a", "this string or comment is never closed"),
        ("<<<<<<< HEAD", "this line is not a CMake command"),
    ],
)
def test_bad_input_is_located(line, reason):
    assert only_problem(shop(line)) == f"CMakeLists.txt:2: {reason}"


@pytest.mark.parametrize("broken", ["CMakeLists.txt", "src/CMakeLists.txt"])
def test_a_broken_list_removes_nothing(broken):
    base = shop("find_package(A)", src="find_package(B)\nadd_executable(shop a.c)")
    assert changes_between(base, {broken: "project("}) == []
