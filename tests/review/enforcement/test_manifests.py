"""Rules held against the dependencies in manifests."""

import pytest
from support.samples import STATE, entry, log, monorepo, path_of, record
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
        ("x.io/{a,b} -> y.io/*", "go.mod", "module x.io/a\n\nrequire y.io/z/v2 v2.0.0", 3),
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


def test_only_accepted_decisions_and_runtime_edges_of_main_packages_count(box):
    files = {
        **monorepo(ui=[], examples=["ui"], app=["ui"]),
        "pkgs/core/package.json": {"name": "core", "devDependencies": {"ui": "*"}},
    }
    files |= {
        path_of(1): record(1, keys="forbid: [core -> ui, examples -> ui]\n"),
        path_of(2): record(2, "proposed", "forbid: app -> ui\n"),
    }
    assert raised(box.put(files).report()) == []
    assert (
        only(box.put({path_of(2): record(2, keys="forbid: app -> pkgs/ui\n")}).report())["path"]
        == "pkgs/app/package.json"
    )


def test_a_constraint_that_cannot_bite_is_noted(box):
    box.put({**monorepo(core=[]), path_of(1): record(1, keys="forbid: croe -> ui\n")})
    assert "no package matches" in box.report()["notes"][0]
    assert "card is off" in box.report(settings=["card.enabled=false"])["notes"][0]


def test_a_violation_stays_inherited_when_its_target_is_renamed(box):
    base = {**monorepo(core=["ui"], ui=[]), path_of(1): record(1, keys="forbid: core -> pkgs/ui\n")}
    head = {**monorepo(core=["view"]), "pkgs/ui/package.json": {"name": "view"}}
    assert [finding["new"] for finding in box.review(base, head)["findings"]] == [False]
