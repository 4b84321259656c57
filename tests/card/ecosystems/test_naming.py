"""How freely a rule may spell a name."""

import pytest

from remnic_ci.card.ecosystems.naming import NamePattern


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
