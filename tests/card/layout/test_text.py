"""How the card spends its bytes."""

import json
import re

from hypothesis import given, settings
from hypothesis import strategies as st
from support.memory import side
from support.samples import monorepo

from remnic_ci.card.stored import lasting_lines

NAMES = st.text("ab@/é_`|", min_size=1, max_size=40)
CAPS = st.sampled_from([512, 700, 1024, 4096])
EXTENSIONS = st.sampled_from(["py", "rs", "ts", "go", "ipynb"])
FEW = settings(max_examples=25)


@st.composite
def workspaces(draw):
    names = draw(st.lists(NAMES, min_size=1, max_size=60, unique=True))
    files = {"package.json": {"name": draw(NAMES), "workspaces": ["*/*"]}}
    for number, name in enumerate(names):
        group = f"group{number % 30}"
        files[f"{group}/p{number}/package.json"] = {
            "name": name,
            "dependencies": dict.fromkeys(draw(st.lists(st.sampled_from(names), max_size=4)), "*"),
            "bin": draw(st.dictionaries(NAMES, NAMES, max_size=2)),
            "main": "m",
        }
        files[f"{group}/a.{draw(EXTENSIONS)}"] = {}
    return files


def shuffled(value, random):
    if not isinstance(value, dict):
        return value
    return {key: shuffled(value[key], random) for key in random.sample(list(value), len(value))}


def card_of(files, cap=4096):
    texts = {path: json.dumps(data) for path, data in files.items()}
    return side(texts, f"card.max-bytes={cap}").card_text


@FEW
@given(workspaces(), CAPS)
def test_a_card_never_passes_its_cap(files, cap):
    assert len(card_of(files, cap).text.encode()) <= cap


@FEW
@given(workspaces(), CAPS, st.randoms(use_true_random=False))
def test_the_order_of_files_and_keys_changes_no_byte(files, cap, random):
    assert card_of(shuffled(files, random), cap) == card_of(files, cap)


@FEW
@given(workspaces(), CAPS)
def test_a_truncated_card_says_so_in_its_last_line(files, cap):
    card = card_of(files, cap)
    assert ("truncated" in card.text.splitlines()[-1]) == card.truncated


@FEW
@given(workspaces(), CAPS)
def test_every_section_survives_any_cap(files, cap):
    headings = re.findall("(?m)^## (.*)", card_of(files, cap).text)
    assert headings == ["Packages", "Entry points", "Directories", "Languages"]


@FEW
@given(workspaces(), CAPS)
def test_file_counts_never_change_what_fits(files, cap):
    source = next(path for path in files if "/a." in path)
    more = {source.replace("/a.", f"/a{number}."): {} for number in range(120)}
    before, after = card_of(files, cap), card_of(files | more, cap)
    assert lasting_lines(after.text) == lasting_lines(before.text)


SMALL_CARD = """\
# Architecture

## Packages

Top layer first; → is a runtime dependency.

- `app` (`pkgs/app/`) → `core`, `ui`
- `ui` (`pkgs/ui/`) → `core`
- `core` (`pkgs/core/`)

Not listed: 1 workspace root.

## Entry points

- command `shop` in `app`: `main.js`

## Directories

`pkgs/`

## Languages

JavaScript 3
"""


def test_a_small_card_in_full():
    files = monorepo(app=["ui", "core"], ui=["core"], core=[])
    files["package.json"] = {"workspaces": ["pkgs/*"]}
    files["pkgs/app/package.json"]["bin"] = {"shop": "./main.js"}
    assert card_of(files).text == SMALL_CARD


def test_implied_edges_and_a_shared_prefix_go_before_any_package():
    names = [f"example.invalid/team/m{number}" for number in range(40)]
    files = {}
    for number, name in enumerate(names):
        requires = "".join(f"require {lower} v1\n" for lower in names[:number])
        files[f"m{number}/go.mod"] = f"module {name}\n{requires}"
    card = side(files).card_text
    assert not card.truncated
    assert "- `…m39` (`m39/`) → `…m38`\n" in card.text
