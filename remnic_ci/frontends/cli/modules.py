"""`remnic-ci modules`."""

from typing import Any

import click

from remnic_ci.commands import modules as operations
from remnic_ci.commands.answers.modules import modules_markdown, modules_text
from remnic_ci.frontends.cli.common import Choice, emit, takes
from remnic_ci.project.opening import Invocation


@click.command()
@takes(operations.modules)
@click.option("--format", "output", type=Choice(["text", "markdown", "json"]), default="text")
@click.pass_obj
def modules(invocation: Invocation, /, output: str, **arguments: Any) -> None:
    """Map the modules and the imports between them."""
    as_text = modules_text
    if output == "markdown":
        as_text = modules_markdown
    emit(operations.modules(invocation, **arguments), output, as_text)
