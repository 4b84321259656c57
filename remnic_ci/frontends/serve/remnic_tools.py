"""The toolset that Remnic's clients know: a tool for each feature, which takes a subcommand."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from remnic_ci.commands import card, delta
from remnic_ci.commands.adr import read, record
from remnic_ci.commands.state import entries, handoff, resume
from remnic_ci.core.errors import RemnicError, choices_for
from remnic_ci.core.parameters import Parameter, call, parameters_of
from remnic_ci.frontends.serve.arguments import (
    Schema,
    arguments_for,
    is_blank,
    spelling,
    type_schema,
)
from remnic_ci.project.config.settings import Feature
from remnic_ci.project.opening import Invocation

# Our name for a parameter -> Remnic's.
_REMNIC_NAMES = {"refs": "entityRefs"}
# The other spellings that are taken for a name in the schema.
_ALIASES = {"ref": "entityRefs", "refs": "entityRefs", "supersedesid": "id"}
# These take a list too, but their schema stays as it was released.
_SHOWN_AS_STRINGS = ("supersedes",)
_NOT_ARGUMENTS = ("subcommand", "sessionKey")


class Subcommand(NamedTuple):
    operation: Callable[..., Any]
    # What Remnic's clients send and we have no use for.
    ignored: tuple[str, ...] = ()
    # A field that Remnic's clients expect in the result -> the field of ours that it repeats.
    repeated: Mapping[str, str] = {}

    def parameters(self) -> list[Parameter]:
        parameters = []
        for parameter in parameters_of(self.operation):
            name = _REMNIC_NAMES.get(parameter.name, parameter.name)
            parameters.append(parameter._replace(about=parameter.about._replace(name=name)))
        return parameters

    def call(self, invocation: Invocation, request: Mapping[str, object]) -> object:
        given = {}
        for key, value in request.items():
            if key not in _NOT_ARGUMENTS and key not in self.ignored and not is_blank(value):
                given[_ALIASES.get(spelling(key), key)] = value
        result = call(self.operation, invocation, arguments_for(self.parameters(), given))
        for theirs, ours in self.repeated.items():
            result[theirs] = result[ours]
        return result


class RemnicTool(NamedTuple):
    name: str
    route: str
    feature: Feature
    description: str
    subcommands: Mapping[str, Subcommand]

    def input_schema(self) -> Schema:
        """One flat object, with the parameters of every subcommand."""
        properties: dict[str, Schema] = {
            "subcommand": {"type": "string", "enum": list(self.subcommands)}
        }
        for subcommand in self.subcommands.values():
            for parameter in subcommand.parameters():
                if parameter.name in _SHOWN_AS_STRINGS:
                    parameter = parameter._replace(kind=str)
                description = self._described(parameter.name)
                properties[parameter.name] = {**type_schema(parameter), "description": description}
        return {"type": "object", "properties": properties, "required": ["subcommand"]}

    def call(self, invocation: Invocation, request: Mapping[str, object]) -> object:
        """The operation asks the gate again, so that a config change needs no restart."""
        name = str(request.get("subcommand"))
        if name not in self.subcommands:
            raise RemnicError(
                f"`{name}` is not a subcommand. {choices_for(name, self.subcommands)}"
            )
        return self.subcommands[name].call(invocation, request)

    def _described(self, name: str) -> str:
        """As in "For record, supersede: What was decided."."""
        users = defaultdict(list)
        for user, subcommand in self.subcommands.items():
            for parameter in subcommand.parameters():
                if parameter.name == name:
                    users[parameter.about.description].append(user)
        return " ".join(f"For {', '.join(users[meaning])}: {meaning}" for meaning in users)


TOOLS = (
    RemnicTool(
        name="coding_decision",
        route="decisions",
        feature="adr",
        description=(
            "List, read, write and supersede the repository's architecture decision records."
        ),
        subcommands={
            "list": Subcommand(read.list_records),
            "get": Subcommand(read.get),
            "record": Subcommand(record.record, ignored=("id",), repeated={"memoryId": "id"}),
            "supersede": Subcommand(
                record.supersede,
                ignored=("status",),
                repeated={"supersededMemoryId": "supersedes", "replacementMemoryId": "id"},
            ),
        },
    ),
    RemnicTool(
        name="coding_architecture",
        route="architecture",
        feature="card",
        description="Read the stored architecture card, or build and store a fresh one.",
        subcommands={"get": Subcommand(card.get), "refresh": Subcommand(card.refresh)},
    ),
    RemnicTool(
        name="coding_delta",
        route="delta",
        feature="delta",
        description="The commits and files since you last asked.",
        subcommands={"get": Subcommand(delta.delta)},
    ),
    RemnicTool(
        name="coding_state",
        route="state",
        feature="state",
        description=(
            "Read and safely write STATE.md: its decision log and its Handoff. Start with resume."
        ),
        subcommands={
            "list": Subcommand(entries.list_entries),
            "add": Subcommand(entries.add),
            "supersede": Subcommand(entries.supersede),
            "handoff": Subcommand(handoff.handoff),
            "resume": Subcommand(resume.resume),
        },
    ),
)
