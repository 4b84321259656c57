"""Governing decisions, stale references, `forbid` and the structural providers."""

import os
import sys

import pytest
from support.samples import CONFIG, STATE, entry, log, monorepo, path_of, record
from support.sandbox import only, raised

from remnic_ci.review.providers import command


def referring(*refs):
    return {path_of(n): record(n, keys=f'entityRefs: ["{ref}"]\n') for n, ref in enumerate(refs, 1)}


def governed(report):
    return [int(decision["id"].rpartition("-")[2]) for decision in report["governing"]]


def test_what_a_reference_covers(box):
    covering = [
        "pkgs/core",
        "./pkgs/core/main.js:3",
        "pkgs/*/main.js",
        "*.js",
        "core",
        "pkgs/core/main.js#L1",
    ]
    others = [
        "pkgs/co",
        "root",
        "#core",
        "service:core",
        "https://x.invalid/pkgs/core",
        "docs/adr/0012-topic.md",
    ]
    report = box.review(
        {**monorepo(core=[]), **referring(*covering, *others)}, {"pkgs/core/main.js": "1"}
    )
    assert governed(report) == [1, 2, 3, 4, 5, 6]


def test_prose_in_a_scope_is_no_reference(box):
    scopes = ["all pkgs", "billing (pkgs/core/), search", "web, core", "the `core` package"]
    base = {
        **monorepo(core=[]),
        STATE: log(*(entry(n, scope=scope) for n, scope in enumerate(scopes, 1))),
    }
    assert governed(box.review(base, {"pkgs/core/main.js": "1"})) == [2, 3, 4]


@pytest.mark.parametrize(("needs", "expected"), [({"a": "2"}, []), ({"b": "1"}, [1])])
def test_a_manifest_touches_only_when_its_structure_changes(box, needs, expected):
    base = {**referring("web"), "web/package.json": {"dependencies": {"a": "1"}}}
    assert (
        governed(
            box.review(
                base, {"web/package.json": {"dependencies": needs}, "web/pnpm-lock.yaml": "x"}
            )
        )
        == expected
    )


def test_stale_references(box):
    base = {
        **referring("old/", "gone.py", "old/*.py", "kept", "never.py", "kept/*.py"),
        "old/x/a.py": "a = 1\n" * 9,
        "old/b.py": "b = 2\n" * 9,
        "gone.py": "",
        "kept/c.py": "c",
        "kept/d.py": "d",
    }
    head = {
        "old/x/a.py": None,
        "old/b.py": None,
        "new/x/a.py": base["old/x/a.py"],
        "new/b.py": base["old/b.py"],
        "gone.py": None,
        "kept/d.py": None,
    }
    fates = [f["message"].partition("this change ")[2] for f in box.review(base, head)["findings"]]
    assert fates == ["renames to `new`.", "removes.", "renames to `new`."]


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


SOURCES = {
    "a.py": "def keep(): pass\nclass Box:\n    @cache(1)\n    def edit(self): pass\n",
    "a.js": "function keep() {}\nclass Box { edit() { return 1 } }\n",
    "a.ts": "export const keep = () => 0\nexport class Box { edit(): number { return 1 } }\n",
    "a.go": "package a\nfunc keep() {}\nfunc (b *Box) edit() int { return 1 }\n",
    "a.rs": "fn keep() {}\nimpl<T> Box<T> {\n#[limit(1)]\nfn edit() {} }\n",
    "a.java": "class Box { void keep() {} int edit() { return 1; } }\n",
}


@pytest.mark.parametrize("path", SOURCES)
def test_the_native_provider_narrows_to_changed_symbols(box, path):
    base = {
        **referring(
            *(f"{path}#{name}" for name in ("keep", "edit", "Box", "Box::edit", "unknown"))
        ),
        path: SOURCES[path],
    }
    report = box.review(
        base,
        {path: SOURCES[path].replace("1", "2")},
        settings=["review.structural-provider=native"],
    )
    assert governed(report) == [2, 3, 4, 5]


@pytest.mark.parametrize(("path", "text"), [("a.rb", "x"), ("a.py", "def ("), ("a.py", b"\0")])
def test_the_path_decides_for_a_file_that_the_provider_cannot_read(box, path, text):
    report = box.review(
        {**referring(f"{path}#x"), path: ""},
        {path: text},
        settings=["review.structural-provider=native"],
    )
    assert (governed(report), "cannot read" in report["notes"][0]) == ([1], True)


@pytest.fixture
def provider(box, tmp_path, monkeypatch):
    if os.name == "nt":
        pytest.skip("needs an executable script")
    box.fork(
        {
            **referring("a.py#keep", "a.py#Box.edit"),
            "a.py": "1\n",
            CONFIG: 'review.structural-provider = "subprocess"',
        },
        {"a.py": "2\n"},
    )

    def run(script):
        program = tmp_path / "my provider"
        program.write_text(f"#!{sys.executable}\nimport json, sys, time\n{script}")
        program.chmod(0o755)
        monkeypatch.setenv(command.VARIABLE, str(program))
        return box.report("--base", "main")

    return run


def test_the_subprocess_provider_gets_each_files_diff(provider):
    script = (
        "assert sys.argv[1] == 'symbols-for-diff' and '-1\\n"
        "+2' in json.loads(sys.argv[2])['diff']\n"
    )
    assert governed(
        provider(script + """print('{"symbols": [{"symbol": "edit", "path": "a.py"}]}')""")
    ) == [2]


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("sys.exit(4)", "status 4"),
        ("""print('{"symbols": [{"symbol": 1}]}')""", "not JSON"),
        ("time.sleep(60)", "no answer"),
    ],
)
def test_a_failing_provider_leaves_the_path_to_decide(provider, monkeypatch, script, cause):
    monkeypatch.setattr(command, "LIMIT_SECONDS", 0.3 if "sleep" in script else 30)
    report = provider(script)
    assert (governed(report), cause in report["notes"][0]) == ([1, 2], True)


@pytest.mark.parametrize(
    ("name", "program", "words"),
    [
        ("native", "", "healthy"),
        ("subprocess", "relative", "absolute path"),
        ("subprocess", os.devnull, "could not be started"),
    ],
)
def test_doctor_reports_the_providers_health(box, monkeypatch, name, program, words):
    monkeypatch.setenv(command.VARIABLE, program)
    assert words in box.cli("--set", f"review.structural-provider={name}", "doctor").out


@pytest.mark.parametrize(
    ("ref", "path"),
    [("app", "app/setup.py"), ("app/[id]/**", "app/[id]/page.tsx"), ("C#/a.cs", "C#/a.cs")],
)
def test_names_that_only_look_special(box, ref, path):
    assert governed(box.review({**referring(ref), path: "django.setup()"}, {path: "x = 2"})) == [1]


def test_a_violation_stays_inherited_when_its_target_is_renamed(box):
    base = {**monorepo(core=["ui"], ui=[]), path_of(1): record(1, keys="forbid: core -> pkgs/ui\n")}
    head = {**monorepo(core=["view"]), "pkgs/ui/package.json": {"name": "view"}}
    assert [finding["new"] for finding in box.review(base, head)["findings"]] == [False]
