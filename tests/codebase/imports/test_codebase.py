import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.code import cases, code_base, empty, leads_to

SKIPPED = {
    "binary": (b"\0\1\2import 'x'", "it is binary"),
    "minified": ("import'x';" + "f(g(1));" * 500, "it is minified"),
}


@pytest.mark.parametrize(("content", "reason"), **cases(SKIPPED))
def test_an_unusable_file_is_skipped_with_its_reason(content, reason):
    code = code_base({"a.js": content})
    assert (code.imports_of(code.files), code.skipped) == ([], [("a.js", reason)])


def test_a_broken_tsconfig_is_skipped_too():
    code = code_base({"tsconfig.json": "{", "a.ts": "import 'x'"})
    code.imports_of(code.files)
    assert [skipped.path for skipped in code.skipped] == ["tsconfig.json"]


READABLE = {
    "a byte order mark": "import 'x'".encode("utf-8-sig"),
    "UTF-16": "import 'x'".encode("utf-16"),
    "Latin-1": "// café\nimport 'x'".encode("latin-1"),
    "old line ends": b"// a\rimport 'x'",
    "one long string": "import 'x'\nconst image = '" + "A" * 50_000 + "'",
    "a zero in a string": "import 'x'\nconst end = '\0'",
}


@pytest.mark.parametrize("content", **cases(READABLE))
def test_an_odd_file_is_still_read(content):
    assert leads_to({"a.js": content}, "a.js") == ["library x"]


def test_two_names_from_one_file_are_one_import():
    assert leads_to({"a.py": "from b import x, y", "b.py": ""}, "a.py") == ["b.py"]


def test_all_of_a_declaration_file_is_for_types():
    [found] = code_base({"a.d.ts": "import 'x'"}).imports_of(["a.d.ts"])
    assert found.type_only


def test_other_languages_are_named():
    assert code_base(empty("a.rb", "b.py", "c.css")).unread_files == {"a.rb": "Ruby"}


POLYGLOT = {
    **empty("py/src/shop/db/a.py", "py/src/shop/text.py", "go/db/a.go", "rs/src/db.rs"),
    **empty("rs/src/lib.rs", "rs/src/db/a.rs", "js/src/db/index.ts", "js/src/text.ts"),
    "py/pyproject.toml": '[project]\nname = "shop"\n',
    "go/go.mod": "module x.io/shop\n",
    "rs/Cargo.toml": '[package]\nname = "my-shop"\n',
    "js/package.json": {"name": "@shop/js"},
    "jvm/db/A.java": "package com.acme.db;",
}
PLACES = {
    "shop.db": ["py/src/shop/db"],
    "shop.text": ["py/src/shop/text.py"],
    "x.io/shop/db": ["go/db"],
    "my_shop::db": ["rs/src/db", "rs/src/db.rs"],
    "@shop/js": ["js"],
    "@shop/js/db": ["js/src/db"],
    "@shop/js/text": ["js/src/text.ts"],
    "com.acme": ["jvm/db"],
    "com.acme.db.A": ["jvm/db/A.java"],
    "requests": [],
}


@pytest.mark.parametrize("name", PLACES)
def test_the_places_that_a_name_stands_for(name):
    assert code_base(POLYGLOT).places_named(name) == PLACES[name]


PIECES = st.sampled_from(
    [
        *"\"'`\\/*#{}()[]<>.,;:$ \n",
        *("import ", "from ", "export ", "require(", "use ", "mod ", "package ", "fun ", "as "),
        *("a", "db", "::", "crate", "super", "self", "${", '"""', "<script>", "#[cfg(test)]"),
    ]
)


@pytest.mark.parametrize(
    "path", ["py/a.py", "js/a.ts", "js/a.vue", "go/a.go", "rs/src/a.rs", "A.kt"]
)
@given(st.lists(PIECES, max_size=30).map("".join))
def test_any_text_gives_imports_on_lines_that_it_has(path, text):
    code = code_base(POLYGLOT | {path: text})
    for found in code.imports_of([path]) + code.unresolved_in([path]):
        assert 1 <= found.line <= text.count("\n") + 1
