"""The `state` commands that repair."""

from remnic_ci.operations.state.merge import merge
from remnic_ci.operations.state.renumber import renumber
from remnic_ci.operations.state.restore import restore

__all__ = ["merge", "renumber", "restore"]
