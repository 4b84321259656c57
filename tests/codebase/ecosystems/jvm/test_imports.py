import pytest
from support.code import UNRESOLVED, leads_to

from remnic_ci.codebase.ecosystems.jvm.imports import scan

JAVA = """/* import no.A; /* */
@Note("import no.B;")
package a.b;
import static c.D.*; import e
    .F;
// import no.C;
class G { String s = "x"; /* import no.D; */ }
"""


def test_java_is_read_up_to_its_first_type():
    found = [(statement.name, statement.line) for statement in scan(JAVA, "java").statements]
    assert found == [("c.D.*", 4), ("e.F", 4)]


def test_kotlin_comments_nest():
    found = scan("/* /* */ import no.A */\nimport a.`in`.B as C\n", "kt")
    assert [statement.name for statement in found.statements] == ["a.in.B"]


DECLARATIONS = [
    "data class name(val x: Int)",
    "@Keep internal annotation class name",
    "fun interface name",
    "typealias name = Int",
    "const val name = 1",
    "fun <T : List<Int>> Map<T, () -> T>?.name(x: T) {\n  fun inner() {}\n}",
    "val String.name: Int get() = 1",
    "fun (() -> Unit).name() {}",
    'val name = """\nfun quoted() {}\n"""',
]


@pytest.mark.parametrize("text", DECLARATIONS)
def test_what_a_kotlin_file_declares(text):
    assert scan(text, "kt").offers.names == {"name"}


FILES = {
    "src/org/shop/db/Orders.java": "package org.shop.db; class Orders {}",
    "src/elsewhere/Money.java": "package org.shop.money; class Money {}",
    "src/elsewhere/List.java": "package org.shop.util; class List {}",
    "src/text.kt": "package org.shop.text\nfun trim() {}\nclass Line",
}
TARGETS = {
    "org.shop.db.Orders.Row": "src/org/shop/db/Orders.java",
    "static org.shop.db.Orders.*": "src/org/shop/db/Orders.java",
    "org.shop.db.*": "src/org/shop/db",
    "org.shop.money.Money": "src/elsewhere/Money.java",
    "org.shop.money.*": "src/elsewhere",
    "org.shop.text.trim": "src/text.kt",
    "org.shop.text.Line": "src/text.kt",
    "org.shop.text.TextKt": "src/text.kt",
    "java.util.List": "library java.util.List",
    "org.slf4j.*": "library org.slf4j",
    "org.shop.db.Gone": UNRESOLVED,
    "org.shop.gone.Thing": UNRESOLVED,
}


def target_of(name, files, path="src/Page.java"):
    return leads_to(files | {path: f"package org.shop.web;\nimport {name};"}, path)


@pytest.mark.parametrize("name", TARGETS)
def test_resolving(name):
    assert target_of(name, FILES) == [TARGETS[name]]


def test_what_android_generates_is_not_missed():
    assert target_of("org.shop.R", FILES) == []


def test_a_library_may_share_the_projects_prefix():
    files = FILES | {"build.gradle": "dependencies { implementation 'org.shop.tax:tax:1' }"}
    assert target_of("org.shop.tax.Rate", files) == ["library org.shop.tax.Rate"]


def test_of_two_classes_with_one_name_the_nearer_is_meant():
    files = dict.fromkeys(["a/src/Id.java", "b/src/Id.java"], "package org.shop;")
    assert target_of("org.shop.Id", files, "b/src/Page.java") == ["b/src/Id.java"]


VIEW = "src/main/java/com/shop/web/View.java"
RENDER = "src/main/kotlin/Render.kt"
WEB = {VIEW: "package com.shop.web; class View {}", RENDER: "package com.shop.web\nfun render() {}"}


@pytest.mark.parametrize(
    ("extension", "text", "expected"),
    [
        ("java", "@com.shop.web.View class A { com.shop.web.View.Part b; }", [VIEW]),
        ("java", "import com.shop.web.View; class A { com.shop.web.View b; }", [VIEW]),
        ("java", "class A { java.net.URI b; }", ["library java.net.URI"]),
        ("java", "class A { org.slf4j.Logger b; }", ["library org.slf4j.Logger"]),
        ("java", "class A { int b = config.server.PORT + this.web.View + a.Size; }", []),
        ("java", 'class A { String b = """\n\\""" com.shop.web.View"""; }', []),
        ("kt", "fun a() = com.shop.web.render().size.toString()", [RENDER]),
        ("kt", 'val a = "com.shop.web.render ${com.shop.web.View("b")}"', [VIEW]),
        ("kt", "fun a() = order.lines.size", []),
    ],
)
def test_a_qualified_name_in_the_code(extension, text, expected):
    path = f"src/main/java/com/shop/db/A.{extension}"
    assert leads_to(WEB | {path: f"package com.shop.db;\n{text}"}, path) == expected
