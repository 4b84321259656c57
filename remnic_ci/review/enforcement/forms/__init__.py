"""A checker for each form of rule. `decisions/forms/` reads and words them."""

from collections.abc import Callable, Iterator
from typing import Any

from remnic_ci.decisions.constraints import Constraint
from remnic_ci.decisions.forms.dependencies import MustUse
from remnic_ci.decisions.forms.files import Accompanied, Placed
from remnic_ci.decisions.forms.form import Form
from remnic_ci.decisions.forms.imports import Acyclic, AllowList, Ban, Independent, Layered, Only
from remnic_ci.decisions.forms.text import BannedText, RequiredText
from remnic_ci.decisions.model import Decision
from remnic_ci.review.enforcement.checker import Checker
from remnic_ci.review.enforcement.forms.dependencies import DependencyChecker
from remnic_ci.review.enforcement.forms.files import CompanionChecker, PlaceChecker
from remnic_ci.review.enforcement.forms.imports import (
    AllowListChecker,
    ApartChecker,
    BanChecker,
    CycleChecker,
    LayersChecker,
    OnlyChecker,
)
from remnic_ci.review.enforcement.forms.text import BannedTextChecker, RequiredTextChecker
from remnic_ci.review.enforcement.index.uses import CodeIndex, index_of
from remnic_ci.review.sides.side import Side

# A form that is not here has the checker of the one that it extends.
_CHECKERS: dict[type, Callable[[CodeIndex, Any], Checker[Any]]] = {
    Ban: BanChecker,
    Only: OnlyChecker,
    AllowList: AllowListChecker,
    Layered: LayersChecker,
    Independent: ApartChecker,
    Acyclic: CycleChecker,
    BannedText: BannedTextChecker,
    RequiredText: RequiredTextChecker,
    Placed: PlaceChecker,
    Accompanied: CompanionChecker,
    MustUse: DependencyChecker,
}


def checker_of(side: Side, form: Form) -> Checker[Any]:
    checker = next(_CHECKERS[kind] for kind in type(form).mro() if kind in _CHECKERS)
    return side.cache.call(checker, index_of(side), form)


def binding_rules(
    side: Side, among: list[Constraint] | None = None
) -> Iterator[tuple[Constraint, Checker[Any]]]:
    for constraint in side.constraints if among is None else among:
        if constraint.form and constraint.binds:
            yield constraint, checker_of(side, constraint.form)


def rules_binding(side: Side, path: str) -> dict[Decision, list[str]]:
    """The rules that bear on a file or a folder, which need not exist."""
    rules: dict[Decision, list[str]] = {}
    for constraint, checker in binding_rules(side):
        if not checker.exceptions.covers(path) and checker.limits(path):
            rules.setdefault(constraint.decision, []).append(constraint.sentence)
    return rules
