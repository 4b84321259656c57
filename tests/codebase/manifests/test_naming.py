"""How freely a rule may spell a name."""

import pytest
from support.memory import new_findings

from remnic_ci.codebase.manifests.naming import NamePattern


@pytest.mark.parametrize(
    ("pattern", "name", "ecosystem", "matches"),
    [
        ("*", "@scope/name", "npm", True),
        ("*", ".", "npm", True),
        ("Left_Pad", "left-pad", "npm", True),
        ("socket.io", "socket-io", "npm", False),
        ("ruamel.yaml", "ruamel-yaml", "python", True),
        ("guava", "com.google.guava:guava", "maven", True),
        ("json-core", "libs.json.core", "gradle", True),
        (":feature:*", ":feature:cart:api", "gradle", True),
        ("x.io/shop", "x.io/shop/v2", "go", True),
        ("v/shop", "v/shop/v2", "composer", False),
    ],
)
def test_a_pattern_against_a_name(pattern, name, ecosystem, matches):
    assert NamePattern(pattern).matches(name, ecosystem) == matches


def forbidding(rule, app):
    """The findings of a change that gives the project :feature:app these dependencies."""
    base = {
        "docs/adr/0001-a.md": f"---\nstatus: accepted\nforbid: ['{rule}']\n---\n# 1. A\n",
        "settings.gradle": "include ':feature:app', ':core:db'",
        "gradle/libs.versions.toml": "[libraries]\njson = 'io:zorp:1'\n[bundles]\nnet = ['json']",
        "feature/app/build.gradle": "",
        "core/db/build.gradle": "",
    }
    head = base | {"feature/app/build.gradle": f"dependencies {{ api {app} }}"}
    return [finding for finding in new_findings(base, head) if "forbids" in finding.message]


@pytest.mark.parametrize(
    ("rule", "written"),
    [
        ("* -> io:zorp", "libs.json"),
        ("* -> zorp", "libs.json"),
        ("* -> libs.json", "libs.json"),
        ("* -> json", "libs.json"),
        ("* -> libs.json", "libs.bundles.net"),
        ("* -> libs.bundles.net", "libs.bundles.net"),
        (":feature:* -> :core:db", "projects.core.db"),
        ("feature:app -> core:db", "projects.core.db"),
    ],
)
def test_the_names_by_which_a_rule_knows_a_gradle_dependency(rule, written):
    assert len(forbidding(rule, written)) == 1


def test_a_fingerprint_holds_the_alias_as_it_did_in_the_first_release():
    [finding] = forbidding("* -> libs.json", "libs.json")
    assert finding.detail.endswith("\nlibs.json")
