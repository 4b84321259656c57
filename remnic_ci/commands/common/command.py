"""What the command line, MCP and HTTP know of a command. CONTRIBUTING.md shows how to add one."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from remnic_ci.core.text.escaping import printable


class Command(NamedTuple):
    # Takes an Invocation and the parameters of `core/parameters.py`. Its docstring is the help.
    # It returns what `--format json` prints, or None if there is nothing to print.
    work: Callable[..., Any]
    # The result as text, which may have parameters of its own. With none, there is no `--format`.
    text: Callable[..., str] | None = None
    # Further choices of `--format`. These are printed as they are, with nothing escaped.
    formats: Mapping[str, Callable[[Any], str]] = {}
    # If not, the exit code is 1.
    succeeded: Callable[[Any], bool] = lambda _: True


def lines(rows: Iterable[str]) -> str:
    """Each row stays one line, whatever the repository put in it."""
    return "\n".join(map(printable, rows))
