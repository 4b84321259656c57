"""The `state-*` rules. Importing a module registers its checks."""

from remnic_ci.decisions.state.checks import (  # noqa: F401
    changes,
    entries,
    handoff,
    numbers,
    structure,
    successors,
)
from remnic_ci.decisions.state.checks.subject import CHECKS, StateSubject

__all__ = ["CHECKS", "StateSubject"]
