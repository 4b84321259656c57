import json

import pytest
import yaml
from support.code import empty

SHOP = {
    "pyproject.toml": '[project]\nname = "shop"\ndependencies = ["SQLAlchemy"]\n',
    "src/shop/web/views.py": "import shop.db.orders\nimport shop.text.trim\n",
    "src/shop/db/orders.py": "import sqlalchemy.orm\nimport shop.text.trim\n",
    "src/shop/text/trim.py": "",
}
FOR_TYPES = {"src/shop/text/trim.py": "if TYPE_CHECKING:\n    import shop.web.views\n"}
CYCLE = {"src/shop/text/trim.py": "import shop.db.orders\n"}


def test_the_text_shows_layers_from_the_top(box):
    assert box.put(SHOP | FOR_TYPES).cli("modules").out.splitlines() == [
        "src/shop (3 modules)",
        "  Layer 3",
        "    web (1 file) -> db, text",
        "  Layer 2",
        "    db (1 file) -> text",
        "  Layer 1",
        "    text (1 file) -> web (types)",
    ]


def test_a_cycle_is_listed(box):
    assert "Cycles:\n  2 modules in src/shop: db, text" in box.put(SHOP | CYCLE).cli("modules").out


def test_files_lists_each_import(box):
    first = box.put(SHOP).data("modules", "--files")["imports"][0]
    assert first == {
        "path": "src/shop/db/orders.py",
        "line": 1,
        "target": None,
        "external": "sqlalchemy.orm",
        "type_only": False,
        "inline": False,
    }


def test_files_as_text(box):
    text = box.put(SHOP | FOR_TYPES).cli("modules", "--files").out
    assert "src/shop/text/trim.py:2 -> src/shop/web/views.py (types)" in text


def test_a_path_narrows_the_map(box):
    found = box.put(SHOP).data("modules", "src/shop/db")["modules"]
    assert found == [{"path": "src/shop/db", "imports": ["src/shop/text"]}]


def test_a_mistyped_path_gets_the_nearest(box):
    assert "Did you mean `src/shop/web`?" in box.put(SHOP).refusal("modules", "src/shop/wbe")


def test_a_path_outside_is_refused(box):
    assert "outside the repository" in box.put(SHOP).refusal("modules", "..")


def test_head_maps_a_commit(box):
    box.commit(SHOP)
    assert box.put(CYCLE).data("modules", "--head", "HEAD")["cycles"] == []


def test_it_works_without_the_card(box):
    assert len(box.put(SHOP).data("--set", "card.enabled=false", "modules")["modules"]) == 3


def test_it_is_switched_off_with_imports(box):
    assert "imports.enabled" in box.refusal("--set", "imports.enabled=false", "modules", code=2)


def test_a_repository_in_another_language_says_so(box):
    assert box.put(empty("lib/a.rb")).cli("modules").out.endswith("Not read:\n  Ruby: 1 file\n")


def test_a_huge_file_is_counted(box):
    box.put({"a.py": "x = 1\n" * 800_000})
    assert box.data("modules")["skipped"] == [{"path": "a.py", "reason": "it is larger than 4 MiB"}]


def test_a_long_list_is_cut_in_text(box):
    box.put({"a.ts": "import './gone'\n" * 25})
    assert "and 5 more, which --format json lists" in box.cli("modules").out


def graph(box, files):
    page = box.put(files).cli("modules", "--format", "markdown").out
    return [row.strip() for row in page.split("```")[1].splitlines()[2:]]


def test_the_graph_leaves_out_what_a_longer_path_implies(box):
    assert graph(box, SHOP) == ['n0["web"]', 'n1["db"]', 'n2["text"]', "n0 --> n1", "n1 --> n2"]


def test_the_graph_marks_a_cycle(box):
    assert "n1 <-.-> n2" in graph(box, SHOP | CYCLE)


def test_the_graph_of_a_large_package_keeps_its_busiest_modules(box):
    files = {f"src/m{number}/a.ts": "import '../m0/a'" for number in range(30)}
    assert len([row for row in graph(box, files) if "[" in row]) == 20


def test_the_graph_of_a_large_workspace_shows_packages(box):
    files = {"package.json": {"workspaces": ["p/*"]}}
    for number in range(5):
        files[f"p/{number}/package.json"] = {"name": f"n{number}"}
        files |= {f"p/{number}/{name}.js": "import 'n0'" for name in ("index", *"abcd")}
    assert 'n4["p/0"]' in graph(box, files)


def test_a_name_stays_text_in_markdown(box):
    files = {'src/<b>|"/a.ts': "import '../c/a'", "src/c/a.ts": ""}
    page = box.put(files).cli("modules", "--format", "markdown").out
    assert 'n0["#60;b#62;#124;#34;"]' in page
    assert '| `<b>\\|"` |' in page


def suggested(box, files):
    return yaml.safe_load(box.put(files).cli("modules", "--suggest").out)["enforce"]


def test_suggestions_are_yaml(box):
    assert suggested(box, SHOP) == [
        "layers src/shop/web > src/shop/db > src/shop/text",
        "no cycles among src/shop/*",
        "only src/shop/db may import sqlalchemy",
    ]


def test_an_order_that_types_break_is_suggested_at_runtime(box):
    assert suggested(box, SHOP | FOR_TYPES)[1] == "no cycles among src/shop/* at runtime"


def test_a_cycle_is_suggested_as_one_layer(box):
    assert suggested(box, SHOP | CYCLE)[0] == "layers src/shop/web > src/shop/db, src/shop/text"


FEATURES = empty("src/features/a/x.ts", "src/features/b/x.ts", "src/features/c/x.ts", "src/x.ts")


def test_independent_folders_are_noticed(box):
    assert suggested(box, FEATURES) == ["src/features/* are independent"]


MANY = {f"src/m{number}/a.ts": "import '../core/a'\n" * 3 for number in range(20)}
MANY |= empty("src/core/a.ts")


def test_too_many_modules_for_layers_get_bans(box):
    assert suggested(box, MANY)[0] == "src/core must not import src/m0, src/m1, src/m10"


def test_a_rule_that_a_manifest_breaks_is_not_suggested(box):
    files = {
        "package.json": {"workspaces": ["p/*"]},
        "p/a/package.json": {"name": "a"},
        "p/b/package.json": {"name": "b", "dependencies": {"a": "*"}},
        "p/a/index.js": "import 'b'",
        "p/b/index.js": "",
    }
    assert box.put(files).cli("modules", "--suggest").out.startswith("# No rule to suggest")


@pytest.mark.parametrize("files", [SHOP, SHOP | FOR_TYPES, SHOP | CYCLE, FEATURES, MANY])
def test_pasted_suggestions_raise_nothing(box, files):
    rules = json.dumps(suggested(box, files))
    record = f"---\nstatus: accepted\nenforce: {rules}\n---\n# 1. Layers\n"
    box.commit({"docs/adr/0001-layers.md": record})
    assert [f for f in box.report()["findings"] if f["rule"].startswith("decision-")] == []


@pytest.mark.parametrize("revision", [(), ("--head", "HEAD")], ids=["on disk", "in a commit"])
def test_two_processes_find_every_import_of_a_large_tree(box, revision):
    count = 600
    chain = {f"src/shop/db/m{n}.py": f"import shop.db.m{n + 1}\n" for n in range(count)}
    binary = {"src/shop/db/raw1.py": "\0", "src/shop/db/raw2.py": "\0"}
    box.commit({"pyproject.toml": SHOP["pyproject.toml"], **chain, **binary})
    found = json.loads(box.process("modules", "--files", "--format", "json", *revision).out)
    assert {row["path"]: row["target"] for row in found["imports"]} == {
        f"src/shop/db/m{n}.py": f"src/shop/db/m{n + 1}.py" for n in range(count - 1)
    }
    assert [row["path"] for row in found["skipped"]] == list(binary)
