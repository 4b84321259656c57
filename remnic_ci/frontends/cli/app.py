"""The top-level command."""

from importlib import import_module
from pathlib import Path

import click

from remnic_ci.core.errors import choices_for
from remnic_ci.core.version import VERSION
from remnic_ci.frontends.cli.table import COMMANDS, GROUPS


class _Group(click.Group):
    """The commands of the table that start with the same words."""

    prefix = ""

    def list_commands(self, ctx: click.Context) -> list[str]:
        rests = [
            name.removeprefix(self.prefix) for name in COMMANDS if name.startswith(self.prefix)
        ]
        if self.prefix:
            return sorted(rests)
        return list(dict.fromkeys(rest.split()[0] for rest in rests))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = self.prefix + cmd_name
        if name in GROUPS:
            group = _Group(cmd_name, help=GROUPS[name])
            group.prefix = f"{name} "
            return group
        if name not in COMMANDS:
            return None
        from remnic_ci.frontends.cli.building import click_command

        module, _, constant = COMMANDS[name].partition(":")
        return click_command(cmd_name, getattr(import_module(f"remnic_ci.{module}"), constant))

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        wanted, names = args[0], self.list_commands(ctx)
        if wanted not in names and not wanted.startswith("-"):
            ctx.fail(f"`{wanted}` is not a command. {choices_for(wanted, names)}")
        return super().resolve_command(ctx, args)


@click.group(cls=_Group, context_settings={"help_option_names": ["-h", "--help"]})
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
    # Imported here, so that `--version` does not pay for it.
    from remnic_ci.project.invocation import Invocation

    context.obj = Invocation(folder, config, overrides)
