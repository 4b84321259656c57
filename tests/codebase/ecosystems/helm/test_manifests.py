"""Helm."""

import pytest
from support.card_views import changes_between, edges, only_package, only_problem, scopes

REDIS = "dependencies:\n  - name: redis\n    alias: cache\n    repository: oci://charts.test/x\n"
DB = {"db/Chart.yaml": "name: db"}


def web(repository):
    return {"web/Chart.yaml": f"name: web\ndependencies: [{{name: db, repository: {repository}}}]"}


def test_a_dependency_has_its_line_and_its_alias():
    [redis] = only_package({"Chart.yaml": "name: shop\n" + REDIS}).dependencies
    assert (redis.name, redis.line, redis.aliases) == ("redis", 3, ("cache",))


def test_an_older_chart_lists_them_in_requirements_yaml():
    files = {"Chart.yaml": "name: shop", "requirements.yaml": REDIS}
    assert scopes(only_package(files)) == {"redis": "runtime"}


def test_the_kubernetes_version_is_a_runtime():
    chart = only_package({"Chart.yaml": "name: shop\nkubeVersion: '>=1.25.0-0'"})
    assert dict(chart.runtimes) == {"kubernetes": ">=1.25.0-0"}


@pytest.mark.parametrize("repository", ["'file://../db'", "''"])
def test_an_edge(repository):
    assert edges(web(repository) | DB) == {("web", "db")}


def test_a_published_namesake_is_no_edge():
    assert edges(web("'https://charts.test'") | DB) == set()


def test_an_unpacked_subchart_is_needed_unless_helm_ignores_it():
    files = {f"{folder}/Chart.yaml": "name: a" for folder in ("w", "w/charts/db", "w/charts/_old")}
    assert edges(files) == {("w", "w/charts/db")}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("name: a\ndependencies: redis", "2: `dependencies` is not a list of tables"),
        ("name: a\ndependencies: [redis]", "2: `dependencies` is not a list of tables"),
        ("name: a\ndependencies: [{version: 1}]", "2: a dependency has no `name`"),
        ("version: 1", "1: it has no `name`"),
    ],
)
def test_bad_input_is_located(text, expected):
    assert only_problem({"Chart.yaml": text}) == f"Chart.yaml:{expected}"


@pytest.mark.parametrize("broken", ["Chart.yaml", "requirements.yaml"])
def test_a_broken_file_removes_nothing(broken):
    base = {"Chart.yaml": "name: shop", "requirements.yaml": REDIS}
    assert changes_between(base, {broken: "a: ["}) == []
