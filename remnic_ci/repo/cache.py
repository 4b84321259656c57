"""What was worked out for one side of a change, kept for the others."""

from collections.abc import Callable, Hashable
from typing import ParamSpec, TypeVar, cast

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class ParseCache:
    def __init__(self) -> None:
        self._results: dict[Hashable, object] = {}

    def call(
        self,
        function: Callable[Arguments, Result],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        """Call a pure function once for each set of arguments, which must be hashable.

        The arguments are the key, so the key holds all that the result can depend on.
        """
        key = (function, args, tuple(kwargs.items()))
        if key not in self._results:
            self._results[key] = function(*args, **kwargs)
        return cast(Result, self._results[key])
