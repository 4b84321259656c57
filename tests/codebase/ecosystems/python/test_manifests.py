"""pyproject.toml, Pipfile, and which folders are Python packages."""

import pytest
from support.card_views import only_package, only_problem
from support.package_views import (
    links,
    main_folders,
    needs,
    packages,
    places,
    programs,
    runtimes,
    unread,
)

SHOP = '[project]\nname = "shop"\n'
DYNAMIC = SHOP + 'dynamic = ["dependencies"]\n'
BUILT = "[build-system]\nrequires = []\n"


def pyproject(text):
    return {"pyproject.toml": text}


def test_names_are_normalised():
    files = pyproject(SHOP + "dependencies = [\"Ruamel.YAML[jinja2]>=1 ; os_name == 'nt'\"]")
    assert needs(files) == {"ruamel-yaml": "runtime"}


@pytest.mark.parametrize(
    "table",
    [
        'optional-dependencies = {all = ["zorp"]}',
        '[dependency-groups]\ntest = ["zorp", {include-group = "other"}]',
        '[build-system]\nrequires = ["zorp"]',
        '[tool.uv]\ndev-dependencies = ["zorp"]',
        '[tool.pdm.dev-dependencies]\ntest = ["zorp"]',
        "[tool.poetry.dependencies]\nzorp = {optional = true}",
        '[tool.poetry.dev-dependencies]\nzorp = "1"',
        '[tool.poetry.group.docs.dependencies]\nzorp = "1"',
        '[tool.hatch.metadata.hooks.any.optional-dependencies]\nx = ["zorp"]',
    ],
)
def test_what_a_user_need_not_install_is_for_development(table):
    assert needs(pyproject(SHOP + table)) == {"zorp": "dev"}


@pytest.mark.parametrize(
    "table",
    [
        '[tool.poetry.dependencies]\npython = "3"\nzorp = "1"',
        '[tool.poetry.group.main.dependencies]\nzorp = "1"',
        '[tool.hatch.metadata.hooks.any]\ndependencies = ["zorp=={{ version }}"]',
    ],
)
def test_other_tables_of_runtime_dependencies(table):
    assert needs(pyproject(DYNAMIC + table)) == {"zorp": "runtime"}


@pytest.mark.parametrize(
    "table",
    [
        '[tool.setuptools.dynamic]\ndependencies = {file = ["requirements.txt"]}',
        '[tool.setuptools.dynamic]\ndependencies = {file = "requirements.txt"}',
        '[tool.hatch.metadata.hooks.requirements_txt]\nfiles = ["requirements.txt"]',
        "[tool.hatch.metadata.hooks.requirements_txt]",
    ],
)
def test_a_requirements_file_that_pyproject_names(table):
    package = only_package(pyproject(DYNAMIC + table) | {"requirements.txt": "zorp"})
    assert ([each.name for each in package.dependencies], package.unread_reason) == (["zorp"], "")


@pytest.mark.parametrize(
    "table",
    [
        '[tool.setuptools.dynamic.optional-dependencies]\nx = {file = "more.txt"}',
        '[tool.hatch.metadata.hooks.requirements_txt.optional-dependencies]\nx = ["more.txt"]',
    ],
)
def test_extras_from_a_file_are_for_development(table):
    assert needs(pyproject(SHOP + table) | {"more.txt": "zorp"}) == {"zorp": "dev"}


def test_a_named_file_that_is_missing_is_located():
    files = pyproject(DYNAMIC + '[tool.setuptools.dynamic]\ndependencies = {file = "gone.txt"}')
    assert only_problem(files) == "pyproject.toml:5: it names `gone.txt`, which is not there"


def test_dependencies_from_a_custom_hook_are_not_read():
    assert unread(pyproject(DYNAMIC)) == "a build step supplies its dependencies"


def test_requirements_stand_in_for_a_custom_hook():
    assert needs(pyproject(DYNAMIC + BUILT) | {"requirements.txt": "zorp"}) == {"zorp": "runtime"}


def test_requirements_beside_a_list_of_dependencies_only_pin_it():
    files = pyproject(SHOP + 'dependencies = ["flask"]') | {"requirements.txt": "flask\njinja2"}
    assert needs(files) == {"flask": "runtime"}


def test_requirements_beside_a_library_are_its_authors():
    assert needs(pyproject(SHOP + BUILT) | {"requirements.txt": "zorp"}) == {"zorp": "dev"}


def test_requirements_beside_a_project_that_is_never_built_are_its_own():
    assert needs(pyproject(SHOP) | {"requirements.txt": "zorp"}) == {"zorp": "runtime"}


def test_a_pyproject_of_tool_settings_is_no_package():
    assert packages(pyproject("[tool.ruff]")) == {}


def test_a_dependency_is_located_in_its_list():
    text = SHOP + 'description = "zorp"\ndependencies = [\n  "click",\n  "zorp",\n]'
    assert places(pyproject(text))["zorp"] == "pyproject.toml:6"


def test_a_sibling_is_found_under_any_spelling():
    files = {
        "a/pyproject.toml": SHOP + 'dependencies = ["Shop_DB"]',
        "b/pyproject.toml": '[tool.poetry]\nname = "shop.db"',
    }
    assert links(files, "a") == {"b": "runtime"}


def test_what_a_uv_workspace_excludes_is_auxiliary():
    files = {
        "pyproject.toml": '[tool.uv.workspace]\nmembers = ["p/*"]\nexclude = ["p/old"]',
        "p/new/pyproject.toml": SHOP,
        "p/old/pyproject.toml": SHOP,
    }
    assert main_folders(files) == {"", "p/new"}


@pytest.mark.parametrize(
    "table",
    [
        'scripts = {go = "shop:go"}',
        'gui-scripts = {go = "shop:go"}',
        '[tool.poetry.scripts]\ngo = {reference = "go.sh", type = "file"}',
    ],
)
def test_commands(table):
    assert programs(pyproject(SHOP + table)) == {"command go"}


@pytest.mark.parametrize("path", ["manage.py", "site/manage.py"])
def test_a_django_site_is_an_application(path):
    assert programs({"requirements.txt": "Django", path: ""}) == {"application manage.py"}


def test_the_test_site_of_a_reusable_app_is_no_application():
    assert programs({"requirements.txt": "Django", "testsite/manage.py": ""}) == set()


def test_the_description():
    assert only_package(pyproject(SHOP + 'description = "Sells"')).description == "Sells"


@pytest.mark.parametrize(
    "files",
    [
        pyproject(SHOP + 'requires-python = "3.12"'),
        pyproject('[tool.poetry.dependencies]\npython = "3.12"'),
        {"Pipfile": '[requires]\npython_version = "3.12"'},
    ],
)
def test_the_python_version(files):
    assert runtimes(files) == {"python": "3.12"}


@pytest.mark.parametrize(
    ("table", "command"),
    [('[tool.pdm.scripts]\ntest = "x"\nother = "y"', "pdm run test"), ("[tool.tox]", "tox")],
)
def test_tasks(table, command):
    assert only_package(pyproject(SHOP + table)).tasks == (("test", command),)


def test_a_pipfile_makes_an_application():
    files = {"Pipfile": '[packages]\nflask = "*"\n[dev-packages]\nzorp = "*"'}
    assert needs(files) == {"flask": "runtime", "zorp": "dev"}


def test_a_pipfile_outranks_the_requirements_exported_from_it():
    files = {"Pipfile": '[packages]\nflask = "*"', "requirements.txt": "flask\njinja2"}
    assert needs(files) == {"flask": "runtime"}


def test_a_pipfiles_path_is_an_edge_whatever_its_key():
    files = {
        "api/Pipfile": '[packages]\ne1839a8 = {path = "../core", editable = true}',
        "core/pyproject.toml": '[project]\nname = "core"',
    }
    assert links(files, "api") == {"core": "runtime"}


def test_a_pipfile_may_give_a_full_python_version():
    files = {"Pipfile": '[requires]\npython_full_version = "3.12.1"'}
    assert runtimes(files) == {"python": "3.12.1"}


def test_generators_and_linters_beside_their_output_make_no_package():
    listed = "datamodel-code-generator\nopenapi-spec-validator\nyamllint"
    assert packages({"spec/requirements.txt": listed, "spec/models.py": ""}) == {}
