"""A `Command` as a command of click: its flags, its output and its exit code."""

import sys
from functools import partial
from pathlib import Path
from typing import Any

import click

from remnic_ci.commands.common.command import Command
from remnic_ci.core.errors import choices_for
from remnic_ci.core.parameters import Parameter, call, parameters_of
from remnic_ci.core.text.escaping import for_terminal, to_json


class Choice(click.Choice):  # type: ignore[type-arg]  # generic only in newer versions of click
    """Answers a mistyped value with the nearest one."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if value not in self.choices:
            self.fail(f"`{value}`. {choices_for(str(value), self.choices)}", param, ctx)
        return value


def click_command(name: str, command: Command) -> click.Command:
    parameters = parameters_of(command.work)
    if command.text:
        parameters += parameters_of(command.text)
    options = [(_argument if each.about.positional else _option)(each) for each in parameters]
    if command.text:
        formats = list(dict.fromkeys(["text", *command.formats, "json"]))
        options.append(click.Option(["--format", "output"], type=Choice(formats), default="text"))
    # A word may start with a dash: people search for flags.
    settings = {"ignore_unknown_options": any(each.about.joins_words for each in parameters)}
    run = click.pass_obj(partial(_run, command))
    return click.Command(name, settings, run, options, help=command.work.__doc__)


def _run(command: Command, invocation: object, /, output: str = "", **arguments: object) -> int:
    if output != "text":
        arguments.pop("max_bytes", None)
    result = call(command.work, invocation, arguments)
    if result is None:
        return 0
    if output in command.formats:
        sys.stdout.write(command.formats[output](result))
    elif output == "json":
        sys.stdout.write(to_json(result))
    elif command.text and (text := for_terminal(call(command.text, result, arguments))):
        sys.stdout.write(text.removesuffix("\n") + "\n")
    return int(not command.succeeded(result))


def _argument(parameter: Parameter) -> click.Parameter:
    settings: dict[str, Any] = {"required": parameter.required, "metavar": parameter.about.metavar}
    if parameter.kind is list:
        settings["nargs"] = -1
    if parameter.about.joins_words:
        settings.update(nargs=-1, callback=lambda _context, _argument, words: " ".join(words))
    return click.Argument([parameter.keyword], type=_click_type(parameter), **settings)


def _option(parameter: Parameter) -> click.Parameter:
    about = parameter.about
    flag = about.flag or "--" + parameter.name.replace("_", "-")
    if parameter.kind is bool:
        return click.Option([flag, parameter.keyword], is_flag=True, help=about.description)
    settings: dict[str, Any] = {"help": about.description, "metavar": about.metavar}
    if parameter.kind is list:
        settings.update(multiple=True, help=f"{about.description} Repeat it for each.")
    if parameter.required:
        settings["required"] = True
    else:
        settings.update(default=parameter.default, show_default=bool(parameter.default))
    return click.Option([flag, parameter.keyword], type=_click_type(parameter), **settings)


def _click_type(parameter: Parameter) -> Any:
    if parameter.about.choices:
        return Choice(parameter.about.choices)
    if parameter.about.minimum is not None:
        return click.IntRange(parameter.about.minimum, parameter.about.maximum)
    if parameter.kind is Path:
        return click.Path(path_type=Path, readable=False)
    return int if parameter.kind is int else str
