import pytest
from support.code import UNRESOLVED, cases, code_base, leads_to

from remnic_ci.codebase.ecosystems.composer.imports import scan

VIEW, POOL, TEXT = "src/Web/pages.php", "src/Db/Pool.php", "src/Text/functions.php"
SHOP = {
    VIEW: r"<?php namespace App\Web; final class View {} enum Kind: int {}",
    TEXT: r"<?php namespace App\Text; const SIZE = 1; if (true) { function tidy() {} }",
}
USES = {
    "class": (r"use \App\Web\View as Page;", [VIEW]),
    "any case": (r"USE app\web\VIEW;", [VIEW]),
    "list": (r"use App\Web\View, Psr\Log\Logger;", [VIEW, r"library Psr\Log\Logger"]),
    "group": ("use App\\{\n Web\\Kind as K,\n function Text\\tidy,\n};", [VIEW, TEXT]),
    "constant": (r"use const App\Text\SIZE;", [TEXT]),
    "namespace": (r"use App\Web; new Web\View();", ["src/Web", VIEW]),
    "in braces": (r"namespace A { class B {} } namespace C { use App\Web\View; }", [VIEW]),
    "qualified": (r"function f() { return \App\Web\View::class; }", [VIEW]),
    "relative": (r"namespace App; new Web\View();", [VIEW]),
    "attribute": (r"#[\App\Web\View] class A {}", [VIEW]),
    "trait": (r"namespace App\Db; class A { use View; }", []),
    "qualified trait": (r"class A { use \App\Web\View; }", [VIEW]),
    "closure": (r"$f = function () use ($a) {}; $b->use(1);", []),
    "generated": (r"use App\Web\Cached;", [UNRESOLVED]),
    "a library of the same vendor": (r"use App\Kit\Tool;", [r"library App\Kit\Tool"]),
}
NO_CODE = [
    r"'\App\Web\View \' \\'",
    r'"{$a["b"]} \App\Web\View"',
    "<<<'A'\n  AB \\App\\Web\\View'\n  A",
    "1 # it's \\App\\Web\\View\n",
    r"1 // ?> Don't use App\Web\View; <?= 1",
    r"/** @var \App\Web\View */ 1",
]


@pytest.mark.parametrize(("text", "expected"), **cases(USES))
def test_where_a_name_leads(text, expected):
    assert leads_to(SHOP | {POOL: f"<?php {text}"}, POOL) == expected


@pytest.mark.parametrize("text", NO_CODE)
def test_text_hides_no_code_and_is_none(text):
    assert leads_to(SHOP | {POOL: rf"It's <?php $a = {text}; \App\Text\tidy();"}, POOL) == [TEXT]


def test_methods_and_class_constants_are_not_declared():
    text = "<?php namespace A; class B { const C = 1; function d() { E::class; } } function f() {}"
    assert scan(text, "php").offers.names == {"A.B", "A.f"}


def test_tests_and_templates_are_no_source():
    paths = [POOL, "src/Db/PoolTest.php", "spec/A.php", "views/a.blade.php", "rector.php"]
    assert list(code_base(dict.fromkeys(paths, "")).files) == [POOL]
