"""Manifests that are programs: read as text, never run."""

import re

from remnic_ci.core.patterns import lazy_pattern

_STRING = r""""(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?"""
_LONG_STRING = r'''"""[\s\S]*?(?:"""|\Z)|\'\'\'[\s\S]*?(?:\'\'\'|\Z)'''
_SLASH_COMMENTS = lazy_pattern(rf"(?P<drop>{_LONG_STRING}|//.*|/\*[\s\S]*?(?:\*/|\Z))|{_STRING}")
_HASH_COMMENTS = lazy_pattern(
    rf"(?P<drop>{_LONG_STRING}|#.*|^=begin\b[\s\S]*?(?:^=end|\Z))|{_STRING}", re.MULTILINE
)
QUOTED = lazy_pattern(r"""["']([^"'\n]*)["']""")


def without_slash_comments(text: str) -> str:
    return _SLASH_COMMENTS.sub(_unless_dropped, text)


def without_hash_comments(text: str) -> str:
    return _HASH_COMMENTS.sub(_unless_dropped, text)


def first(pattern: str, text: str) -> str:
    """The first group of the first match, or nothing."""
    found = re.search(pattern, text, re.MULTILINE)
    return found[1] if found else ""


def _unless_dropped(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n") if found["drop"] else found[0]
