"""What Gradle's expressions are worth, seen through the description of a project."""

import pytest
from support.package_views import packages, unread

PROPERTIES = "mode=fast\nsystemProp.scala=2.13"


def described(script):
    files = {
        "settings.gradle": "rootProject.name = 'shop'\ninclude 'web-app'",
        "build.gradle": script,
        "web-app/build.gradle": "",
        "gradle.properties": PROPERTIES,
    }
    return packages(files)[""].description


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("'a' + \"b\"", "ab"),
        ('"$name.gradle"', "shop.gradle"),
        ("new File(rootDir, 'a/../b')", "/b"),
        ("rootDir.resolve('a')", "//a"),
        ("project([path: ':web-app']).path", ":web-app"),
        ("projects.webApp.name", "web-app"),
        ("childProjects['web-app'].parent.name", "shop"),
        ("name.replace('shop', 'store').removePrefix('s')", "tore"),
        ("findProperty('absent') ?: 'standard'", "standard"),
        ("(mode) as String", "fast"),
        ("true ? 'a' : 'b'", "a"),
        ("false ? 'a' : 'b'", "b"),
        ("unknown ? other : 'b'", "b"),
        ("unknown ? 'a' : other", "a"),
        ("System.getProperty('scala')", "2.13"),
        ("System.getProperty('absent', 'standard')", "standard"),
    ],
)
def test_what_can_be_worked_out(expression, value):
    assert described(f"description = {expression}") == value


@pytest.mark.parametrize(
    "expression",
    [
        "System.getenv('HOME')",
        '"a-${unknown}"',
        "'a' - 'b'",
        "unknown ? one : other",
        "projects.absent",
        "name.reverse()",
        "mode.replace('a', 'b')",
        "libs.findVersion(unknown)",
        "2 * 3",
    ],
)
def test_what_cannot(expression):
    assert described(f"description = {expression}") == ""


def outcome(condition):
    """Which branches were taken."""
    branches = "{ description += 'yes' } else { description += 'no' }"
    return described(f"description = ''\nif ({condition}) {branches}")


@pytest.mark.parametrize(
    ("condition", "taken"),
    [
        ("name.equals('shop') && project == rootProject", "yes"),
        ("'a,b'.split(',').contains('b')", "yes"),
        ("'ho' in name", "yes"),
        ("'a' in [a: 1].keySet()", "yes"),
        ("name !in ['shop']", "no"),
        ("subprojects.isEmpty()", "no"),
        ("unknown && false", "no"),
        ("unknown || false", "yesno"),
        ("!unknown", "yesno"),
        ("name in unknown", "yesno"),
        ("subprojects.findAll({ check(it) }).isEmpty()", "yesno"),
    ],
)
def test_a_branch_is_taken_unless_it_is_ruled_out(condition, taken):
    assert outcome(condition) == taken


@pytest.mark.parametrize(
    "script",
    [
        "def text = 'a'\ntext = 'b'\ndescription = text",
        "[a: 'b'].each { key, value -> description = value }",
        "description = 'b'\nif (true) { return }\ndescription = 'a'",
        "ext.with { set('text', 'b') }\ndescription = text",
        "fun about(first: String, text: String) { description = text }\nabout(text = 'b')",
    ],
)
def test_statements(script):
    assert described(script) == "b"


def test_loops_that_multiply_without_end_are_given_up():
    script = "def many = [1, 2, 3, 4, 5, 6, 7, 8, 9]\n" + "many.each {\n" * 9 + "}\n" * 9
    assert unread({"build.gradle": script}) == "its build scripts are too involved to follow"
