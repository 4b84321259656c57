from support.code import empty

from remnic_ci.repo.snapshot import Commit


def shop(**sources):
    """`web="import shop.db"` is the text of shop/web/__init__.py."""
    return {
        f"shop/{name}/__init__.py": f"{text}\nNAME = '{name}'\n" for name, text in sources.items()
    }


SHOP = {"pyproject.toml": '[project]\nname = "shop"\n'}
SHOP |= shop(web="import shop.db", db="import shop.text", text="", mail="")
FOR_TYPES = "if TYPE_CHECKING:\n    import shop.web"


def news(box, base, head):
    rows = box.review(base, head)["module_changes"]
    return [f"{row['action']} {row['kind']} {row['subject']}" for row in rows]


def test_the_first_import_is_told_with_its_place(box):
    [row] = box.review(SHOP, {"shop/web/form.py": "\nimport shop.text"})["module_changes"]
    assert (row["subject"], row["path"], row["line"]) == (
        "shop/web -> shop/text",
        "shop/web/form.py",
        2,
    )


def test_a_second_import_is_no_news(box):
    assert news(box, SHOP, {"shop/web/form.py": "import shop.db"}) == []


def test_the_last_import_gone(box):
    assert news(box, SHOP, shop(web="")) == ["removed import shop/web -> shop/db"]


def test_one_of_two_imports_gone_is_no_news(box):
    assert news(box, SHOP | {"shop/web/form.py": "import shop.db"}, shop(web="")) == []


def test_a_new_module_carries_its_imports(box):
    head = shop(pay="import shop.db", web="import shop.db, shop.pay")
    [row] = box.review(SHOP, head)["module_changes"]
    assert (row["subject"], row["imports"], row["imported_by"]) == (
        "shop/pay",
        ["shop/db"],
        ["shop/web"],
    )


def test_a_removed_module_is_one_change(box):
    assert news(box, SHOP, {"shop/web/__init__.py": None}) == ["removed module shop/web"]


def test_a_renamed_module_keeps_its_imports(box):
    head = shop(web="import shop.store")
    head |= {"shop/db/__init__.py": None, "shop/store/__init__.py": SHOP["shop/db/__init__.py"]}
    assert news(box, SHOP, head) == ["changed module shop/db -> shop/store"]


def test_a_file_that_grows_into_a_folder_is_renamed(box):
    head = {"shop/pay.py": None, **shop(pay="")}
    assert news(box, SHOP | {"shop/pay.py": "x = 1"}, head) == [
        "changed module shop/pay.py -> shop/pay"
    ]


def test_a_second_folder_does_not_recut_the_first(box):
    base = empty("api/a/x.py", "api/b/x.py")
    assert news(box, base, {"jobs/x.py": "x = 1"}) == ["added module jobs"]


def test_a_cycle_is_spelled_out(box):
    cycle = "added cycle shop/text -> shop/web -> shop/db -> shop/text"
    assert news(box, SHOP, shop(text="import shop.web"))[-1] == cycle


def test_a_cycle_that_two_imports_close_is_told_once(box):
    found = news(box, SHOP, shop(mail="import shop.text", text="import shop.mail"))
    assert len([row for row in found if "cycle" in row]) == 1


def test_types_close_no_cycle(box):
    assert news(box, SHOP, shop(text=FOR_TYPES)) == ["added import shop/text -> shop/web"]


def test_an_import_that_is_no_longer_for_types_closes_one(box):
    [row] = news(box, SHOP | shop(text=FOR_TYPES), shop(text="import shop.web"))
    assert row.startswith("added cycle")


def test_a_shortcut_in_an_old_cycle_is_no_new_cycle(box):
    base = SHOP | shop(text="import shop.web")
    assert news(box, base, shop(db="import shop.text, shop.web")) == [
        "added import shop/db -> shop/web"
    ]


APP = {
    "package.json": {},
    "src/ui/a.ts": "import 'store/x'",
    **empty("src/db/x.ts", "src/mock/x.ts"),
}


def store_in(folder):
    return {"tsconfig.json": {"compilerOptions": {"paths": {"store/*": [f"./src/{folder}/*"]}}}}


def test_a_changed_alias_moves_the_imports_of_unchanged_files(box):
    found = news(box, APP | store_in("mock"), store_in("db"))
    assert found == ["added import src/ui -> src/db", "removed import src/ui -> src/mock"]


def test_a_new_file_completes_an_unchanged_files_import(box):
    base = APP | {"src/ui/a.ts": "import '../db/y'"}
    assert news(box, base, {"src/db/y.ts": "1"}) == ["added import src/ui -> src/db"]


def test_a_new_go_package_completes_an_import(box):
    base = {"go.mod": "module x\n", "a/a.go": 'import "x/b/c"', "b/b.go": "package b"}
    assert news(box, base, {"b/c/c.go": "package c"}) == ["added import a -> b"]


def test_a_kotlin_function_that_moves_takes_its_importers_along(box):
    base = {"a/A.kt": "import p.f", "b/B.kt": "package p\nfun f() {}", "c/C.kt": "package p\n"}
    found = news(box, base, {"b/B.kt": base["c/C.kt"], "c/C.kt": base["b/B.kt"]})
    assert found == ["added import a -> c", "removed import a -> b"]


def test_a_file_that_becomes_unreadable_has_lost_no_import(box):
    assert news(box, SHOP, {"shop/web/__init__.py": b"\0\0\0\0"}) == []


def source_read(box, monkeypatch, head):
    read = set()
    original = Commit.read

    def recording(snapshot, path):
        read.add(path)
        return original(snapshot, path)

    monkeypatch.setattr(Commit, "read", recording)
    box.fork(SHOP, head).report("--base", "main", "--head", "topic")
    return {path for path in read if path.endswith(".py")}


def test_a_new_dependency_in_a_manifest_reads_no_source(box, monkeypatch):
    head = {"pyproject.toml": SHOP["pyproject.toml"] + 'dependencies = ["six"]\n'}
    assert source_read(box, monkeypatch, head) == set()


def test_an_edit_that_keeps_its_imports_reads_only_itself(box, monkeypatch):
    head = shop(web="\nimport shop.db")
    assert source_read(box, monkeypatch, head) == set(head)


def test_a_new_import_reads_only_what_could_lead_back(box, monkeypatch):
    head = shop(mail="import shop.text")
    assert source_read(box, monkeypatch, head) == set(shop(mail="", text=""))


def test_the_first_folder_in_another_language_is_a_new_module(box):
    head = {"ui/a.ts": "import './b'", "ui/b.ts": ""}
    assert news(box, SHOP, head) == ["added module ui"]


def test_a_new_file_beside_others_is_not(box):
    assert news(box, SHOP, {"shop/money.py": "import shop.text"}) == []


def test_a_members_new_entry_moves_its_importers(box):
    base = {
        "package.json": {"workspaces": ["*"]},
        "app/package.json": {"name": "app"},
        "app/run.js": "import 'core'",
        "core/package.json": {"name": "core", "main": "old.js"},
        **empty("core/old.js", "core/new.js"),
    }
    head = {"core/package.json": {"name": "core", "main": "new.js"}}
    assert news(box, base, head)[0] == "added import app/run.js -> core/new.js"


def test_a_corrected_go_module_path_completes_imports(box):
    base = {"go.mod": "module y\n", "a/a.go": 'import "x/b"', "b/b.go": "package b"}
    assert news(box, base, {"go.mod": "module x\n"}) == ["added import a -> b"]


def test_a_crate_taken_from_the_repository_in_place_of_the_registry(box):
    manifest = '[package]\nname = "app"\n[dependencies]\n'
    base = {
        "app/Cargo.toml": manifest + 'money = "1"\n',
        "app/src/lib.rs": "use money::Cents;",
        "money/Cargo.toml": '[package]\nname = "money"\n',
        "money/src/lib.rs": "",
    }
    head = {"app/Cargo.toml": manifest + 'money = { path = "../money" }\n'}
    assert news(box, base, head) == ["added import app/src/lib.rs -> money/src/lib.rs"]


def test_a_tsconfig_that_breaks_has_removed_no_import(box):
    assert news(box, APP | store_in("db"), {"tsconfig.json": "{"}) == []


def test_an_old_folder_that_gains_another_language_is_no_new_module(box):
    scripts = dict.fromkeys(["shop/web/static/form.js", "shop/db/static/rows.js"], "")
    base = shop(web="", db="") | {"shop/__init__.py": ""}
    base |= {f"static/js/{number}.js": "" for number in range(30)}
    assert news(box, base, scripts) == []
