"""What the Actions runner tells a step, and the files through which the step answers."""

import base64
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from remnic_ci.core.errors import RemnicError
from remnic_ci.text.escaping import printable


@dataclass(frozen=True)
class Runner:
    event_name: str
    event: Any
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
        try:
            event = (
                json.loads(Path(value("EVENT_PATH")).read_bytes()) if value("EVENT_PATH") else {}
            )
        except (OSError, ValueError):
            raise RemnicError("GITHUB_EVENT_PATH does not name a readable JSON file.") from None
        settings = environment.get("GIT_CONFIG_COUNT", "")
        return cls(
            value("EVENT_NAME"),
            event,
            value("SHA"),
            value("REPOSITORY"),
            value("API_URL", "https://api.github.com").rstrip("/"),
            value("SERVER_URL", "https://github.com").rstrip("/"),
            value("STEP_SUMMARY"),
            value("OUTPUT"),
            value("TOKEN").strip(),
            int(settings) if settings.isdecimal() else 0,
        )

    def said(self, dotted: str) -> str:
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
        texts = {
            name: json.dumps(v) if isinstance(v, bool) else str(v) for name, v in outputs.items()
        }
        _append(
            self.output_file, "".join(f"{name}={printable(text)}\n" for name, text in texts.items())
        )


def field_of(data: Any, dotted: str) -> str:
    for key in dotted.split("."):
        data = data.get(key) if isinstance(data, dict) else None
    return str(data) if isinstance(data, str | int) else ""


def _append(file: str, text: str) -> None:
    if file:
        with Path(file).open("ab") as stream:
            stream.write(text.encode())
