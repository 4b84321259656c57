"""Narrowing `path#symbol` references. When in doubt, the path alone decides."""

import re

from remnic_ci.core.errors import Unreadable
from remnic_ci.core.text.phrases import quote
from remnic_ci.project.config.settings import STRUCTURAL_PROVIDER
from remnic_ci.review.governing.providers import ProviderFailed, Symbols, provider_named
from remnic_ci.review.sides.change import Change
from remnic_ci.review.sides.side import Side


class ChangedSymbols:
    def __init__(self, change: Change) -> None:
        self._change = change
        self._name = change.head.config[STRUCTURAL_PROVIDER]
        self._files = {path: file for file in change.files for path in file if path}
        self._answers: dict[str, Symbols | None] = {}
        self._failed = False
        self.notes: list[str] = []

    def touches(self, path: str, symbol: str) -> bool:
        if path not in self._answers:
            self._answers[path] = self._ask(path)
        answer = self._answers[path]
        if answer is None:
            return True
        if any(_overlaps(symbol, name, answer) for name in answer.changed):
            return True
        if answer.defined is None:
            return False
        # The file does not define it, so the provider cannot tell.
        return not any(_names(symbol, name) for name in answer.defined)

    def _ask(self, path: str) -> Symbols | None:
        provider = provider_named(self._name)
        old_path, new_path = self._files[path]
        # A move takes every symbol with it.
        moved = old_path and new_path and old_path != new_path
        if provider is None or self._failed or moved:
            return None
        try:
            old, new = _text(self._change.base, old_path), _text(self._change.head, new_path)
            answer = provider.symbols(path, old, new)
        except Unreadable:
            answer = None
        except ProviderFailed as failure:
            self._failed = True
            self.notes.append(
                f"The {self._name} provider failed, so paths alone decide: {failure}."
            )
            return None
        if answer is None:
            self.notes.append(
                f"The {self._name} provider cannot read {quote(path)}, so its path decides."
            )
        return answer


def _text(side: Side | None, path: str | None) -> str:
    if side and path and path in side.snapshot:
        return side.snapshot.text(path)
    return ""


def _parts(name: str) -> list[str]:
    return re.findall(r"[\w$]+", name)


def _names(symbol: str, name: str) -> bool:
    """`charge` and `Card.charge` both name `pay.Card.charge`."""
    wanted = _parts(symbol)
    return _parts(name)[-len(wanted) :] == wanted


def _overlaps(symbol: str, changed: str, answer: Symbols) -> bool:
    inside = f".{'.'.join(_parts(symbol))}." in f".{'.'.join(_parts(changed))}."
    # A provider that lists only what changed may give a method without its class.
    return inside or (answer.defined is None and _names(changed, symbol))
