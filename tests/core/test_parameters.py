"""One declaration reaches the command line and the servers."""

from collections.abc import Sequence
from typing import Annotated

import click
import pytest
from click.testing import CliRunner

from remnic_ci.commands.common.command import Command
from remnic_ci.core.errors import RemnicError
from remnic_ci.core.parameters import About, parameters_of
from remnic_ci.frontends.cli.building import click_command
from remnic_ci.frontends.serve.arguments import arguments_for


def greet(
    invocation,
    name: Annotated[str, About("Whom to greet.", positional=True)],
    times: Annotated[int | None, About("How often.")] = None,
    in_capitals: Annotated[bool, About("Shout.", name="loud")] = False,
    titles: Annotated[Sequence[str], About("Honours.", flag="--title")] = (),
    internal: str = "",
):
    click.echo((name, times, in_capitals, titles))


def run(*words):
    return CliRunner().invoke(click_command("greet", Command(greet)), words).output


def test_a_parameter_without_a_description_is_not_offered():
    assert [p.name for p in parameters_of(greet)] == ["name", "times", "loud", "titles"]


def test_the_command_line_takes_each_kind():
    words = ("Ada", "--times", "2", "--loud", "--title", "Dr", "--title", "Sir")
    assert run(*words) == "('Ada', 2, True, ('Dr', 'Sir'))\n"


def test_the_help_shows_the_description():
    assert "How often." in run("--help")


def test_a_server_takes_each_kind():
    request = {"name": "Ada", "times": 2, "loud": True, "titles": ["Dr"]}
    arguments = {"name": "Ada", "times": 2, "in_capitals": True, "titles": ["Dr"]}
    assert arguments_for(parameters_of(greet), request) == arguments


def test_a_parameter_without_a_default_is_required_everywhere():
    assert "Missing argument 'NAME'" in run()
    with pytest.raises(RemnicError, match="needs: name"):
        arguments_for(parameters_of(greet), {})
