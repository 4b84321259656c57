import pytest
from support.code import UNRESOLVED, cases, empty, leads_to

from remnic_ci.codebase.ecosystems.cargo.imports import scan

READ = {
    "nested groups": (
        "pub use a::{self, b::{c as d, *}, r#e,};",
        ["a", "a::b::c", "a::b::*", "a::e"],
    ),
    "a group at the top": ("use {a, ::b};", ["a", "::b"]),
    "in a function": ("fn f<'a>(x: &'a str) { use a; }", ["a"]),
    "an extern crate": ("extern crate a as b;", ["::a"]),
    "after a quote in a character": ("const C: char = '\"'; use a;", ["a"]),
    "after a raw string": ('const S: &str = r#"" use no; \\"#; use a;', ["a"]),
    "after a word that ends in r": ('m!(for"\\" use no;"); use a;', ["a"]),
    "after nested comments": ("/* /* */ use no; */ use a;", ["a"]),
    "after a comment that never ends": ("use a; /* use no;", ["a"]),
    "not in a longer word": ("fn reuse() { because(x); }", []),
    "not under cfg(test)": ("#[cfg(test)]\n#[allow(x)]\nuse no::{b};\nuse a;", ["a"]),
    "not in a test module": ("#[cfg(test)] mod t { fn f() {} use no; } use a;", ["a"]),
    "not in a test function": ("#[tokio::test] async fn f() { use no; } use a;", ["a"]),
    "not under all(test)": ("#[cfg(all(not(x), test))] use no;", []),
    "not in a file for tests": ("#![cfg(test)]\nuse no;", []),
    "under not(test)": ("#[cfg(not(test))] use a;", ["a"]),
    "under any(test)": ("#[cfg(any(test, unix))] use a;", ["a"]),
    "under a feature named test": ('#[cfg(feature = "test")] use a;', ["a"]),
}


@pytest.mark.parametrize(("text", "expected"), **cases(READ))
def test_reading(text, expected):
    shipped = [statement for statement in scan(text, "rs").statements if not statement.for_tests]
    assert [statement.name for statement in shipped] == expected


CRATES = {
    "Cargo.toml": '[package]\nname = "my-shop"\n[workspace]\n[dependencies]\nlog = "1"\n'
    'base = { package = "shop-core", path = "core" }\n',
    "core/Cargo.toml": '[package]\nname = "shop-core"\n[lib]\npath = "root.rs"\n',
    "core/root.rs": "pub mod money;",
    "src/lib.rs": "mod db; mod log; mod web; mod inline { mod deep; } mod absent;\n"
    '#[path = "os/unix.rs"] mod sys; #[cfg(test)] mod helpers; pub use db::orders as old;',
    "src/db/mod.rs": "pub mod orders;",
    **empty("core/money.rs", "src/db/orders.rs", "src/log.rs", "src/os/unix.rs"),
    **empty("src/inline/deep.rs", "src/web/form.rs"),
}
FROM_WEB = {
    "use crate::Error;": "src/lib.rs",
    "use crate::db::orders::Row::*;": "src/db/orders.rs",
    "use super::db;": "src/db/mod.rs",
    "mod inner { use super::super::db; }": "src/db/mod.rs",
    "mod form; use form::Field;": "src/web/form.rs",
    "use self::form::Field;": "src/web/form.rs",
    "use crate::inline::deep;": "src/inline/deep.rs",
    "use crate::sys::Handle;": "src/os/unix.rs",
    "use crate::old::Row;": "src/lib.rs",
    "use db::orders;": "src/db/orders.rs",
    "use base::money::Cents;": "core/money.rs",
    "use log::info;": "library log::info",
    "use ::std::io::*;": "library std::io",
    "use crate::absent::Thing;": UNRESOLVED,
    "use crate::gone::Thing;": UNRESOLVED,
    "use super::super::Thing;": UNRESOLVED,
}


@pytest.mark.parametrize("text", FROM_WEB)
def test_resolving(text):
    assert leads_to(CRATES | {"src/web.rs": text}, "src/web.rs") == [FROM_WEB[text]]


def test_a_use_goes_on_from_an_earlier_one():
    files = CRATES | {"src/web.rs": "use crate::db as store;\nuse store::orders::Row;"}
    assert leads_to(files, "src/web.rs") == ["src/db/mod.rs", "src/db/orders.rs"]


def test_the_variants_of_an_enum_are_no_import():
    assert leads_to(CRATES | {"src/web.rs": "use Colour::*;"}, "src/web.rs") == []


def test_a_binary_reaches_its_library_by_name():
    files = CRATES | {"src/bin/run.rs": "use my_shop::db;"}
    assert leads_to(files, "src/bin/run.rs") == ["src/db/mod.rs"]


def test_crate_means_the_root_that_declares_the_file():
    files = CRATES | {"src/main.rs": "mod cli;", "src/cli.rs": "use crate::Options;"}
    assert leads_to(files, "src/cli.rs") == ["src/main.rs"]


def test_a_file_declared_for_tests_imports_nothing():
    assert leads_to(CRATES | {"src/helpers.rs": "use crate::db;"}, "src/helpers.rs") == []


def test_a_file_with_a_path_attribute_knows_its_parent():
    files = CRATES | {"src/os/unix.rs": "use super::db;"}
    assert leads_to(files, "src/os/unix.rs") == ["src/db/mod.rs"]


WITH_WEB = {
    "Cargo.toml": "[package]\nname = 'shop'\n[dependencies]\ntokio = '1'",
    "src/lib.rs": "mod db; mod web;",
    "src/web.rs": "pub mod page;",
    "src/web/page.rs": "",
}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("fn a() -> Vec<crate::web::A> { super::web::b() }", ["src/web.rs"]),
        ("use crate::web; fn a() { web::page::b() }", ["src/web.rs", "src/web/page.rs"]),
        ("macro_rules! a { () => { $crate::web::b() } }", ["src/web.rs"]),
        ("#[tokio::main] fn a() {}", ["library tokio::main"]),
        ("use std::fs; fn a() { fs::read(u8::MAX, Vec::<A>::new()) }", ["library std::fs"]),
        ("pub(in crate::web) fn a() {}", []),
        ("#[cfg(test)] fn a() { crate::web::b() }", []),
        ("#[cfg_attr(test, derive(tokio::A))] struct A;", []),
    ],
)
def test_a_path_in_the_code(text, expected):
    assert leads_to(WITH_WEB | {"src/db.rs": text}, "src/db.rs") == expected
