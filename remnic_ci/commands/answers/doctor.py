"""What `doctor` says."""

import json

from remnic_ci.commands.answers.layout import lines
from remnic_ci.commands.doctor import Diagnosis
from remnic_ci.core.text.phrases import plural

_SWITCH = {True: "on", False: "off"}


def doctor_text(found: Diagnosis) -> str:
    repository = [f"{key}: {value}" for key, value in found["repository"].items()]
    settings = []
    for key, setting in found["config"].items():
        settings.append(f"{key} = {json.dumps(setting['value'])}  ({setting['origin']})")
    gates = [f"{gate}: {_SWITCH[is_open]}" for gate, is_open in found["gates"].items()]
    logs = [f"{log['path']}: {plural(log['decisions'], 'decision')}" for log in found["logs"]]
    provider = f"{found['provider']['name']}: {found['provider']['problem'] or 'healthy'}"
    blocks = [
        f"remnic-ci {found['version']}",
        _section("Repository", repository),
        _section("Configuration", settings),
        _section("Gates", gates),
        _section("Logs", logs),
        _section("Structural provider", [provider]),
    ]
    return "\n\n".join(blocks)


def _section(heading: str, rows: list[str]) -> str:
    indented = [f"  {row}" for row in rows or ["none"]]
    return lines([heading, *indented])
