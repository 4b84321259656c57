"""Declared parameters as a JSON schema, and a client's JSON as an operation's arguments."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from remnic_ci.core.errors import RemnicError, choices_for
from remnic_ci.core.parameters import Parameter
from remnic_ci.core.text.phrases import quote

Schema = dict[str, object]

_JSON_TYPES = {str: "string", Path: "string", bool: "boolean", int: "integer", list: "array"}
_TYPE_IN_WORDS = {**_JSON_TYPES, list: 'array of strings, as in ["a", "b"]'}
# JSON can carry it, but no file name and no command line can.
_NO_TEXT = re.compile("[\0\ud800-\udfff]")


def type_schema(parameter: Parameter) -> Schema:
    schema: Schema = {"type": _JSON_TYPES[parameter.kind]}
    if parameter.kind is list:
        schema["items"] = {"type": "string"}
    return schema


def object_schema(parameters: Sequence[Parameter]) -> Schema:
    properties = {}
    for parameter in parameters:
        schema = {**type_schema(parameter), "description": parameter.about.description}
        if parameter.about.choices:
            schema["enum"] = list(parameter.about.choices)
        if not parameter.required and parameter.default:
            schema["default"] = parameter.default
        properties[parameter.name] = schema
    required = [parameter.name for parameter in parameters if parameter.required]
    return {"type": "object", "properties": properties, "required": required}


def is_blank(value: object) -> bool:
    """Some clients fill in every argument, and use these for the ones that they do not mean."""
    if isinstance(value, list):
        return all(isinstance(item, str) and is_blank(item) for item in value)
    if isinstance(value, str):
        return not value.strip()
    return value is False or value is None


def spelling(name: str) -> str:
    """The same for `next-step`, `next_step` and `nextStep`."""
    return name.replace("_", "").replace("-", "").lower()


def arguments_for(parameters: Sequence[Parameter], request: Mapping[str, object]) -> dict[str, Any]:
    by_spelling = {spelling(parameter.name): parameter for parameter in parameters}
    arguments = {}
    for key, value in request.items():
        if is_blank(value):
            continue
        parameter = by_spelling.get(spelling(key))
        if parameter is None:
            names = [parameter.name for parameter in parameters]
            advice = choices_for(key, names) if names else "Leave it out."
            raise RemnicError(f"{quote(key)} is not an option here. {advice}")
        # Nor do they mean a 0 where it makes no sense.
        if value != 0 or not parameter.about.minimum:
            arguments[parameter.keyword] = _checked(parameter, value)
    missing = [each.name for each in parameters if each.required and each.keyword not in arguments]
    if missing:
        raise RemnicError(f"This call needs: {', '.join(missing)}.")
    return arguments


def _checked(parameter: Parameter, value: object) -> object:
    name, about = parameter.name, parameter.about
    if name == "id" and type(value) is int:
        return str(value)
    if parameter.kind is list and isinstance(value, str):
        value = [value]
    if not _has_kind(value, parameter.kind):
        raise RemnicError(f"`{name}` must be of type {_TYPE_IN_WORDS[parameter.kind]}.")
    if about.choices and value not in about.choices:
        word = str(value)
        raise RemnicError(f"`{name}` cannot be {quote(word)}. {choices_for(word, about.choices)}")
    if isinstance(value, int) and about.minimum is not None and value < about.minimum:
        raise RemnicError(f"`{name}` must be at least {about.minimum}.")
    if isinstance(value, str | list) and _NO_TEXT.search("".join(value)):
        raise RemnicError(f"`{name}` holds a NUL or half a surrogate pair. Send plain text.")
    return Path(str(value)) if parameter.kind is Path else value


def _has_kind(value: object, kind: type) -> bool:
    if isinstance(value, list) and kind is list:
        return all(isinstance(item, str) for item in value)
    if kind is Path:
        return isinstance(value, str)
    # Not `isinstance`, for which true is an integer.
    return type(value) is kind
