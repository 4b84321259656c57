"""What the Actions runner tells a step, and the files through which the step answers."""

import base64
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from remnic_ci.core.errors import RemnicError
from remnic_ci.core.http import field_of
from remnic_ci.text.escaping import printable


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
    inherited_git_settings: int = 0

    @classmethod
    def from_environment(cls, environment: Mapping[str, str]) -> "Runner":
        def value(name: str, default: str = "") -> str:
            return environment.get(f"GITHUB_{name}") or default

        if not value("EVENT_NAME"):
            raise RemnicError(
                "GITHUB_EVENT_NAME is not set. Outside GitHub Actions, use `remnic-ci check`."
            )
        inherited_git_settings = 0
        if environment.get("GIT_CONFIG_COUNT", "").isdecimal():
            inherited_git_settings = int(environment["GIT_CONFIG_COUNT"])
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
            inherited_git_settings=inherited_git_settings,
        )

    def event_field(self, dotted: str) -> str:
        """A field of the event, such as `pull_request.head.sha`; empty if it is absent."""
        return field_of(self.event, dotted)

    def git_environment(self) -> dict[str, str]:
        """Our token for git, through the environment so that it reaches no argument or file.

        The empty value first clears a persisted header: GitHub refuses a request with two.
        """
        if not self.token:
            return {}
        credentials = base64.b64encode(f"x-access-token:{self.token}".encode()).decode()
        first = self.inherited_git_settings
        environment = {"GIT_CONFIG_COUNT": str(first + 2)}
        for number, header in enumerate(("", f"AUTHORIZATION: basic {credentials}"), first):
            environment[f"GIT_CONFIG_KEY_{number}"] = f"http.{self.server_url}/.extraheader"
            environment[f"GIT_CONFIG_VALUE_{number}"] = header
        return environment

    def files_url(self, commit: str) -> str:
        return f"{self.server_url}/{self.repository}/blob/{commit}"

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
