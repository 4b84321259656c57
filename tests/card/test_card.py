"""What the card scans, how it spends its bytes, and what its diff reports."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.memory import side
from support.samples import monorepo
from support.sandbox import changes, raised

from remnic_ci.card.stored import lasting_lines

NAMES = st.text("ab@/é_`|", min_size=1, max_size=40)


@st.composite
def workspaces(draw):
    names = draw(st.lists(NAMES, min_size=1, max_size=60, unique=True))
    files = {"package.json": {"name": draw(NAMES), "workspaces": ["*/*"]}}
    for number, name in enumerate(names):
        needs = draw(st.lists(st.sampled_from(names), max_size=4))
        commands = draw(st.dictionaries(NAMES, NAMES, max_size=2))
        manifest = {
            "name": name,
            "dependencies": dict.fromkeys(needs, "*"),
            "bin": commands,
            "main": "m",
        }
        files[f"group{number % 30}/p{number}/package.json"] = manifest
        files[
            f"group{number % 30}/a.{draw(st.sampled_from(['py', 'rs', 'ts', 'go', 'ipynb']))}"
        ] = {}
    return files


def shuffled(value, random):
    if not isinstance(value, dict):
        return value
    return {key: shuffled(value[key], random) for key in random.sample(list(value), len(value))}


def text_of(files, cap):
    return side(
        {path: json.dumps(data) for path, data in files.items()}, f"card.max-bytes={cap}"
    ).card_text


@settings(max_examples=60)
@given(workspaces(), st.sampled_from([512, 700, 1024, 4096]), st.randoms(use_true_random=False))
def test_the_bytes_ignore_order_and_file_counts_and_never_pass_the_cap(files, cap, random):
    card = text_of(files, cap)
    assert len(card.text.encode()) <= cap
    assert text_of(shuffled(files, random), cap) == card
    assert ("truncated" in card.text.splitlines()[-1]) == card.truncated
    assert {"Packages", "Entry points", "Directories", "Languages"} == set(
        re.findall("(?m)^## (.*)", card.text)
    )
    source = next(path for path in files if "/a." in path)
    more = {source.replace("/a.", f"/a{n}."): {} for n in range(120)}
    assert lasting_lines(text_of(files | more, cap).text) == lasting_lines(card.text)


def test_a_small_card_in_full():
    files = {
        **monorepo(app=["ui", "core"], ui=["core"], core=[]),
        "package.json": {"workspaces": ["pkgs/*"]},
    }
    files["pkgs/app/package.json"]["bin"] = {"shop": "./main.js"}
    assert text_of(files, 4096).text == (
        "# Architecture\n\n## Packages\n\nTop layer first; → is a runtime dependency.\n\n"
        "- `app` (`pkgs/app/`) → `core`, `ui`\n- `ui` (`pkgs/ui/`) → `core`\n"
        "- `core` (`pkgs/core/`)\n\n"
        "Not listed: 1 workspace root.\n\n## Entry points\n\n"
        "- command `shop` in `app`: `main.js`\n\n"
        "## Directories\n\n`pkgs/`\n\n## Languages\n\nJavaScript 3\n"
    )


def test_implied_edges_and_a_shared_prefix_go_before_any_package():
    names = [f"example.invalid/team/m{n}" for n in range(40)]
    files = {
        f"m{n}/go.mod": f"module {name}\n" + "".join(f"require {low} v1\n" for low in names[:n])
        for n, name in enumerate(names)
    }
    card = side(files).card_text
    assert not card.truncated
    assert "- `…m39` (`m39/`) → `…m38`\n" in card.text


def test_what_is_scanned():
    counted = ["src/build/a.py", "lib/env/b.py", "keep/c.ts"]
    skipped = [
        "build/a.py",
        "p/dist/a.py",
        "x/vendor/y/a.py",
        "e/pyvenv.cfg",
        "e/lib/a.py",
        "old/x/a.py",
        "keep/a.gen.ts",
        ".py",
        "a.md",
    ]
    card = side(
        dict.fromkeys([*counted, *skipped], "") | {"p/package.json": "{}"},
        'card.exclude=["old/", "*.gen.ts"]',
    ).card
    assert (card.languages, card.directories) == (
        {"Python": 2, "TypeScript": 1},
        ("keep", "lib", "p", "src"),
    )


BASE = monorepo(core=[], app=["core"])
CORE, APP, CODE = "pkgs/core/package.json", "pkgs/app/package.json", "pkgs/core/main.js"
DIFFS = {
    "rename": (
        {CORE: {"name": "base"}, APP: {"name": "app", "dependencies": {"base": "*"}}},
        ["changed package base"],
    ),
    "move-and-rename": (
        {
            CORE: None,
            CODE: None,
            "pkgs/base/main.js": BASE[CODE],
            "pkgs/base/package.json": {"name": "base"},
            APP: {"name": "app", "dependencies": {"base": "*"}},
        },
        ["changed package base"],
    ),
    "look-alike-replacement": (
        {
            APP: None,
            "pkgs/app/main.js": None,
            "pkgs/api/server.js": "serve()",
            "pkgs/api/package.json": {**BASE[APP], "name": "api"},
        },
        [
            "added package api",
            "removed package app",
            "added edge api -> core",
            "removed edge app -> core",
        ],
    ),
    "scope": (
        {APP: {"name": "app", "devDependencies": {"core": "*"}}},
        ["changed edge app -> core"],
    ),
    "version": ({APP: {"version": "2", "name": "app", "dependencies": {"core": "^2"}}}, []),
    "auxiliary": ({"pkgs/examples/package.json": {"name": "e", "dependencies": {"core": "*"}}}, []),
    "broken-target": ({CORE: "{"}, []),
    "broken-root": (
        {"package.json": "{", **{k: v for k, v in monorepo(new=[]).items() if "/" in k}},
        [],
    ),
}


@pytest.mark.parametrize("name", DIFFS)
def test_the_diff(box, name):
    head, expected = DIFFS[name]
    assert changes(box.review(BASE, head)) == expected


def test_a_new_build_file_for_the_same_package_is_no_change(box):
    head = {"setup.py": None, "pyproject.toml": '[project]\nname = "a"\ndependencies = ["B_b"]'}
    assert (
        changes(
            box.review({"setup.py": "setup(name='a', install_requires=['b-b'])", "a.py": ""}, head)
        )
        == []
    )


@pytest.mark.parametrize(
    ("head", "expected"),
    [(monorepo(b=["a"]), []), (monorepo(c=["d"], d=["a"]), ["card-cycle"])],
    ids=["shrinks", "grows"],
)
def test_an_old_cycle_is_new_only_when_it_grows(box, head, expected):
    assert raised(box.review(monorepo(a=["b"], b=["c"], c=["a"]), head)) == expected


def test_go_modules_may_require_each_other(box):
    assert (
        raised(
            box.put(
                {f"{a}/go.mod": f"module {a}\nrequire {b} v1" for a, b in ("xy", "yx")}
            ).report()
        )
        == []
    )


def test_a_graph_of_very_many_edges_is_capped(box):
    box.review(monorepo(core=[]), monorepo(**{f"p{n}": ["core"] for n in range(130)}))
    page = box.text("remnic-report/card-diff.md")
    assert (page.count("==>"), "30 more edges" in page, "and 124 more" in page) == (100, True, True)


def test_dependencies_that_become_dynamic_are_not_removed(box):
    base, head = (
        f'[project]\nname = "a"\n{line}'
        for line in ('dependencies = ["b"]', 'dynamic = ["dependencies"]')
    )
    assert changes(box.review({"pyproject.toml": base}, {"pyproject.toml": head})) == []
