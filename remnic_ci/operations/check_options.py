"""The options that `check` and `github` share."""

from pathlib import Path
from typing import NamedTuple


class CheckOptions(NamedTuple):
    base: str | None = None
    head: str | None = None
    include_inherited: bool = False
    fail_on: str = "error"
    out: Path | None = None
