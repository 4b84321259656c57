"""Options and output that the commands share."""

import sys
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import click

from remnic_ci.core.errors import choices_for
from remnic_ci.text.escaping import for_terminal, printable, to_json

T = TypeVar("T")
Command = TypeVar("Command", bound=Callable[..., Any])


class Choice(click.Choice):  # type: ignore[type-arg]  # generic only in newer versions of click
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if value not in self.choices:
            self.fail(f"`{value}`. {choices_for(str(value), self.choices)}", param, ctx)
        return value


class Group(click.Group):
    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        names = self.list_commands(ctx)
        if args[0] not in names and not args[0].startswith("-"):
            ctx.fail(f"`{args[0]}` is not a command. {choices_for(args[0], names)}")
        return super().resolve_command(ctx, args)


def options(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """Several option decorators as one."""

    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


with_format = options(
    click.option("--format", "output", type=Choice(["text", "json"]), default="text"),
    click.pass_obj,
)
with_all = click.option("--all", "everything", is_flag=True, help="Include retired decisions.")
with_base = click.option("--base", required=True, metavar="REV", help="The base branch, or auto.")
with_verdict_options = options(
    click.option(
        "--include-inherited", is_flag=True, help="Also fail on findings that the base had."
    ),
    click.option(
        "--fail-on", type=Choice(["error", "warning", "never"]), default="error", show_default=True
    ),
    click.option(
        "--out",
        type=click.Path(path_type=Path, readable=False),
        metavar="DIR",
        help="Where the artifacts go. [default: remnic-report in the repository's root]",
    ),
)


def emit(data: T, output: str, as_text: Callable[[T], str]) -> None:
    text = to_json(data) if output == "json" else for_terminal(as_text(data))
    sys.stdout.write(text + ("\n" if text[-1:] not in ("", "\n") else ""))


def lines(rows: Iterable[str]) -> str:
    return "\n".join(map(printable, rows))


def decision_lines(decisions: Iterable[Mapping[str, Any]]) -> str:
    return lines(f"{d['id']}  {d['status']:<10}  {d['title']}" for d in decisions)


def written_line(written: Mapping[str, str]) -> str:
    return printable(f"{written['id']}  {written['status']}  {written['path']}")


def renumbered_lines(moves: Iterable[Mapping[str, str]]) -> str:
    moved = lines(f"{move['from']} is now {move['id']}  {move['path']}" for move in moves)
    return moved or "No number of this branch collides."
