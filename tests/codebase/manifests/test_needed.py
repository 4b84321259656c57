"""Side folders, and what a main package needs from them."""

import pytest
from support.package_views import main_folders, needs, packages

NEEDS_SEED = {
    "npm": {
        "package.json": {"dependencies": {"seed": "file:samples/seed"}},
        "samples/seed/package.json": {"name": "seed"},
    },
    "npm member": {
        "package.json": {"workspaces": ["samples/*"], "dependencies": {"seed": "*"}},
        "samples/seed/package.json": {"name": "seed"},
    },
    "cargo": {
        "Cargo.toml": "[dependencies]\nseed.path = 'samples/seed'",
        "samples/seed/Cargo.toml": "",
    },
    "python": {
        "requirements.txt": "seed",
        "samples/seed/pyproject.toml": "[project]\nname = 'seed'",
    },
    "python by path": {"requirements.txt": "./samples/seed", "samples/seed/setup.py": "setup()"},
    "ruby": {"Gemfile": "gem 'seed'", "samples/seed/seed.gemspec": ""},
    "composer": {
        "composer.json": {"require": {"v/seed": "*"}},
        "samples/seed/composer.json": {"name": "v/seed"},
    },
    "mix": {"mix.exs": '[{:seed, path: "samples/seed"}]', "samples/seed/mix.exs": ""},
    "dotnet": {
        "A.csproj": '<Project><ProjectReference Include="samples/seed/S.csproj"/></Project>',
        "samples/seed/S.csproj": "<Project/>",
    },
    "gradle": {
        "settings.gradle": "include 'samples:seed'",
        "build.gradle": "dependencies { api project(':samples:seed') }",
        "samples/seed/build.gradle": "",
    },
}


@pytest.mark.parametrize("name", NEEDS_SEED)
def test_what_a_main_package_needs_at_runtime_is_main(name):
    assert main_folders(NEEDS_SEED[name]) == {"", "samples/seed"}


def test_so_is_what_that_needs():
    files = NEEDS_SEED["npm"] | {
        "samples/seed/package.json": {"dependencies": {"soil": "file:../soil"}},
        "samples/soil/package.json": {},
    }
    assert "samples/soil" in main_folders(files)


def test_what_only_its_tests_need_stays_unread():
    files = {
        "package.json": {"devDependencies": {"seed": "file:samples/seed"}},
        "samples/seed/package.json": "{broken",
    }
    assert needs(files) == {"seed": "dev"}


@pytest.mark.parametrize(
    "folder", ["bench", "example-blog", "shop-examples", "web-e2e", "itest", "_unit-test", "Tests"]
)
def test_a_manifest_in_a_side_folder_is_not_read(folder):
    assert packages({f"{folder}/a/package.json": "{broken"}) == {}


@pytest.mark.parametrize("folder", ["workbench", "sample-rate", "shop-demo", "latest"])
def test_a_folder_that_only_looks_like_one(folder):
    assert main_folders({f"{folder}/package.json": {}}) == {folder}
