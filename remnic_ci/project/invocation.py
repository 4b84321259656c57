"""The global options. It loads nothing heavy, so a command that opens no repository is quick."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from remnic_ci.core.text.escaping import printable

if TYPE_CHECKING:
    from remnic_ci.repo.repository import Repository


def _to_stderr(message: str) -> None:
    print(f"remnic-ci: {printable(message)}", file=sys.stderr)


@dataclass(frozen=True)
class Invocation:
    """What every command is given: the global options, and where its remarks go."""

    folder: Path = Path()
    config_file: Path | None = None
    overrides: Sequence[str] = ()
    remark: Callable[[str], None] = _to_stderr
    git_environment: Mapping[str, str] = field(default_factory=dict, repr=False)

    def repository(self) -> "Repository":
        from remnic_ci.repo.repository import Repository

        return Repository(self.folder, self.git_environment)
