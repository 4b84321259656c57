"""The toolset that Remnic's clients know: a tool for each feature, which takes a subcommand."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from remnic_ci.commands import card, delta
from remnic_ci.commands.adr import read, record
from remnic_ci.commands.state import entries, handoff, resume
from remnic_ci.core.errors import RemnicError, choices_for
from remnic_ci.core.parameters import Parameter, call, parameters_of
from remnic_ci.core.text.escaping import to_json
from remnic_ci.frontends.serve.agent_tools import ToolAnswer
from remnic_ci.frontends.serve.arguments import (
    Schema,
    arguments_for,
    is_blank,
    spelling,
    type_schema,
)
from remnic_ci.project.config.settings import Feature
from remnic_ci.project.opening import Invocation

# The other spellings that are taken for a name in the schema.
_ALIASES = {"ref": "entityRefs", "refs": "entityRefs", "supersedesid": "id"}
_NOT_ARGUMENTS = ("subcommand", "sessionKey")


class Subcommand(NamedTuple):
    operation: Callable[..., Any]
    # What Remnic's clients send and we have no use for.
    ignored: tuple[str, ...] = ()
    # A field that Remnic's clients expect in the result -> the field of ours that it repeats.
    repeated: Mapping[str, str] = {}

    def parameters(self) -> list[Parameter]:
        """Remnic's name for `refs` is `entityRefs`."""
        return [
            each._replace(about=each.about._replace(name=_ALIASES.get(each.name, each.name)))
            for each in parameters_of(self.operation)
        ]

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
    read_only: bool = False

    def input_schema(self) -> Schema:
        """One flat object, with the parameters of every subcommand."""
        properties: dict[str, Schema] = {
            "subcommand": {"type": "string", "enum": list(self.subcommands)}
        }
        for subcommand in self.subcommands.values():
            for parameter in subcommand.parameters():
                if parameter.name == "supersedes":  # It takes a list too, but was released so.
                    parameter = parameter._replace(kind=str)
                description = self._described(parameter.name)
                properties[parameter.name] = {**type_schema(parameter), "description": description}
        return {"type": "object", "properties": properties, "required": ["subcommand"]}

    def call(self, invocation: Invocation, request: Mapping[str, object]) -> ToolAnswer:
        """The operation asks the gate again, so that a config change needs no restart."""
        name = str(request.get("subcommand"))
        if name not in self.subcommands:
            raise RemnicError(
                f"`{name}` is not a subcommand. {choices_for(name, self.subcommands)}"
            )
        result = self.subcommands[name].call(invocation, request)
        return ToolAnswer(to_json(result), result)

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
        name="engram.coding_decision",
        route="/engram/v1/coding/decisions",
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
        name="engram.coding_architecture",
        route="/engram/v1/coding/architecture",
        feature="card",
        description="Read the stored architecture card, or build and store a fresh one.",
        subcommands={"get": Subcommand(card.get), "refresh": Subcommand(card.refresh)},
    ),
    RemnicTool(
        name="engram.coding_delta",
        route="/engram/v1/coding/delta",
        feature="delta",
        description="The commits and files since you last asked.",
        subcommands={"get": Subcommand(delta.delta)},
    ),
    RemnicTool(
        name="engram.coding_state",
        route="/engram/v1/coding/state",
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
