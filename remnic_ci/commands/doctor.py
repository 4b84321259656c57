"""`doctor`: what remnic-ci sees, and why. It works with every gate closed."""

import json
from collections import Counter
from typing import TypedDict

from remnic_ci.commands.common.command import Command, lines
from remnic_ci.core.text.phrases import plural
from remnic_ci.core.version import VERSION
from remnic_ci.project.config.model import Config
from remnic_ci.project.config.settings import (
    ENABLED,
    GATES,
    SETTINGS,
    STATE_FILE,
    STRUCTURAL_PROVIDER,
)
from remnic_ci.project.opening import Invocation, Project
from remnic_ci.repo.repository import Repository
from remnic_ci.repo.worktree import current_branch
from remnic_ci.review.governing.providers import ProviderFailed, provider_named
from remnic_ci.review.governing.unknown_references import Places
from remnic_ci.review.sides.side import Side

_SWITCH = {True: "on", False: "off"}


class RepositoryFacts(TypedDict):
    root: str
    kind: str
    shallow: bool
    branch: str | None
    head: str | None
    default_base: str | None


class EffectiveSetting(TypedDict):
    value: object
    origin: str


class FoundLog(TypedDict):
    source: str
    path: str
    decisions: int


class DeadReference(TypedDict):
    id: str
    path: str
    line: int
    reference: str


class ProviderHealth(TypedDict):
    name: str
    healthy: bool
    problem: str | None


class Diagnosis(TypedDict):
    version: str
    repository: RepositoryFacts
    config: dict[str, EffectiveSetting]
    gates: dict[str, bool]
    logs: list[FoundLog]
    dead_references: list[DeadReference]
    provider: ProviderHealth


def doctor(invocation: Invocation) -> Diagnosis:
    """Show the repository, the configuration, the logs, and references that lead to no file."""
    with invocation.repository() as repository:
        head = None
        if repository.bare:
            head = "HEAD"
        project = Project(invocation, repository, head)
        config = project.config
        side = Side(project.snapshot, config)
        return Diagnosis(
            version=VERSION,
            repository=_facts(repository),
            config=_effective(config),
            gates={"enabled": config[ENABLED]} | {gate: config.allows(gate) for gate in GATES},
            logs=_logs(side),
            dead_references=_dead_references(side),
            provider=_health(config[STRUCTURAL_PROVIDER]),
        )


def _facts(repository: Repository) -> RepositoryFacts:
    if repository.bare:
        kind = "bare"
    elif repository.git_dir:
        kind = "git"
    else:
        kind = "folder"
    return RepositoryFacts(
        root=str(repository.root),
        kind=kind,
        shallow=repository.shallow,
        branch=current_branch(repository),
        head=repository.find("HEAD"),
        default_base=repository.default_branch(),
    )


def _effective(config: Config) -> dict[str, EffectiveSetting]:
    values = {key: config[setting] for key, setting in SETTINGS.items() if not setting.is_table}
    # This adds the keys inside tables, which have no defaults.
    values |= config.values
    return {key: EffectiveSetting(value=values[key], origin=config.origin(key)) for key in values}


def _logs(side: Side) -> list[FoundLog]:
    logs = []
    counts = Counter(record.log or "." for record in side.records)
    for path, count in sorted(counts.items()):
        logs.append(FoundLog(source="adr", path=path, decisions=count))
    for state in side.states:
        logs.append(FoundLog(source="state", path=state.path, decisions=len(state.entries)))
    unnumbered = Counter(each.path for each in side.every_decision if each.source == "log")
    for path in sorted(side.text_log_kinds.keys() - {log["path"] for log in logs}):
        logs.append(FoundLog(source="log", path=path, decisions=unnumbered[path]))
    return logs


def _dead_references(side: Side) -> list[DeadReference]:
    """A check tells only of those that its change adds or breaks."""
    places = Places(side)
    return [
        DeadReference(id=decision.id, path=decision.path, line=ref.line, reference=ref.text)
        for decision in side.graph.decisions
        for ref in decision.refs
        if decision.active and places.lack(ref.text)
    ]


def _health(name: str) -> ProviderHealth:
    try:
        if provider := provider_named(name):
            provider.check_health()
    except ProviderFailed as failure:
        return ProviderHealth(name=name, healthy=False, problem=str(failure))
    return ProviderHealth(name=name, healthy=True, problem=None)


def doctor_text(found: Diagnosis) -> str:
    repository = [f"{key}: {value}" for key, value in found["repository"].items()]
    settings = []
    for key, setting in found["config"].items():
        settings.append(f"{key} = {json.dumps(setting['value'])}  ({setting['origin']})")
    gates = [f"{gate}: {_SWITCH[is_open]}" for gate, is_open in found["gates"].items()]
    logs = [f"{log['path']}: {plural(log['decisions'], 'decision')}" for log in found["logs"]]
    if found["gates"]["state"] and all(log["source"] != "state" for log in found["logs"]):
        logs.append(f"No STATE.md was read at {found['config'][STATE_FILE.key]['value']}")
    dead = [
        f"{each['path']}:{each['line']}: {each['id']} refers to {each['reference']}"
        for each in found["dead_references"]
    ]
    provider = f"{found['provider']['name']}: {found['provider']['problem'] or 'healthy'}"
    blocks = [
        f"remnic-ci {found['version']}",
        _section("Repository", repository),
        _section("Configuration", settings),
        _section("Gates", gates),
        _section("Logs", logs),
        _section("References that lead to no file", dead),
        _section("Structural provider", [provider]),
    ]
    return "\n\n".join(blocks)


def _section(heading: str, rows: list[str]) -> str:
    indented = [f"  {row}" for row in rows or ["none"]]
    return lines([heading, *indented])


DOCTOR = Command(doctor, doctor_text)
