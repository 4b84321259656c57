"""Cargo."""

import pytest
from support.card_views import only_problem
from support.package_views import links, main_folders, needs, packages, places, programs, runtimes


def crate(name, more=""):
    return f'[package]\nname = "{name}"\n{more}'


def test_a_renamed_dependency_of_one_platform_is_an_edge():
    table = "[target.'cfg(unix)'.dependencies]\nbase = { path = 'core', package = 'core' }"
    files = {"Cargo.toml": crate("top", table), "core/Cargo.toml": crate("core")}
    assert links(files) == {"core": "runtime"}


@pytest.mark.parametrize("section", ["dev-dependencies", "build-dependencies"])
def test_what_is_not_linked_in_is_for_development(section):
    assert needs({"Cargo.toml": crate("a", f"[{section}]\nzorp = '1'")}) == {"zorp": "dev"}


def test_a_path_outside_the_repository_is_external():
    files = {"Cargo.toml": crate("a", "[dependencies]\nzorp = { path = '../zorp' }")}
    assert needs(files) == {"zorp": "runtime"}


@pytest.mark.parametrize(
    "written", ["[dependencies]\nzorp.version = '1'", "\n[dependencies.zorp]\nversion = '1'"]
)
def test_a_dependency_is_located(written):
    assert places({"Cargo.toml": crate("zorp-cli", written)}) == {"zorp": "Cargo.toml:4"}


def test_a_path_dependency_is_a_member_unless_it_is_excluded():
    root = "[workspace]\nexclude = ['lab']\n[dev-dependencies]\na.path = 'a'\nlab.path = 'lab'"
    files = {"Cargo.toml": crate("top", root), "a/Cargo.toml": "", "lab/Cargo.toml": ""}
    assert main_folders(files) == {"", "a"}


WORKSPACE = {
    "Cargo.toml": "[workspace]\nmembers = ['a', 'b']\ndependencies.b.path = 'b'\n"
    "[workspace.package]\nrust-version = '1.80'\ndescription = 'Sells'",
    "a/Cargo.toml": crate("a", "rust-version.workspace = true\n[dependencies]\nb.workspace = true"),
    "b/Cargo.toml": crate("b"),
}


def test_a_dependency_may_come_from_the_workspace():
    assert links(WORKSPACE, "a") == {"b": "runtime"}


def test_the_rust_version_is_inherited_only_on_request():
    assert (runtimes(WORKSPACE, "a"), runtimes(WORKSPACE, "b")) == ({"rust": "1.80"}, {})


def test_a_workspace_describes_itself():
    assert packages(WORKSPACE)[""].description == "Sells"


@pytest.mark.parametrize(
    ("more", "file", "found"),
    [
        ("", "src/main.rs", {"command shop"}),
        ("", "src/bin/one.rs", {"command one"}),
        ("", "src/bin/two/main.rs", {"command two"}),
        ("", "src/bin/two/util/main.rs", set()),
        ("autobins = false", "src/main.rs", set()),
        ("[[bin]]\nname = 'go'\npath = 'src/main.rs'", "src/main.rs", {"command go"}),
        ("", "src/lib.rs", {"library shop"}),
        ("[lib]\nname = 'store'", "src/lib.rs", {"library store"}),
    ],
)
def test_entry_points(more, file, found):
    assert programs({"Cargo.toml": crate("shop", more), file: ""}) == found


def test_a_field_of_the_wrong_type_is_located():
    problem = only_problem({"Cargo.toml": "\nbin = [1]\n" + crate("a")})
    assert problem == "Cargo.toml:2: `bin` is not a list of tables"
