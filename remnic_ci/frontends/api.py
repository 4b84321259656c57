"""The functions behind `remnic_ci.__all__`."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from remnic_ci.commands import card
from remnic_ci.commands.check import CheckOptions
from remnic_ci.commands.check import check as run_check
from remnic_ci.core.errors import RemnicError, choices_for
from remnic_ci.project.opening import Invocation
from remnic_ci.report.model import FAIL_ON, Report
from remnic_ci.report.model import ReportedCard as Card

__all__ = ["Card", "RemnicError", "Report", "build_card", "check"]


def check(
    folder: str | PathLike[str] = ".",
    *,
    base: str | None = None,
    head: str | None = None,
    include_inherited: bool = False,
    fail_on: str = "error",
    staged: bool = False,
    settings: Sequence[str] = (),
) -> Report:
    """What `remnic-ci check --format json` prints. Writes nothing. `settings` are as `--set`."""
    if fail_on not in FAIL_ON:
        raise RemnicError(f"`fail_on` cannot be `{fail_on}`. {choices_for(fail_on, FAIL_ON)}")
    options = CheckOptions(
        base=base, head=head, include_inherited=include_inherited, fail_on=fail_on, staged=staged
    )
    return run_check(Invocation(Path(folder), overrides=settings), options, write=False)


def build_card(
    folder: str | PathLike[str] = ".", *, head: str | None = None, settings: Sequence[str] = ()
) -> Card:
    """What `remnic-ci card show --format json` prints."""
    return card.show(Invocation(Path(folder), overrides=settings), head)
