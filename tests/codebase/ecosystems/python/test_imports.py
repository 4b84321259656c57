import pytest
from support.code import UNRESOLVED, cases, empty, leads_to

from remnic_ci.codebase.ecosystems.python.imports import scan


def names(text):
    return [f"{s.name} {s.member}".strip() for s in scan(text, "py").statements]


READ = {
    "several on a line": ("import a.b as c, d", ["a.b", "d"]),
    "after a semicolon": ("x = 1; import a; import b", ["a", "b"]),
    "after a colon": ("try: import a\nexcept E: from b import c", ["a", "b c"]),
    "in brackets with comments": ("from a import (\n  b as x,  # ), no\n  c,\n)", ["a b", "a c"]),
    "over a backslash": ("from a \\\n  import b, \\\n  c", ["a b", "a c"]),
    "relative without spaces": ("from .import a\nfrom ..b import*", [". a", "..b *"]),
    "in a late function": ("def f():\n    pass\ndef g():\n    import a\n", ["a"]),
    "in newer syntax": ("type X[T] = list[T]\nimport a", ["a"]),
    "after a syntax error": ("def broken(:\n  'open\nimport a", ["a"]),
    "after an escaped quote": ('x = """\\""" \nimport no\n"""\nimport a', ["a"]),
    "after a hash in a string": ("x = '#'; import a", ["a"]),
    "after quotes in a comment": ("# '''\nimport a", ["a"]),
    "with a name beyond ASCII": ("import café", ["café"]),
    "not in a docstring": ("'''\nimport a\n'''", []),
    "not in a longer word": ("important = 1\nimport_all()", []),
    "not the from of raise": ("raise (a\n  ) \\\n  from b\nimport c", ["c"]),
}


@pytest.mark.parametrize(("text", "expected"), **cases(READ))
def test_reading(text, expected):
    assert names(text) == expected


def test_lines_count_strings_and_joined_lines():
    found = scan('"""a\nb"""\nx = \\\n  1\nimport a\n', "py")
    assert [statement.line for statement in found.statements] == [5]


TYPES = {
    "a block": "import a\nif TYPE_CHECKING:\n    import t\nimport b",
    "one line": "if typing.TYPE_CHECKING: import t\nimport a",
    "not its else": "if TYPE_CHECKING:\n    import t\nelse:\n    import a",
    "the else of its negation": "if not TYPE_CHECKING:\n    import a\nelse:\n    import t",
    "past a comment at the margin": "if TYPE_CHECKING:\n    x = 1\n# so\n    import t\nimport a",
    "past a string at the margin": 'if TYPE_CHECKING:\n    """\nx"""\n    import t\nimport a',
    "nested": "def f():\n    if TYPE_CHECKING:\n        import t\n    import a",
    "with and": "if TYPE_CHECKING and new:\n    import t",
    "not with or": "if TYPE_CHECKING or new:\n    import a\nif TYPE_CHECKING:\n    import t",
}


@pytest.mark.parametrize("text", **cases(TYPES))
def test_only_a_type_checker_runs(text):
    assert [s.name for s in scan(text, "py").statements if s.type_only] == ["t"]


def test_all_of_a_stub_is_for_types():
    assert scan("import a", "pyi").statements[0].type_only


SHOP = {
    "pyproject.toml": '[project]\nname = "shop"\ndependencies = ["graphql-core", "redis"]\n',
    **empty("shop/__init__.py", "shop/db/__init__.py", "shop/db/orders.py", "shop/json.py"),
    **empty("shop/plain/one.py", "shop/graphql/__init__.py", "shop/graphql/error.py"),
    **empty("shop/fast.pyi", "shop/db.py", "redis/start.py", "alembic/env.py"),
}
IN_SHOP = {
    "from shop.db import orders": "shop/db/orders.py",
    "from shop.db import connect": "shop/db/__init__.py",
    "from .db.orders import Order": "shop/db/orders.py",
    "from . import VERSION": "shop/__init__.py",
    "from shop import fast": "shop/fast.pyi",
    "import shop.plain": "shop/plain",
    "from .plain import one": "shop/plain/one.py",
    "import json": "library json",
    "from os import path": "library os.path",
    "from graphql.error import Error": "library graphql.error.Error",
    "import redis": "library redis",
    "from alembic import op": "library alembic.op",
    "import shop.gone": UNRESOLVED,
    "from .plain import gone": UNRESOLVED,
    "from .... import a": UNRESOLVED,
}


@pytest.mark.parametrize("text", IN_SHOP)
def test_resolving_in_a_package(text):
    assert leads_to(SHOP | {"shop/web.py": text}, "shop/web.py") == [IN_SHOP[text]]


ROOTS = {
    "setuptools": {"pyproject.toml": '[tool.setuptools.packages.find]\nwhere = ["code"]\n'},
    "poetry": {"pyproject.toml": '[tool.poetry]\npackages = [{include = "a", from = "code"}]\n'},
    "hatch": {"pyproject.toml": '[tool.hatch.build.targets.wheel]\npackages = ["code/a"]\n'},
    "setup.py": {"setup.py": 'setup(name="x", package_dir={"": "code"})'},
    "setup.cfg": {"setup.cfg": "[metadata]\nname = x\n[options]\npackage_dir =\n    = code\n"},
}


@pytest.mark.parametrize("manifest", **cases(ROOTS))
def test_a_manifest_names_the_root(manifest):
    files = {**manifest, "code/a.py": "", "tool/run.py": "import a"}
    assert leads_to(files, "tool/run.py") == ["code/a.py"]


def test_a_script_sees_its_neighbour():
    files = {"scripts/run.py": "import helper", "scripts/helper.py": ""}
    assert leads_to(files, "scripts/run.py") == ["scripts/helper.py"]


def test_a_script_does_not_import_itself():
    assert leads_to({"jobs/celery.py": "import celery"}, "jobs/celery.py") == ["library celery"]


def test_a_stray_init_file_hides_no_root():
    files = {**empty("api/__init__.py", "api/core/money.py"), "api/run.py": "import core.money"}
    assert leads_to(files, "api/run.py") == ["api/core/money.py"]


def test_a_whole_path_outweighs_the_standard_library():
    files = {
        "email/sender.py": "",
        "run.py": "from email import sender, utils\nimport email.sender",
    }
    assert leads_to(files, "run.py")[-1] == "email/sender.py"


def service(name, files):
    manifest = {f"{name}/pyproject.toml": f'[project]\nname = "{name}"\n'}
    return manifest | {f"{name}/{path}": text for path, text in files.items()}


def test_each_service_has_its_own_app():
    files = service("a", empty("app/db.py"))
    files |= service("b", {"app/db.py": "", "app/run.py": "import app.db"})
    assert leads_to(files, "b/app/run.py") == ["b/app/db.py"]


def test_a_sibling_package_is_found():
    files = service("core", empty("src/core/__init__.py")) | service("b", {"x.py": "import core"})
    assert leads_to(files, "b/x.py") == ["core/src/core/__init__.py"]


def test_another_services_loose_file_is_not():
    files = service("a", empty("yaml.py")) | service("b", {"run.py": "import yaml"})
    assert leads_to(files, "b/run.py") == ["library yaml"]


def test_packages_share_a_namespace():
    files = service("a", empty("src/acme/a/__init__.py"))
    files |= service("b", {"src/acme/b/__init__.py": "from acme import a"})
    assert leads_to(files, "b/src/acme/b/__init__.py") == ["a/src/acme/a/__init__.py"]


def test_a_module_that_several_other_services_have_is_none_of_theirs():
    files = service("a", empty("app/db.py")) | service("b", empty("app/db.py"))
    files |= service("c", {"app/run.py": "import app.db"})
    assert leads_to(files, "c/app/run.py") == [UNRESOLVED]


@pytest.mark.parametrize("library", ["poetry-core", "poetry.core"])
def test_a_declared_library_may_share_the_namespace_of_the_package(library):
    files = {
        "pyproject.toml": f'[project]\nname = "poetry"\ndependencies = ["{library}"]\n',
        "src/poetry/app.py": "from poetry.core.version import parse\nimport poetry.gone\n",
    }
    assert leads_to(files, "src/poetry/app.py") == ["library poetry.core.version.parse", UNRESOLVED]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("def f():\n    return importlib.import_module(\n        'shop.web')", ["shop/web.py"]),
        ('__import__("shop.web", fromlist=["a"])', ["shop/web.py"]),
        ('import_module(".web", __package__)', ["shop/web.py"]),
        ('import_module("..web", package="shop.db")', ["shop/web.py"]),
        ("lazy from shop import web", ["shop/web.py"]),
        ('import_module("shop." + name); import_module(f"shop.{a}"); import_module(".a", b)', []),
        ("HELP = \"import_module('shop.web')\"", []),
    ],
)
def test_an_import_by_a_call_or_a_lazy_one(text, expected):
    files = {"shop/__init__.py": "", "shop/web.py": "", "shop/a.py": text}
    assert leads_to(files, "shop/a.py") == expected


@pytest.mark.parametrize(
    ("own", "needs", "name"),
    [
        ("src/acme/shop/a.py", "", "acme.billing"),
        ("src/google/cloud/__init__.py", "google-cloud-storage", "google.cloud.storage"),
        ("src/azure/__init__.py", "azure-storage-blob", "azure.storage"),
    ],
)
def test_a_library_in_the_projects_namespace(own, needs, name):
    package, _, module = name.rpartition(".")
    files = {"pyproject.toml": f"[project]\nname = 'a'\ndependencies = ['{needs}']", own: ""}
    files["src/b.py"] = f"from {package} import {module}"
    assert leads_to(files, "src/b.py") == [f"library {name}"]
