"""Mix."""

import pytest
from support.card_views import only_package
from support.package_views import links, needs, places, programs, runtimes, unread


@pytest.mark.parametrize(
    ("written", "scope"),
    [
        ('{:zorp, "~> 1.0"}', "runtime"),
        ('{:zorp, "~> #{@version}"}', "runtime"),
        ("{:zorp, version()}", "runtime"),
        ('{:zorp, github: "z/z", only: :prod}', "runtime"),
        ('{:zorp, "~> 1", only: [:dev, :test], app: false}', "dev"),
        ('{:zorp, tag: "1", only: @environments}', "dev"),
    ],
)
def test_dependencies(written, scope):
    script = f"@environments [:dev]\n[{written}, {{:ok, value}}]"
    assert needs({"mix.exs": script}) == {"zorp": scope}


def test_a_dependency_is_located():
    assert places({"mix.exs": '# zorp\n[\n{:zorp, "~> 1"}]'}) == {"zorp": "mix.exs:3"}


@pytest.mark.parametrize("option", ["in_umbrella: true", 'path: "../db"'])
def test_an_edge_in_an_umbrella(option):
    files = {
        "mix.exs": '[apps_path: "apps"]',
        "apps/web/mix.exs": f"[{{:db, {option}}}]",
        "apps/db/mix.exs": "[app: :db]",
    }
    assert links(files, "apps/web") == {"apps/db": "runtime"}


def test_the_name_may_be_a_module_attribute():
    assert only_package({"mix.exs": "@app :shop\n[app: @app]"}).name == "shop"


@pytest.mark.parametrize(
    ("option", "found"),
    [
        ("mod: {Shop.App, []}", "application shop"),
        ('escript: [main_module: Shop.CLI, name: "go"]', "command go"),
    ],
)
def test_entry_points(option, found):
    assert programs({"mix.exs": f"[app: :shop, {option}]"}) == {found}


@pytest.mark.parametrize(
    "script",
    [
        '[description: "Sells"]',
        '@about "Sells"\n[description: @about]',
        '[description: about()]\ndefp about do\n  "Sells"\nend',
    ],
)
def test_the_description(script):
    assert only_package({"mix.exs": script}).description == "Sells"


def test_the_elixir_version():
    assert runtimes({"mix.exs": '[elixir: "~> 1.17"]'}) == {"elixir": "~> 1.17"}


def test_dependencies_from_another_module_are_not_read():
    assert unread({"mix.exs": "[deps: Shared.deps()]"}) == "mix.exs computes its dependencies"


@pytest.mark.parametrize(
    "options", ["~r/1/", 'sparse: "a", git: "b"', '"~> 1.0", system_env: [{"CC", "gcc"}]']
)
def test_rarer_forms_of_a_dependency(options):
    assert needs({"mix.exs": f"defp deps, do: [{{:zorp, {options}}}]"}) == {"zorp": "runtime"}
