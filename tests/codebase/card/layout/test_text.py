"""How the card spends its bytes."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st
from support.card_views import section, side_of
from support.samples import monorepo

from remnic_ci.codebase.card.stored import lasting_lines

NAMES = st.text("ab@/é_`|*", min_size=1, max_size=40)
WORDS = st.text("cdé", min_size=1, max_size=70)
UNREAD = st.sampled_from(["deps.edn", "a.cabal", "meson.build", "elm.json"])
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
    return files | draw(overviews())


@st.composite
def overviews(draw):
    """Files for the runtimes, what it is built on, the services and "Not read"."""
    service = st.fixed_dictionaries({"image": NAMES, "depends_on": st.lists(NAMES, max_size=3)})
    files = {
        "compose.yaml": {"services": draw(st.dictionaries(NAMES, service, min_size=1))},
        "app/pubspec.yaml": {
            "name": draw(NAMES),
            "environment": {"sdk": draw(NAMES)},
            "dependencies": draw(st.dictionaries(NAMES, st.just("1"), max_size=20)),
        },
    }
    for name in draw(st.lists(WORDS, min_size=1, max_size=5)):
        files[f"{name}/{draw(UNREAD)}"] = {}
    return files


@st.composite
def with_extras(draw, files):
    """The same files, with a description, tasks and a layout."""
    root = files["package.json"] | {
        "description": draw(st.text("ab .é*<\x01", max_size=400)),
        "scripts": {"build": "a", "test": "b"},
    }
    source = next(path for path in files if "/a." in path)
    folder, _, name = source.rpartition("/")
    modules = {f"{folder}/src/{word}/{name}": {} for word in draw(st.lists(WORDS, max_size=30))}
    readme = f"# {draw(WORDS)}\n\nA shop that sells {draw(WORDS)}"
    return files | modules | {"package.json": root, "Makefile": {}, "README.md": readme}


FULL_WORKSPACES = workspaces().flatmap(with_extras)


def shuffled(value, random):
    if not isinstance(value, dict):
        return value
    return {key: shuffled(value[key], random) for key in random.sample(list(value), len(value))}


def card_of(files, cap=4096):
    return side_of(files, f"card.max-bytes={cap}").card_text


@FEW
@given(FULL_WORKSPACES, CAPS)
def test_a_card_never_passes_its_cap(files, cap):
    assert len(card_of(files, cap).text.encode()) <= cap


@FEW
@given(FULL_WORKSPACES, CAPS, st.randoms(use_true_random=False))
def test_the_order_of_files_and_keys_changes_no_byte(files, cap, random):
    assert card_of(shuffled(files, random), cap) == card_of(files, cap)


@FEW
@given(FULL_WORKSPACES, CAPS)
def test_a_truncated_card_says_so_in_its_last_line(files, cap):
    card = card_of(files, cap)
    assert ("truncated" in card.text.splitlines()[-1]) == card.truncated


@FEW
@given(FULL_WORKSPACES, CAPS)
def test_every_section_survives_any_cap(files, cap):
    headings = re.findall("(?m)^## (.*)", card_of(files, cap).text)
    needed = {"Packages", "Services", "Entry points", "Directories", "Languages", "Not read"}
    assert needed <= set(headings)


@FEW
@given(FULL_WORKSPACES, CAPS)
def test_file_counts_never_change_what_fits(files, cap):
    source = next(path for path in files if "/a." in path)
    more = {source.replace("/a.", f"/a{number}."): {} for number in range(120)}
    before, after = card_of(files, cap), card_of(files | more, cap)
    assert lasting_lines(after.text) == lasting_lines(before.text)


@FEW
@given(overviews(), CAPS, st.text("é*<a", min_size=1, max_size=60))
def test_a_readmes_title_takes_only_free_bytes(files, cap, title):
    untitled = files | {"other/pubspec.yaml": "name: other"}
    before, after = card_of(untitled, cap), card_of(untitled | {"README.md": f"# {title}"}, cap)
    assert lasting_lines(after.text) == lasting_lines(before.text)
    assert len(after.text.encode()) <= cap


@FEW
@given(workspaces(), CAPS, st.data())
def test_the_extras_never_change_what_else_fits(files, cap, data):
    before, after = card_of(files, cap), card_of(data.draw(with_extras(files)), cap)
    assert lasting_lines(after.text) == lasting_lines(before.text)


SMALL_CARD = """\
# Architecture

## Runs on

Node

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

_Generated by remnic-ci._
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
    card = side_of(files).card_text
    assert not card.truncated
    assert "- `…m39` (`m39/`) → `…m38`\n" in card.text


def test_the_manuals_site_is_no_entry_point_of_the_product():
    docs = {"docs/package.json": {"scripts": {"start": "docusaurus start"}}}
    assert section(docs, "Entry points")
    assert section(docs | {"go.mod": "module shop\n"}, "Entry points") is None
