"""The lines of keys in JSON and TOML."""

import pytest

from remnic_ci.codebase.manifests.key_lines import key_lines


@pytest.mark.parametrize(
    ("text", "keys", "line"),
    [
        ('{"a": {"b": 1.5},\n"c": {\n"b": 2}}', ("c", "b"), 3),
        ('{"a": "\\"b\\": {",\n"b": 1}', ("b",), 2),
        ('{"a": [\n"x",\n"y"]}', ("a", 1), 3),
        ('{\n"a\\/b": 1}', ("a/b",), 2),
        ("a = 1979-05-27 07:32:00\n[b.'c.d']\n# e = 1\ne = 2", ("b", "c.d", "e"), 4),
        ('a = """\nb = 1\n"""\nb = 2', ("b",), 4),
        ("[[bin]]\nname = 'a'\n[[bin]]\nname = 'b'", ("bin", 1, "name"), 4),
        ("a = [\n{b = 1}, # c\n'd',\n]", ("a", 1), 3),
    ],
)
def test_a_key_is_found(text, keys, line):
    assert key_lines(text)[keys] == line
