import pytest
from support.code import cases, code_base, empty
from support.memory import Files

from remnic_ci.codebase.files.source_files import PackageRoot, source_folders

PYPROJECT = {"pyproject.toml": '[project]\nname = "My-Shop"\n'}


def modules(files, **settings):
    return list(code_base(files, **settings).cut.modules)


CUTS = {
    "wrappers": (["src/lib/a.ts", "src/b/x.ts", "src/c.ts"], ["src/b", "src/c.ts", "src/lib/a.ts"]),
    "the only folder": (["api/a/x.py", "api/b/x.py", "run.py"], ["api/a", "api/b", "run.py"]),
    "the only folder but scripts": (
        ["api/a/x.py", "api/b.py", "bin/x.py"],
        ["api/a", "api/b.py", "bin"],
    ),
    "an only folder with a file beside it": (["src/a/b/x.py", "src/c.py"], ["src/a", "src/c.py"]),
    "named for the package": (
        ["my_shop/a/x.py", "my_shop/b.py", "c/x.py"],
        ["c", "my_shop/a", "my_shop/b.py"],
    ),
    "an app inside a Python package": (
        ["my_shop/__init__.py", "my_shop/app/x.py"],
        ["my_shop/__init__.py", "my_shop/app"],
    ),
    "loose Go files": (["a.go", "b.go", "pkg/c.go", "pkg/d/d.go"], [".", "pkg", "pkg/d"]),
    "loose Java files": (
        ["src/main/java/module-info.java", "src/main/java/a/A.java", "src/main/java/a/b/B.java"],
        ["src/main/java/a", "src/main/java/a/b"],
    ),
    "Kotlin's source sets": (
        ["src/jvmMain/kotlin/a/A.kt", "src/iosMain/kotlin/a/A.kt"],
        ["src/iosMain/kotlin/a", "src/jvmMain/kotlin/a"],
    ),
    "a Rust file and its folder": (
        ["src/db.rs", "src/db/a.rs", "src/b.rs"],
        ["src/b.rs", "src/db"],
    ),
    "each language apart": (
        ["api/a/x.py", "api/b/x.py", "ui/c/x.rb", "ui/d.rb"],
        ["api/a", "api/b", "ui/c", "ui/d.rb"],
    ),
}


@pytest.mark.parametrize(("paths", "expected"), **cases(CUTS))
def test_the_cut(paths, expected):
    assert modules(PYPROJECT | empty(*paths)) == expected


def test_a_folder_with_most_of_a_large_package_is_opened():
    bulk = [f"parts/{name}/{number}.py" for name in "abc" for number in range(20)]
    assert modules(empty(*bulk, "core/x.py")) == ["core", "parts/a", "parts/b", "parts/c"]


def test_patterns_override_the_cut_where_they_match():
    files = empty("src/features/a/x.ts", "src/features/b.ts", "src/lib/c/x.ts", "other/x.ts")
    found = modules(files, modules=["src/*", "src/features/a"])
    assert found == ["other", "src/features", "src/features/a", "src/lib"]


def test_a_pattern_may_name_files():
    files = empty("a/x.py", "a/y.py", "b/x.py")
    assert modules(files, modules=["a/*"]) == ["a/x.py", "a/y.py", "b"]


LEFT_OUT = [
    *("tests/a.py", "src/a/__tests__/b.ts", "src/test_a.py", "src/a.spec.tsx", "a_test.go"),
    *("src/androidTest/A.kt", "lib/OrderTest.java", "src/a.stories.tsx", "src/conftest.py"),
    *("setup.py", "vite.config.ts", ".eslintrc.js", "build.rs", "a/build.gradle.kts"),
    *("docs/conf.py", "examples/a.py", "templates/a.py", "dist/a.js", ".github/a.js"),
    *("vendor/a.go", "_old/a.go", "gen/a.py"),
]
KEPT = [
    *("src/templates/a.py", "src/env/a.ts", "src/docs/a.py", "src/setup.py", "src/app.config.ts"),
    *("src/runners/test.ts", "src/abTest/a.ts", "src/main/java/a/test/OrderTest.java"),
    *("build/a.go", "coverage/__init__.py", "src/contest.py"),
]


@pytest.mark.parametrize("path", LEFT_OUT)
def test_what_is_no_source(path):
    assert code_base(empty(path), exclude=["gen"]).files == {}


@pytest.mark.parametrize("path", KEPT)
def test_what_only_looks_like_no_source(path):
    assert path in code_base(empty(path)).files


WORKSPACE = {
    "package.json": {"workspaces": ["p/*"]},
    "p/a/package.json": {"name": "a"},
    "p/a/src/esm/package.json": {"type": "module"},
    "scratch/package.json": {"name": "scratch"},
}


def test_a_package_has_its_own_side_folders():
    assert code_base(WORKSPACE | empty("p/a/examples/x.ts", "p/a/vite.config.ts")).files == {}


def test_an_auxiliary_package_is_left_out():
    assert code_base(WORKSPACE | empty("scratch/x.ts")).files == {}


def test_a_nameless_manifest_amid_the_source_hides_nothing():
    assert "p/a/src/esm/x.ts" in code_base(WORKSPACE | empty("p/a/src/esm/x.ts")).files


def test_a_package_may_be_named_test():
    files = {"p/test/pyproject.toml": "", "p/test/tests/x.py": "", "p/test/a.py": ""}
    packages = [PackageRoot("p/test", "test", "python")]
    sources = source_folders(Files(files).folders, packages)
    assert [source.paths() for source in sources] == [["p/test/a.py"]]


@pytest.mark.parametrize(
    "signs", [["apps.py", "views.py"], ["models.py", "migrations/__init__.py"]]
)
def test_djangos_apps_are_modules_wherever_they_are_gathered(signs):
    apps = ["my_shop/domains/sales/cart", "my_shop/domains/stock", "my_shop/domains/stock/inner"]
    paths = [f"{app}/{name}" for app in apps for name in ("__init__.py", *signs)]
    found = modules(PYPROJECT | dict.fromkeys([*paths, "my_shop/text/a/apps.py"], ""))
    assert found == [*apps[:2], "my_shop/text"]
