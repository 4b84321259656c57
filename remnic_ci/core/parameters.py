"""A command's parameters, declared once: in the signature of the function that does its work.

The command line, MCP and HTTP all read that signature. It gives each parameter's name, its type
(`str`, `bool`, `int`, `Path` or `Sequence[str]`), and its default; one with no default is
required. `About` adds what a signature cannot say:

    def greet(
        invocation: Invocation,
        name: Annotated[str, About("Whom to greet.", positional=True)],
        loudly: Annotated[bool, About("Use capitals.")] = False,
    ) -> Greeting: ...

Where commands share a parameter, name its type once. Where they share many, make them the fields
of a NamedTuple and take that. A parameter with no `About` is for callers in Python alone.
"""

import inspect
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import NoneType
from typing import Annotated, Any, NamedTuple, get_args, get_origin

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
    maximum: int | None = None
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
        if hasattr(declared.annotation, "_fields"):
            parameters += parameters_of(declared.annotation)
        if get_origin(declared.annotation) is not Annotated:
            continue
        annotation, about = get_args(declared.annotation)
        required = declared.default is inspect.Parameter.empty
        kind = _KINDS[_without_none(annotation)]
        parameters.append(Parameter(declared.name, kind, required, declared.default, about))
    return parameters


def call(work: Callable[..., Any], first: object, arguments: Mapping[str, object]) -> Any:
    """Call it with those of the arguments that it takes, gathering each NamedTuple's fields."""
    taken = {}
    for name, declared in list(inspect.signature(work).parameters.items())[1:]:
        if fields := getattr(declared.annotation, "_fields", ()):
            given = {field: arguments[field] for field in fields if field in arguments}
            taken[name] = declared.annotation(**given)
        elif name in arguments:
            taken[name] = arguments[name]
    return work(first, **taken)


def _without_none(annotation: object) -> object:
    """`str` for `str | None`."""
    if NoneType in get_args(annotation):
        return get_args(annotation)[0]
    return annotation
