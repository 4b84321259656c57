"""Go modules."""

import pytest
from support.card_views import entry_points, only_problem
from support.package_views import links, main_folders, packages, places, programs, runtimes

SHOP = {"go.mod": 'module "x.io/shop/v2"\ngo 1.24.1\n'}


def test_only_direct_requirements_count():
    text = "module a\nrequire (\n\ty.io/far v1 // indirect\n\ty.io/near v1\n)"
    assert places({"go.mod": text}) == {"y.io/near": "go.mod:4"}


def test_a_required_module_of_the_repository_is_an_edge():
    files = {"go.mod": "module a\nrequire a/db v1", "db/go.mod": "module a/db"}
    assert links(files) == {"db": "runtime"}


def test_the_go_version():
    assert runtimes(SHOP) == {"go": "1.24.1"}


def test_a_module_of_examples_is_auxiliary():
    assert main_folders(SHOP | {"examples/go.mod": "module e"}) == {""}


def test_test_data_is_never_parsed():
    assert set(packages(SHOP | {"testdata/go.mod": "broken!"})) == {""}


@pytest.mark.parametrize(
    ("paths", "commands"),
    [
        (["main.go"], {"shop"}),
        (["tools/gen/main.go"], {"gen"}),
        (["_tools/main.go", "examples/main.go"], set()),
        (["cmd/shopd/shopd.go", "cmd/ctl/run.go"], {"shopd", "ctl"}),
        (["cmd/serve/serve.go", "cmd/root.go"], set()),
        (["cmd/serve/serve.go", "main.go"], {"shop"}),
        (["pkg/cmd/serve/serve.go", "cmd/internal/flags.go", "cmd/e/e_test.go"], set()),
        (["db/go.mod", "db/cmd/migrate/main.go"], set()),
    ],
)
def test_commands(paths, commands):
    assert programs(SHOP | dict.fromkeys(paths, "")) == {f"command {name}" for name in commands}


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("module a\n\nrequire (\n", "3: a block is never closed"),
        ("module a\n<<<<<<< HEAD", "2: this line is not a go.mod directive"),
        ("require a v1", "1: it has no `module` line"),
    ],
)
def test_a_broken_file_is_located(text, problem):
    assert only_problem({"go.mod": text}) == f"go.mod:{problem}"


def test_a_program_that_helps_tests_is_no_command():
    assert programs({"go.mod": "module shop", "plugin/testing/broken/main.go": ""}) == set()


@pytest.mark.parametrize("folder", ["cmd", "tools/cmd", "internal/cmd", "cmd/tools"])
@pytest.mark.parametrize(("package", "found"), [("main", {"command seed"}), ("seed", set())])
def test_cmd_holds_programs_at_any_depth(folder, package, found):
    files = {"go.mod": "module shop\n", f"{folder}/seed/run.go": f"// Hi\npackage {package}\n"}
    assert entry_points(files) == found
