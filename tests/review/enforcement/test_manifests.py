"""Rules held against the dependencies in manifests."""

import pytest
from support.samples import STATE, enforcing, entry, log, monorepo, path_of, record, shop
from support.sandbox import only, raised

POM = (
    "<project><artifactId>a</artifactId><dependencies><dependency>\n"
    "<groupId>g</groupId>\n<artifactId>guava</artifactId></dependency></dependencies></project>"
)


@pytest.mark.parametrize(
    ("rule", "path", "manifest", "line"),
    [
        (
            "* -> @old/*",
            "package.json",
            '{"devDependencies": {"@old/a": "1"},\n"dependencies": {\n"@old/a": "1"}}',
            3,
        ),
        (
            "* -> ruamel.yaml",
            "setup.py",
            "reqs = []\nreqs += ['a']\nreqs.append('ruamel.yaml')\nsetup(install_requires=reqs)",
            3,
        ),
        ("* -> moment", "package.json", '{"dependencies": {\n"dates": "npm:moment@2"}}', 2),
        ("* -> guava", "build.gradle", "dependencies {\n api libs.guava\n}", 2),
        ("* -> y.io/z", "go.mod", "module a\nrequire y.io/z/v2 v2.0.0", 2),
        ("a → guava", "pom.xml", POM, 3),
        (
            "svc/* -> py_yaml",
            "svc/a/pyproject.toml",
            '[project]\nname = "a"\n# Py.YAML\ndependencies = ["Py.YAML"]',
            4,
        ),
        ("x.io/a -> {y,w}.io/*", "go.mod", "module x.io/a\n\nrequire y.io/z/v2 v2.0.0", 3),
    ],
)
def test_a_forbidden_dependency_is_reported_at_its_line(box, rule, path, manifest, line):
    finding = only(
        box.put(
            {STATE: log(entry(1, more=f"- **Forbid**: `{rule}`, none\n")), path: manifest}
        ).report()
    )
    assert (finding["rule"], finding["path"], finding["line"], finding["decision"]) == (
        "decision-violated",
        path,
        line,
        "AD-001",
    )


def test_a_development_dependency_does_not_count(box):
    core = {"pkgs/core/package.json": {"name": "core", "devDependencies": {"ui": "*"}}}
    box.put({**monorepo(ui=[]), **core, **enforcing("core must not import ui")})
    assert raised(box.report()) == []


def test_an_example_package_does_not_count(box):
    box.put({**monorepo(ui=[], examples=["ui"]), **enforcing("nothing may import ui")})
    assert raised(box.report()) == []


def test_a_package_may_be_named_by_its_folder(box):
    box.put({**monorepo(ui=[], app=["ui"]), **enforcing("pkgs/app must not import pkgs/ui")})
    assert only(box.report())["path"] == "pkgs/app/package.json"


def test_layers_hold_between_packages(box):
    box.put({**monorepo(ui=[], core=["ui"]), **enforcing("layers ui > core")})
    assert only(box.report())["path"] == "pkgs/core/package.json"


SHOP_WITH_REDIS = {
    **shop(),
    "pyproject.toml": '[project]\nname = "shop"\ndependencies = ["redis"]\n',
}


@pytest.mark.parametrize(
    "rule", ["only shop.db may import redis", "shop.web must not import redis"]
)
def test_a_manifest_may_list_what_a_part_of_its_package_may_import(box, rule):
    assert raised(box.put({**SHOP_WITH_REDIS, **enforcing(rule)}).report()) == []


def test_only_holds_against_another_packages_manifest(box):
    box.put({**monorepo(db=["pg"], web=["pg"]), **enforcing("only db may import pg")})
    assert only(box.report())["path"] == "pkgs/web/package.json"


def test_a_violation_stays_inherited_when_its_target_is_renamed(box):
    base = {**monorepo(core=["ui"], ui=[]), path_of(1): record(1, keys="forbid: core -> pkgs/ui\n")}
    head = {**monorepo(core=["view"]), "pkgs/ui/package.json": {"name": "view"}}
    assert [finding["new"] for finding in box.review(base, head)["findings"]] == [False]


def test_a_manifest_may_list_what_only_a_side_folder_may_import(box):
    box.put({**SHOP_WITH_REDIS, "tests/a.py": "", **enforcing("only tests may import redis")})
    assert raised(box.report()) == []


def test_a_dotted_name_is_understood_with_imports_switched_off(box):
    box.put({**SHOP_WITH_REDIS, **enforcing("only shop.db may import redis")})
    assert raised(box.report(settings=["imports.enabled=false"])) == []


def test_the_packages_of_a_banned_folder_may_need_each_other(box):
    box.put({**monorepo(ui=[], app=["ui"]), **enforcing("nothing may import pkgs")})
    assert raised(box.report()) == []


def test_a_dotnet_library_covers_those_below_it(box):
    project = '<Project><ItemGroup><PackageReference Include="Nest.Json"/></ItemGroup></Project>'
    box.put({"Core/Core.csproj": project, **enforcing("Core must not import Nest")})
    assert raised(box.report()) == ["decision-violated"]


def test_a_dot_is_the_root_package_and_not_those_nested_in_it(box):
    root = {"package.json": {"workspaces": ["pkgs/*"], "dependencies": {"pg": "8"}}}
    box.put({**monorepo(db=["pg"]), **root, path_of(1): record(1, keys="forbid: . -> pg\n")})
    assert only(box.report())["path"] == "package.json"
