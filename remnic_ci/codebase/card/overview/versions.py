"""A runtime's version, as far as a change to it is a change of architecture."""

import re

from remnic_ci.codebase.model import Runtime
from remnic_ci.core.patterns import lazy_pattern

# 1.24.3, 1.24.x, 3.11.*, 3.13.0rc1, 1.24rc1, 1.25.0-0
_PATCH = lazy_pattern(r"(?<![\w.])(\d+\.(?:\d+|[x*]))(?:\.[\dx*]+)*(?:-?(?:[a-z]+\.?\d+|0)\b)?")
_PIECE = lazy_pattern(r"[<>=!~^]{0,3}[^\s,;|<>=!~^]+")
_SPACE_AFTER_OPERATOR = lazy_pattern(r"(?<=[<>=~^]) +")


def without_patch(version: str) -> str:
    """`>=20.19` for `>= 20.19.4`."""
    return _PATCH.sub(r"\1", _SPACE_AFTER_OPERATOR.sub("", version))


def requirement_of(runtime: Runtime) -> frozenset[str]:
    """The same for every spelling of one version: `>=20`, `>= 20.0.0` and `>=20.x`."""
    pieces = set()
    for piece in _PIECE.findall(without_patch(runtime.version)):
        if runtime.name == "java":
            piece = piece.removeprefix("1.")  # Java 8 is also 1.8.
        pieces.add(re.sub(r"\.[0x*]$", "", piece))
    return frozenset(pieces)
