"""A large repository is checked only as far as a change can reach, with the same verdict."""

import random

import pytest
from support.samples import enforcing

from remnic_ci.review.enforcement import at_stake

RULES = [
    "src/a must not import src/b, moment",
    "src/b may only import src/c",
    "src/c must not import src/a even indirectly",
    "no cycles among src/*",
    'src/a, examples must not contain "moment"',
    'src/c must contain "import"',
    "*.js must be in src/a",
    "src/* must have index.ts",
]
PLACES = ["src/a/x", "src/a/index", "src/b/x", "src/b/index", "src/c/x", "lib/x", "examples/x"]


@pytest.fixture(autouse=True)
def large(monkeypatch):
    monkeypatch.setattr(at_stake, "_FEWEST_FILES", 0)


def some_file(chance):
    place = chance.choice(PLACES)
    up = "../" * place.count("/")
    names = ["moment", *(up + each.removesuffix("/index") for each in PLACES)]
    text = "".join(f'import "{name}"\n' for name in chance.sample(names, chance.randrange(3)))
    return f"{place}.{chance.choice(['ts', 'ts', 'js'])}", text + "run()\n"


def new_findings(report):
    return [finding for finding in report["findings"] if finding["new"]]


@pytest.mark.parametrize("seed", range(6))
def test_the_new_findings_are_those_of_a_whole_check(box, seed):
    chance = random.Random(seed)
    files = dict(some_file(chance) for _ in range(8))
    box.commit({"package.json": {"name": "shop"}, **files, **enforcing(*RULES)})
    found = []
    for _ in range(5):
        path, text = some_file(chance)
        text = None if path in files and chance.random() < 0.3 else f"{text}// {len(found)}\n"
        box.commit({path: text, "notes.txt": str(chance.random())})
        files = {name: each for name, each in (files | {path: text}).items() if each}
        found.append(new_findings(box.report("--base", "HEAD~1")))
        assert found[-1] == new_findings(box.report("--base", "HEAD~1", "--include-inherited"))
    assert any(found)


def test_old_violations_are_counted_when_one_is_touched_or_on_request(box, under):
    old = {"src/a.py": "import os\n", "src/b.py": "import os\n"}
    assert under("nothing may import os", {"src/c.py": "a = 1\n"}, old)["findings"] == []
    assert len(box.report("--base", "main", "--include-inherited")["findings"]) == 2
    box.commit({"src/a.py": ""})
    note = "ADR-0001 has 1 old violation left; this change removed 1."
    assert note in box.report("--base", "main")["notes"]


def test_a_new_rust_module_that_is_named_like_a_test(under):
    crate = {"Cargo.toml": '[package]\nname = "a"\n', "src/lib.rs": ""}
    head = {"src/lib.rs": "mod a_test;", "src/a_test.rs": "use rand::Rng;"}
    [finding] = new_findings(under("nothing may import rand", head, crate))
    assert finding["path"] == "src/a_test.rs"
