"""The structural providers, which narrow a `path#symbol` reference."""

import os
import sys

import pytest
from support.samples import CONFIG, referring
from support.sandbox import governed

from remnic_ci.review.governing.providers import command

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
