"""A command's parameters, declared once: in the signature of its operation.

The command line, MCP and HTTP all read that signature. It gives each parameter's name, its type
(`str`, `bool`, `int`, `Path` or `Sequence[str]`), and its default; one with no default is
required. `About` adds what a signature cannot say:

    def greet(
        invocation: Invocation,
        name: Annotated[str, About("Whom to greet.", positional=True)],
        loudly: Annotated[bool, About("Use capitals.")] = False,
    ) -> Greeting: ...

To add a parameter, add it to the operation. Nothing else changes. Where operations share one,
name its type once: `Loudly = Annotated[bool, About("Use capitals.")]`. A parameter with no
`About` is for callers in Python alone.

To add a command:

1. Write the operation in `operations/`. It returns a TypedDict, or a list of them: its JSON.
2. Write the function that turns this result into text, in `answers/`.
3. Join the two in `cli/`, under `@takes(greet)`; `cli/delta.py` is a short example. A new
   top-level command has a file of its name, and a line in `cli/app.py`.
4. If agents should have it, add it to a toolset in `serve/`.
"""

import inspect
from collections.abc import Callable, Sequence
from pathlib import Path
from types import NoneType
from typing import Annotated, NamedTuple, get_args, get_origin

_KINDS: dict[object, type] = {str: str, bool: bool, int: int, Path: Path, Sequence[str]: list}


class About(NamedTuple):
    # A person reads it in `--help` and a model in a tool's schema, so it names no flag.
    description: str
    # What users call it, where that is not its name in Python: `all` for `everything`.
    name: str = ""
    choices: Sequence[str] = ()
    # For a number: the least that makes sense.
    minimum: int | None = None
    # The rest concerns the command line alone.
    positional: bool = False
    # A positional string that may be typed as several words.
    joins_words: bool = False
    # Where the flag is not the name with dashes: `--ref` for `refs`.
    flag: str = ""
    metavar: str | None = None


class Parameter(NamedTuple):
    # What the operation calls it.
    keyword: str
    # str, bool, int, Path, or list for a list of strings.
    kind: type
    required: bool
    default: object
    about: About

    @property
    def name(self) -> str:
        return self.about.name or self.keyword


def parameters_of(operation: Callable[..., object]) -> list[Parameter]:
    """Those of a function, or the fields of a NamedTuple, that carry an `About`."""
    parameters = []
    for declared in inspect.signature(operation).parameters.values():
        if get_origin(declared.annotation) is not Annotated:
            continue
        annotation, about = get_args(declared.annotation)
        required = declared.default is inspect.Parameter.empty
        kind = _KINDS[_without_none(annotation)]
        parameters.append(Parameter(declared.name, kind, required, declared.default, about))
    return parameters


def _without_none(annotation: object) -> object:
    """`str` for `str | None`."""
    if NoneType in get_args(annotation):
        return get_args(annotation)[0]
    return annotation
