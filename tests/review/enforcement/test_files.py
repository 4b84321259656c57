"""Rules about where files are, and about their companions."""

import pytest
from support.sandbox import only, raised

FILES = dict.fromkeys(
    """db/1.sql tests/2.sql vendor/3.sql src/sql/a.py vite.config.ts web.config lib/a.ts
    apps/web/lib/a.js apps/web/yarn.lock libs/highlight.js/a.css app/[id]/page.tsx
    src/__pycache__/a.pyc""".split(),  # noqa: SIM905
    "text",
)


@pytest.mark.parametrize(
    ("rule", "paths"),
    [
        ("*.sql must be in db, db/seeds", ["tests/2.sql"]),
        ("*.sql must be in **/tests except 1.sql", []),
        ("*.sql must be in /", []),
        ("*.js, *.css must not exist except web", ["libs/highlight.js/a.css"]),
        ("*.config must not exist", ["web.config"]),
        ("*.js must not exist", ["apps/web/lib/a.js"]),
        ("yarn.lock, bun.lock must not exist", ["apps/web/yarn.lock"]),
        ("./yarn.lock must not exist", []),
        ("lib must not exist", ["lib/a.ts"]),
        ("__pycache__ must not exist", ["src/__pycache__/a.pyc"]),
        ("app/[id]/*.tsx must not exist", ["app/[id]/page.tsx"]),
        ('*.sql containing "other" must not exist', []),
    ],
)
def test_where_files_may_be(broken, rule, paths):
    assert broken(rule, FILES) == [f"{path}:1" for path in paths]


@pytest.mark.parametrize(
    ("rule", "files", "paths"),
    [
        ("pkgs/* must have README.md", "pkgs/a/README.md pkgs/b/c/README.md pkgs/x", ["pkgs/b"]),
        ("pkgs/* must have tests", "pkgs/a/tests/t.py pkgs/b/t.py", ["pkgs/b"]),
        ("pkgs/* must have **/*.py", "pkgs/a/x/y/t.py pkgs/b/t.js", ["pkgs/b"]),
        ("pkgs/* must have a, b", "pkgs/a/a pkgs/a/b pkgs/b/a", ["pkgs/b"]),
        ("pkgs/* must have a or b", "pkgs/a/b pkgs/b/c", ["pkgs/b"]),
        ("pkgs/* must have a except pkgs/b", "pkgs/a/a pkgs/b/c", []),
        ("/ must have LICENSE", "pkgs/LICENSE", ["."]),
        ("*.ts must have {name}.{test,spec}.ts", "a.ts a.spec.ts b.ts c.test.ts", ["b.ts"]),
        ("*.tsx must have {name}.*ss", "[id].tsx [id].scss i.scss [i].tsx", ["[i].tsx"]),
        ("*.py must have ../t/test_{name}.py", "s/a.py s/b.py t/test_a.py", ["s/b.py"]),
        (
            "*.java must have /t/**/{name}Test.java",
            "s/A.java s/B.java t/x/ATest.java",
            ["s/B.java"],
        ),
    ],
)
def test_companions(broken, rule, files, paths):
    assert broken(rule, dict.fromkeys(files.split(), "text")) == [f"{path}:1" for path in paths]


@pytest.mark.parametrize(
    ("rule", "advice"),
    [
        ("*.sql must be in bd", "Did you mean `db`?"),
        ("*.js must be in web", "`apps/web`"),
        ("*.sql must have README.md", "`{name}`"),
    ],
)
def test_a_rule_that_cannot_be_meant_says_so(checker, rule, advice):
    [problem] = checker(rule, FILES).problems()
    assert advice in problem.hint


@pytest.mark.parametrize(
    ("rule", "old", "new", "rules"),
    [
        ("*.sql must be in db", "src/a.sql", "src/b.sql", []),
        ("*.sql must be in db", "db/a.sql", "src/a.sql", ["decision-violated"]),
        ("*.js must not exist", "src/a.ts", "src/a.js", ["decision-violated"]),
        ("legacy must not exist", "lib/a.ts", "legacy/a.ts", ["decision-violated"]),
        ("apps/* must have README.md", "apps/a/main.py", "apps/b/main.py", []),
    ],
)
def test_a_rename(under, rule, old, new, rules):
    text = "a line that git can follow\n"
    assert raised(under(rule, {old: None, new: text}, {old: text, "db/0.sql": ""})) == rules


def test_a_deleted_companion_is_blamed_on_the_file_that_needs_it(under):
    base = {"a.ts": "", "a.spec.ts": "", "b.ts": ""}
    finding = only(under("*.ts must have {name}.spec.ts", {"a.spec.ts": None}, base))
    assert finding["message"].startswith("`a.ts` has no `a.spec.ts`")


@pytest.mark.parametrize(
    ("rule", "inside", "outside"),
    [
        ("*.sql must be in db", "src/new.sql", "src/new.py"),
        ('only src/shop/db may contain "a"', "src/shop/web/new.py", "src/shop/db/new.py"),
        ('src must contain "a" except src/shop/db', "src/shop/web", "src/shop/db"),
        ("must use django", "pyproject.toml", "src/shop/web/views.py"),
    ],
)
def test_why_names_a_rule_where_it_applies(box, under, rule, inside, outside):
    under(rule, {"notes.txt": ""})
    assert [each["rules"] for each in box.data("why", inside)] == [[rule]]
    assert box.data("why", outside) == []
