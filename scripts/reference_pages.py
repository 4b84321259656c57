"""The manual's reference pages, each from the part of the code that knows its facts."""

import json
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from pathlib import Path

import click
import yaml

from remnic_ci.core.parameters import Parameter, parameters_of
from remnic_ci.decisions.constraints import read_rule
from remnic_ci.decisions.forms.form import ENDINGS
from remnic_ci.decisions.forms.grammar import FORMS
from remnic_ci.frontends.cli.app import app
from remnic_ci.frontends.cli.building import click_command
from remnic_ci.frontends.cli.table import COMMANDS
from remnic_ci.frontends.serve import agent_tools, remnic_tools
from remnic_ci.project.config.settings import SETTINGS


def commands() -> str:
    options = [each for each in app.params if isinstance(each, click.Option)]
    blocks = [
        "`remnic-ci [OPTIONS] COMMAND`, also as `python -m remnic_ci`.",
        _table(("Option", "Meaning"), [(_flag(each), each.help or "") for each in options]),
    ]
    for name, place in COMMANDS.items():
        blocks += _command(name, place)
    return _page("Commands", "[The command line](../guides/command-line.md)", blocks)


def _command(name: str, place: str) -> Iterator[str]:
    module, _, constant = place.partition(":")
    command = getattr(import_module(f"remnic_ci.{module}"), constant)
    built = click_command(name, command)
    declared = parameters_of(command.work)
    if command.text:
        declared += parameters_of(command.text)
    by_keyword = {parameter.keyword: parameter for parameter in declared}
    yield f"## {name}"
    yield " ".join((built.help or "").split())
    rows = [(_flag(each), _meaning(by_keyword.get(each.name or ""))) for each in built.params]
    if rows:
        yield _table(("Argument", "Meaning"), rows)


def _flag(parameter: click.Parameter) -> str:
    """As `--help` shows it, without the brackets around choices."""
    value = parameter.make_metavar(click.Context(app)).strip("[]{}")
    if not isinstance(parameter, click.Option):
        return f"`{value.replace(']...', '...')}`"
    if parameter.is_flag:
        return f"`{parameter.opts[0]}`"
    return f"`{parameter.opts[0]} {value.removesuffix(' RANGE')}`"


def _meaning(parameter: Parameter | None) -> str:
    """Only `--format` is declared by no command."""
    if parameter is None:
        return "How to print the result. Default: `text`."
    sentences = [parameter.about.description]
    if parameter.kind is list and not parameter.about.positional:
        sentences.append("Repeat it for each.")
    if parameter.required:
        sentences.append("Required.")
    elif parameter.default:
        sentences.append(f"Default: `{parameter.default}`.")
    return " ".join(sentences)


def settings() -> str:
    rows = []
    for key, setting in SETTINGS.items():
        meaning = setting.meaning
        if setting.choices:
            meaning += f": {_codes(setting.choices)}"
        rows.append((f"`{key}`", f"`{json.dumps(setting.default)}`", meaning))
    table = _table(("Key", "Default", "Meaning"), rows)
    return _page("Configuration keys", "[Configuration](../guides/configuration.md)", [table])


def action(action_file: Path) -> str:
    declared = yaml.safe_load(action_file.read_text("utf-8"))
    inputs = [
        (f"`{name}`", _codes(filter(None, [each["default"]])), each["description"])
        for name, each in declared["inputs"].items()
    ]
    outputs = [(f"`{name}`", each["description"]) for name, each in declared["outputs"].items()]
    tables = [_table(("Input", "Default", "Meaning"), inputs), _table(("Output", "Holds"), outputs)]
    return _page("The Action's inputs and outputs", "[The Action](../guides/action.md)", tables)


def tools() -> str:
    for_agents = [
        (
            f"`{tool.name}`",
            _codes(parameter.name for parameter in tool.parameters()),
            "yes" if tool.read_only else "",
            tool.description,
        )
        for tool in agent_tools.TOOLS
    ]
    for_remnic = [
        (f"`{tool.name}`", f"`{tool.route}`", _codes(tool.subcommands))
        for tool in remnic_tools.TOOLS
    ]
    blocks = [
        "## The toolset for agents",
        _table(("Tool", "Arguments", "Only reads", "Description"), for_agents),
        "## The toolset for Remnic's clients",
        _table(("Tool", "POST", "Subcommands"), for_remnic),
    ]
    return _page("MCP tools", "[MCP and HTTP](../guides/servers.md)", blocks)


def rule_forms() -> str:
    forms = [
        (f"`{form.SHAPE}`", f"`{form.EXAMPLE}`", read_rule(form.EXAMPLE).meaning())
        for form in FORMS
    ]
    endings = [
        (f"`{ending}`", meaning, _codes(form.SHAPE for form in FORMS if ending in form.TAKES))
        for ending, meaning in ENDINGS.items()
    ]
    blocks = [
        _table(("Form", "Example", "The example means"), forms),
        "## Endings",
        _table(("Ending", "Means", "Goes with"), endings),
    ]
    return _page("The forms of a rule", "[Enforcing decisions](../guides/enforcing.md)", blocks)


def _page(title: str, guide: str, blocks: Iterable[str]) -> str:
    opening = f"{guide} is the guide. `nox -s docs` generates this page from the code."
    return "\n\n".join([f"# {title}", opening, *blocks]) + "\n"


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = []
    for cells in (heads, ["---"] * len(heads), *rows):
        lines.append("| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |")
    return "\n".join(lines)


def _codes(words: Iterable[str]) -> str:
    return ", ".join(f"`{word}`" for word in words)
