"""Options and output that the commands share."""

import sys
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, TypeVar

import click

from remnic_ci.core.errors import choices_for
from remnic_ci.core.parameters import Parameter, parameters_of
from remnic_ci.core.text.escaping import for_terminal, to_json

T = TypeVar("T")
Command = TypeVar("Command", bound=Callable[..., Any])


class Choice(click.Choice):  # type: ignore[type-arg]  # generic only in newer versions of click
    """Answers a mistyped value with the nearest one."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if value not in self.choices:
            self.fail(f"`{value}`. {choices_for(str(value), self.choices)}", param, ctx)
        return value


class Group(click.Group):
    """Answers a mistyped command with the nearest one."""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        wanted, names = args[0], self.list_commands(ctx)
        if wanted not in names and not wanted.startswith("-"):
            ctx.fail(f"`{wanted}` is not a command. {choices_for(wanted, names)}")
        return super().resolve_command(ctx, args)


def takes(
    operation: Callable[..., object], without: Collection[str] = ()
) -> Callable[[Command], Command]:
    """Give a command the parameters that its operation declares: see `core/parameters.py`."""
    decorators = []
    for parameter in parameters_of(operation):
        if parameter.keyword in without:
            continue
        if parameter.about.positional:
            decorators.append(_argument(parameter))
        else:
            decorators.append(_option(parameter))
    return options(*decorators)


def _argument(parameter: Parameter) -> Callable[[Any], Any]:
    settings: dict[str, Any] = {"required": parameter.required, "metavar": parameter.about.metavar}
    if parameter.kind is list:
        settings["nargs"] = -1
    if parameter.about.joins_words:
        settings.update(nargs=-1, callback=lambda _context, _argument, words: " ".join(words))
    return click.argument(parameter.keyword, type=_click_type(parameter), **settings)


def _option(parameter: Parameter) -> Callable[[Any], Any]:
    about = parameter.about
    flag = about.flag or "--" + parameter.name.replace("_", "-")
    if parameter.kind is bool:
        return click.option(flag, parameter.keyword, is_flag=True, help=about.description)
    settings: dict[str, Any] = {"help": about.description, "metavar": about.metavar}
    if parameter.kind is list:
        settings.update(multiple=True, help=f"{about.description} Repeat it for each.")
    if parameter.required:
        settings["required"] = True
    else:
        settings.update(default=parameter.default, show_default=bool(parameter.default))
    return click.option(flag, parameter.keyword, type=_click_type(parameter), **settings)


def _click_type(parameter: Parameter) -> Any:
    if parameter.about.choices:
        return Choice(parameter.about.choices)
    if parameter.about.minimum is not None:
        return click.IntRange(min=parameter.about.minimum)
    if parameter.kind is int:
        return click.INT
    if parameter.kind is Path:
        return click.Path(path_type=Path, readable=False)
    return click.STRING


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
with_base = click.option("--base", required=True, metavar="REV", help="The base branch, or auto.")


def emit(result: T, output: str, as_text: Callable[[T], str]) -> None:
    if output == "json":
        sys.stdout.write(to_json(result))
        return
    text = for_terminal(as_text(result))
    if text and not text.endswith("\n"):
        text += "\n"
    sys.stdout.write(text)
