"""Structural providers: which symbols of a file a change touched."""

from collections.abc import Collection
from importlib import import_module
from typing import NamedTuple, Protocol, cast

_MODULES = {"native": "native", "subprocess": "command"}


class ProviderFailed(Exception):
    """The provider cannot work at all, so it is not asked again."""


class Symbols(NamedTuple):
    changed: Collection[str]
    # Every symbol of the file, if the provider knows them.
    defined: Collection[str] | None = None


class Provider(Protocol):
    def check_health(self) -> None:
        """Raises ProviderFailed, saying what to do."""

    def symbols(self, path: str, old: str, new: str) -> Symbols | None:
        """None for a file that it cannot judge."""


def provider_named(name: str) -> Provider | None:
    if name not in _MODULES:
        return None
    return cast(Provider, import_module(f"{__name__}.{_MODULES[name]}"))
