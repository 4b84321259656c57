"""The tools that both servers offer, and the one way in which they are called."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from remnic_ci.config.settings import Feature
from remnic_ci.core.errors import RemnicError, choices_for
from remnic_ci.operations import card, delta
from remnic_ci.operations.adr import records as adr
from remnic_ci.operations.state import entries as state
from remnic_ci.operations.state import resume
from remnic_ci.project.opening import Invocation, reading

_FLAGS, _LISTS = ("all", "peek", "check"), ("entityRefs",)
# Remnic's names and the command line's, where they differ from ours.
_ALIASES = {
    "ref": "entityRefs",
    "refs": "entityRefs",
    "entityrefs": "entityRefs",
    "supersedesid": "id",
}
_PARAMETERS = {"all": "everything", "entityRefs": "refs"}
_RECORD, _RECORD_EXTRAS = ("title", "context", "decision"), ("consequences", "entityRefs", "dir")
_ENTRY = ("decision", "reason", "trade_off", "scope")


class Subcommand(NamedTuple):
    run: Callable[..., Any]
    required: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()
    ignored: tuple[str, ...] = ()


class Tool(NamedTuple):
    name: str
    route: str
    feature: Feature
    description: str
    subcommands: Mapping[str, Subcommand]

    def input_schema(self) -> dict[str, Any]:
        names = dict.fromkeys(
            n for s in self.subcommands.values() for n in (*s.required, *s.optional)
        )
        properties = {"subcommand": {"type": "string", "enum": list(self.subcommands)}}
        for name in names:
            users = [k for k, s in self.subcommands.items() if name in (*s.required, *s.optional)]
            properties[name] = {**_type_of(name), "description": f"For {', '.join(users)}"}
        return {"type": "object", "properties": properties, "required": ["subcommand"]}

    def call(self, invocation: Invocation, request: Any) -> Any:
        """The operation asks the gate again, so that a config change needs no restart."""
        if not isinstance(request, dict):
            raise RemnicError("Send a JSON object with a `subcommand`.")
        name = request.get("subcommand")
        if not isinstance(name, str) or name not in self.subcommands:
            raise RemnicError(
                f"`{name}` is not a subcommand. {choices_for(str(name), self.subcommands)}"
            )
        subcommand = self.subcommands[name]
        return subcommand.run(invocation, **_arguments(subcommand, request))


def offered(invocation: Invocation) -> list[Tool]:
    with reading(invocation) as project:
        return [tool for tool in TOOLS if project.config.allows(tool.feature)]


def _type_of(name: str) -> dict[str, Any]:
    if name in _LISTS:
        return {"type": "array", "items": {"type": "string"}}
    return {"type": "boolean" if name in _FLAGS else "string"}


def _arguments(subcommand: Subcommand, request: dict[str, Any]) -> dict[str, Any]:
    known = (*subcommand.required, *subcommand.optional)
    by_spelling = {name.replace("_", "").lower(): name for name in known} | _ALIASES
    arguments = {}
    for key, value in request.items():
        name = by_spelling.get(key.replace("_", "").replace("-", "").lower(), key)
        if value is None or key in ("subcommand", "sessionKey", *subcommand.ignored):
            continue
        if name not in known:
            raise RemnicError(
                f"`{key}` is not an option here. {choices_for(key, ['subcommand', *known])}"
            )
        arguments[name] = _checked(
            name, str(value) if name == "id" and type(value) is int else value
        )
    if missing := [name for name in subcommand.required if name not in arguments]:
        raise RemnicError(f"This subcommand needs: {', '.join(missing)}.")
    return {_PARAMETERS.get(name, name): value for name, value in arguments.items()}


def _checked(name: str, value: Any) -> Any:
    kind = bool if name in _FLAGS else list if name in _LISTS else str
    if not isinstance(value, kind) or (
        isinstance(value, list) and not all(isinstance(item, str) for item in value)
    ):
        raise RemnicError(
            f"`{name}` must be of type {_type_of(name)['type']}{' of strings' * (kind is list)}."
        )
    return value


def _record(invocation: Invocation, **fields: Any) -> dict[str, str]:
    made = adr.record(invocation, **fields)
    return {**made, "memoryId": made["id"]}


def _supersede(invocation: Invocation, **fields: Any) -> dict[str, str]:
    made = adr.supersede(invocation, **fields)
    return {**made, "supersededMemoryId": made["supersedes"], "replacementMemoryId": made["id"]}


def _refresh(invocation: Invocation, *, check: bool = False) -> dict[str, Any]:
    return card.check_fresh(invocation) if check else card.refresh(invocation)


TOOLS = (
    Tool(
        "coding_decision",
        "decisions",
        "adr",
        "List, read, write and supersede the repository's architecture decision records.",
        {
            "list": Subcommand(adr.list_records, (), ("all",)),
            "get": Subcommand(adr.get, ("id",), ("dir",)),
            "record": Subcommand(
                _record, _RECORD, (*_RECORD_EXTRAS, "status", "supersedes"), ("id",)
            ),
            "supersede": Subcommand(_supersede, ("id", *_RECORD), _RECORD_EXTRAS, ("status",)),
        },
    ),
    Tool(
        "coding_architecture",
        "architecture",
        "card",
        "Read the stored architecture card, or build and store a fresh one.",
        {"get": Subcommand(card.get), "refresh": Subcommand(_refresh, (), ("check",))},
    ),
    Tool(
        "coding_delta",
        "delta",
        "delta",
        "The commits and files since you last asked.",
        {"get": Subcommand(delta.delta, (), ("key", "peek"))},
    ),
    Tool(
        "coding_state",
        "state",
        "state",
        "Read and safely write STATE.md: its decision log and its Handoff. Start with resume.",
        {
            "list": Subcommand(state.list_entries, (), ("all",)),
            "add": Subcommand(state.add, _ENTRY, ("date",)),
            "supersede": Subcommand(state.supersede, ("id", *_ENTRY), ("date",)),
            "handoff": Subcommand(
                state.handoff,
                ("feature", "next_step"),
                ("task", "completed", "in_progress", "blockers"),
            ),
            "resume": Subcommand(resume.resume),
        },
    ),
)
