"""Errors in YAML carry their line."""

import pytest

from remnic_ci.core.errors import Unreadable
from remnic_ci.core.text.formats import compose_yaml


@pytest.mark.parametrize(
    "text",
    ["a: 1\nb:\n\tc: 2\n", 'a: 1\nb: 2\nc: "open\nd: 3\n', "a: 1\nb: 2\nc: \x01\n"],
    ids=["tab", "open-quote", "control-character"],
)
def test_the_line_of_a_yaml_error(text):
    with pytest.raises(Unreadable) as raised:
        compose_yaml(text)
    assert raised.value.line == 3
