"""Declared parameters as a JSON schema, and a client's JSON as an operation's arguments."""

from collections.abc import Mapping, Sequence

from remnic_ci.core.errors import RemnicError, choices_for
from remnic_ci.core.parameters import Parameter

Schema = dict[str, object]

_JSON_TYPES = {str: "string", bool: "boolean", int: "integer", list: "array"}


def type_schema(parameter: Parameter) -> Schema:
    schema: Schema = {"type": _JSON_TYPES[parameter.kind]}
    if parameter.kind is list:
        schema["items"] = {"type": "string"}
    return schema


def spelling(name: str) -> str:
    """The same for `next-step`, `next_step` and `nextStep`."""
    return name.replace("_", "").replace("-", "").lower()


def arguments_for(
    parameters: Sequence[Parameter], request: Mapping[str, object]
) -> dict[str, object]:
    by_spelling = {spelling(parameter.name): parameter for parameter in parameters}
    arguments = {}
    for key, value in request.items():
        if value is None:
            continue
        parameter = by_spelling.get(spelling(key))
        if parameter is None:
            names = [parameter.name for parameter in parameters]
            raise RemnicError(f"`{key}` is not an option here. {choices_for(key, names)}")
        arguments[parameter.keyword] = _checked(parameter, value)
    missing = []
    for parameter in parameters:
        if parameter.required and parameter.keyword not in arguments:
            missing.append(parameter.name)
    if missing:
        raise RemnicError(f"This subcommand needs: {', '.join(missing)}.")
    return arguments


def _checked(parameter: Parameter, value: object) -> object:
    name, choices = parameter.name, parameter.about.choices
    if name == "id" and type(value) is int:
        return str(value)
    if parameter.kind is list:
        if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
            raise RemnicError(f"`{name}` must be of type array of strings.")
    elif type(value) is not parameter.kind:
        raise RemnicError(f"`{name}` must be of type {_JSON_TYPES[parameter.kind]}.")
    if choices and value not in choices:
        raise RemnicError(f"`{name}` cannot be `{value}`. {choices_for(str(value), choices)}")
    return value
