"""The `adr-*` rules. Importing a file of checks registers them."""

from remnic_ci.decisions.adr.checks import (  # noqa: F401
    changes,
    fields,
    index,
    leaving,
    links,
    numbers,
    statuses,
    supersession,
)
from remnic_ci.decisions.adr.checks.subject import CHECKS, Logs

__all__ = ["CHECKS", "Logs"]
