"""The top-level command. Each subcommand's module is imported only when it runs."""

from importlib import import_module
from pathlib import Path

import click

from remnic_ci.core.version import VERSION
from remnic_ci.frontends.cli.common import Group

# Each is defined in the module of its name.
_COMMANDS = (
    "check",
    "github",
    "why",
    "search",
    "adr",
    "state",
    "card",
    "modules",
    "delta",
    "brief",
    "doctor",
    "explain",
    "init",
    "undo",
    "serve",
)


class _LazyGroup(Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(
            import_module(f"remnic_ci.frontends.cli.{cmd_name}"), cmd_name
        )
        return command


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "-C",
    "folder",
    type=click.Path(path_type=Path),
    default=".",
    metavar="DIR",
    help="Run in this folder.",
)
@click.option(
    "--config", type=click.Path(path_type=Path), metavar="FILE", help="Read this configuration."
)
@click.option("--set", "overrides", multiple=True, metavar="KEY=VALUE", help="Override one key.")
@click.version_option(VERSION, message="remnic-ci %(version)s")
@click.pass_context
def app(
    context: click.Context, folder: Path, config: Path | None, overrides: tuple[str, ...]
) -> None:
    """Guard a repository's architecture card, decision records and STATE.md."""
    # Imported here, so that `--version` does not pay for git and the configuration.
    from remnic_ci.project.opening import Invocation

    context.obj = Invocation(folder, config, overrides)
