"""Guards a repository's architecture card, decision records and STATE.md.

The public API is exactly `__all__`. Every submodule is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from remnic_ci.frontends.api import Card, RemnicError, Report, build_card, check

__all__ = ["Card", "RemnicError", "Report", "build_card", "check"]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that a command pays only for what it needs.
    if name in __all__:
        return getattr(import_module("remnic_ci.frontends.api"), name)
    raise AttributeError(f"module 'remnic_ci' has no attribute {name!r}")
