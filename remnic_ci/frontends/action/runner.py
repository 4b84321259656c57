"""What the Actions runner tells a step, and the files through which the step answers."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from remnic_ci.core.errors import RemnicError
from remnic_ci.core.http import field_of
from remnic_ci.core.text.escaping import printable


@dataclass(frozen=True)
class Runner:
    event_name: str
    event: object
    sha: str
    repository: str
    api_url: str
    server_url: str
    summary_file: str
    output_file: str
    token: str = field(repr=False)
    workspace: str

    @classmethod
    def from_environment(cls, environment: Mapping[str, str]) -> "Runner":
        def value(name: str, default: str = "") -> str:
            return environment.get(f"GITHUB_{name}") or default

        if not value("EVENT_NAME"):
            raise RemnicError(
                "GITHUB_EVENT_NAME is not set. Outside GitHub Actions, use `remnic-ci check`."
            )
        return cls(
            event_name=value("EVENT_NAME"),
            event=_read_event(value("EVENT_PATH")),
            sha=value("SHA"),
            repository=value("REPOSITORY"),
            api_url=value("API_URL", "https://api.github.com").rstrip("/"),
            server_url=value("SERVER_URL", "https://github.com").rstrip("/"),
            summary_file=value("STEP_SUMMARY"),
            output_file=value("OUTPUT"),
            token=value("TOKEN").strip(),
            workspace=value("WORKSPACE"),
        )

    def event_field(self, dotted: str) -> str:
        """A field of the event, such as `pull_request.head.sha`; empty if it is absent."""
        return field_of(self.event, dotted)

    def files_url(self, commit: str) -> str:
        return f"{self.server_url}/{self.repository}/blob/{commit}"

    def run_url(self, run_id: str) -> str:
        return f"{self.server_url}/{self.repository}/actions/runs/{run_id}"

    def write_summary(self, markdown: str) -> None:
        _append(self.summary_file, markdown)

    def write_outputs(self, outputs: Mapping[str, object]) -> None:
        lines = [f"{name}={_as_output(value)}\n" for name, value in outputs.items()]
        _append(self.output_file, "".join(lines))


def _read_event(file: str) -> object:
    if not file:
        return {}
    try:
        return json.loads(Path(file).read_bytes())
    except (OSError, ValueError):
        raise RemnicError("GITHUB_EVENT_PATH does not name a readable JSON file.") from None


def _as_output(value: object) -> str:
    if isinstance(value, bool):
        return json.dumps(value)
    return printable(str(value))


def _append(file: str, text: str) -> None:
    if file:
        with Path(file).open("ab") as stream:
            stream.write(text.encode())
