"""setup.py, read with `ast` and never run, and setup.cfg.

See https://setuptools.pypa.io/en/latest/references/keywords.html
"""

import ast
import configparser
import re
import warnings
from collections.abc import Iterator

from remnic_ci.codebase.ecosystems.python.setup_values import (
    OTHER_KEYS,
    Computed,
    Text,
    Value,
    items_of,
    setup_arguments,
)
from remnic_ci.codebase.model import Scope
from remnic_ci.core.errors import BeyondLimits, Unreadable
from remnic_ci.core.paths import name_of
from remnic_ci.core.text.formats import TOO_DEEP

_SCRIPT_GROUPS = ("console_scripts", "gui_scripts")
_REQUIREMENT_ARGUMENTS: dict[str, Scope] = {
    "install_requires": "runtime",
    "extras_require": "dev",
    "tests_require": "dev",
    "setup_requires": "dev",
}
# configparser takes quadratic time over a run of spaces.
_LONG_SPACE = re.compile(r"[^\S\n]{80,}")


class SetupFile:
    def __init__(self, arguments: dict[str, Value]) -> None:
        self._arguments = arguments
        self.name = _text(arguments.get("name"))
        self.description = _text(arguments.get("description"))
        self.python_requires = _text(arguments.get("python_requires"))
        self.scripts = _scripts(arguments)
        self.states_requirements = "install_requires" in arguments
        # pbr takes a package's requirements from its requirements.txt.
        self.uses_pbr = "pbr" in arguments

    def requirements(self) -> Iterator[tuple[Text, Scope]]:
        """Each is a whole requirement, `click>=8`, or names files: `file: a.txt, b.txt`."""
        for key, scope in _REQUIREMENT_ARGUMENTS.items():
            yield from ((line, scope) for line in _lines(self._arguments.get(key)))

    def computed(self) -> Iterator[tuple[Computed, Scope]]:
        """Requirements that a setup.py works out, most often by reading a file."""
        for key, scope in _REQUIREMENT_ARGUMENTS.items():
            items = items_of(self._arguments.get(key))
            yield from ((item, scope) for item in items if isinstance(item, Computed))


def parse_setup_py(text: str) -> SetupFile | None:
    """None if it never calls setup()."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            module = ast.parse(text)
    except (SyntaxError, ValueError) as error:
        # The wording of a syntax error differs between Python versions; reports must not.
        raise Unreadable("it is not valid Python 3", getattr(error, "lineno", 1) or 1) from None
    except MemoryError:
        raise BeyondLimits(TOO_DEEP) from None
    arguments = setup_arguments(module)
    if arguments is None:
        return None
    if OTHER_KEYS in arguments:
        arguments.setdefault("install_requires", Computed(frozenset()))
    return SetupFile(arguments)


def parse_setup_cfg(text: str) -> SetupFile:
    sections = _ini(text)
    arguments: dict[str, Value] = {**sections.get("metadata", {}), **sections.get("options", {})}
    arguments["extras_require"] = dict(sections.get("options.extras_require", {}))
    # pbr has its own names for some things.
    groups = sections.get("options.entry_points") or sections.get("entry_points", {})
    arguments["entry_points"] = dict(groups)
    arguments.setdefault("description", arguments.get("summary", []))
    required = arguments.get("install_requires")
    if isinstance(required, Text) and "\n" not in required.text:
        # On one line, setuptools takes a semicolon to separate requirements.
        arguments["install_requires"] = [Text(t, required.line) for t in required.text.split(";")]
    return SetupFile(arguments)


def _scripts(arguments: dict[str, Value]) -> dict[str, str]:
    scripts = {name_of(file.text): file.text for file in _lines(arguments.get("scripts"))}
    groups = arguments.get("entry_points")
    if not isinstance(groups, dict):
        # setup() also takes them as the text of an INI file.
        groups = _entry_point_groups(list(_lines(groups)))
    for group in _SCRIPT_GROUPS:
        for entry in _lines(groups.get(group)):
            command, _, target = entry.text.partition("=")
            scripts[command.strip()] = target.strip()
    return scripts


def _entry_point_groups(lines: list[Text]) -> dict[str, Value]:
    groups: dict[str, Value] = {}
    entries: list[Text | Computed] = []
    for line in lines:
        if line.text.startswith("["):
            entries = []
            groups[line.text.strip("[] ")] = entries
        else:
            entries.append(line)
    return groups


def _text(value: "Value | None") -> str:
    if not isinstance(value, Text) or value.text.startswith(("file:", "attr:")):
        return ""
    return value.text.strip()


def _lines(value: "Value | None") -> Iterator[Text]:
    """The lines of all the literal strings in a value, without blanks and comments."""
    for item in items_of(value):
        if isinstance(item, Computed):
            continue
        for offset, line in enumerate(map(str.strip, item.text.split("\n"))):
            if line and not line.startswith("#"):
                yield Text(line, item.line + offset)


def _ini(text: str) -> dict[str, dict[str, Text]]:
    # Comments are blanked first: configparser would drop their lines from inside a value.
    parser = configparser.ConfigParser(interpolation=None, strict=False)
    parser.optionxform = str  # type: ignore[assignment, method-assign]  # the documented way
    blanked = re.sub(r"(?m)^[ \t]*[#;].*", "", _LONG_SPACE.sub(" " * 80, text))
    try:
        parser.read_string(blanked)
    except configparser.MissingSectionHeaderError as error:
        raise Unreadable("it is not a valid INI file", error.lineno) from None
    except configparser.ParsingError as error:
        line, _content = error.errors[0]
        raise Unreadable("it is not a valid INI file", line) from None
    except (configparser.Error, AttributeError):
        raise Unreadable("it is not a valid INI file") from None

    lines = _option_lines(blanked)
    sections: dict[str, dict[str, Text]] = {}
    for section in parser.sections():
        sections[section] = {}
        for option, value in parser[section].items():
            line = lines.get((section, option), 1)
            sections[section][option.replace("-", "_")] = Text(value, line)
    return sections


def _option_lines(text: str) -> dict[tuple[str, str], int]:
    """(section, option) -> its line, which configparser does not keep."""
    found: dict[tuple[str, str], int] = {}
    section = ""
    for number, line in enumerate(text.split("\n"), 1):
        if line.startswith("["):
            section = line.strip("[] ")
        else:
            found.setdefault((section, re.split("[=:]", line)[0].strip()), number)
    return found
