"""The steps that one migration plainly takes. Its text is matched, and never run."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from remnic_ci.codebase.manifests.scripts import STRING
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.formats import parse_toml

# In code a name is a string or a symbol. One that is computed, such as "part_#{n}", is not plain.
_NAME_IN_CODE = r"""(?:["'`][\w.-]+["'`](?!\s*[+%.]\s)|:\w+\b(?!\s*=>))"""
_NAME_IN_DATA = r"""["']?[\w.-]+(?![\w.$-])"""
_NAME_IN_SQL = r"""
    (?! (?i: IF|ONLY|COLUMN|CONSTRAINT|PRIMARY|FOREIGN|UNIQUE|CHECK|INDEX|KEY|VALUE|FULLTEXT
           |GENERATED|PARTITION|TABLE ) \s )
    (?: ["`\[]{0,2} \w+ ["`\]]{0,2} \. ){0,2} (?: ["`\[]{1,2} [\w -]+ ["`\]] | \w+ )
    (?! [\w.${%\#] )
"""
_LONG_STRING = r""" "{3}.*?(?:"{3}|\Z) | '{3}.*?(?:'{3}|\Z) | `(?:[^`\\]|\\.)*`? """
# Each drops what is no step, and matches strings only so that no comment starts inside one.
_NOISE_IN_SQL = lazy_pattern(
    r"""(?xs) --[^\n]* | /\*.*?(?:\*/|\Z) | ^\#[^\n]* | '\\'(?!\w) | '(?:[^'\\]|\\.)*'?
    | \$\{[\w:]+\}\.                                          # a placeholder for the schema
    | \b[Aa][Ss]\s+(?P<quote>\$\w*\$).*?(?:(?P=quote)|\Z)    # a function's body does not run now
    | (?i: \bCREATE\s+(?:\S+\s+){0,2}PROC(?:EDURE)?\b[^;$]*\bBEGIN\b.*?(?:^DELIMITER|^GO\b|\Z) )
    | \b(?i:ALTER\s+(?:INDEX|TYPE|SEQUENCE|VIEW|SCHEMA|FUNCTION|TRIGGER|PUBLICATION))\b[^;]*
    | (?P<keep>"[^"\n]*")""",
    re.MULTILINE,
)
_NOISE_IN_CODE = lazy_pattern(
    rf"""(?xs) (?P<keep> {_LONG_STRING} | {STRING} )
    | (?<!\S)(?:\#(?!\{{)|//)[^\n]* | /\*.*?(?:\*/|\Z) | ^=begin.*?(?:^=end|\Z)""",
    re.MULTILINE,
)
_STRING = lazy_pattern(f"(?xs) {_LONG_STRING} | {STRING}")
_DATA = ("xml", "yaml", "yml", "json")
# Only what is handed to the database: "Drop table x" in a message or a docstring is no SQL.
_SQL_IN_CODE = lazy_pattern(
    rf"""(?xs) \b(?i: exec\w* | query | raw | (?:add|run)?sql | statement | unprepared ) (?:<\w+>)?
    [\s(:=]{{0,80}} (?: (?:sa\.)?text\(\s* | sql\s*[=:]\s* )? (?P<list> \[\s* )? [fr@$]{{0,2}}
    (?P<sql> (?: (?: {_LONG_STRING} | "(?:[^"\\]|\\.)*"? | '(?:[^'\\]|\\.)*'? ) (?(list),?) \s* )+
      | <<[<~-]?["']?(?P<end>[A-Z]+)\b.*?(?:\n\s*(?P=end)\b|\Z) )"""
)
_SQL_IN_DATA = lazy_pattern(
    rf"""(?xs) (?: <sql(?:\s[^<>]{{0,200}})?> | \bsql"?:[ ]+ )
    (?P<sql> (?<=>) (?:<!\[CDATA\[)? [^<]+ | {STRING} | [|>\w].*? (?= \n[ -]*\w+: | \Z ) )"""
)


class Step(NamedTuple):
    verb: str
    table: str
    # The column, or the table's new name.
    other: str = ""


class _Framework(NamedTuple):
    mark: re.Pattern[str]
    undo: re.Pattern[str]
    spellings: list[tuple[str, re.Pattern[str]]]


def steps_of(path: str, text: str) -> tuple[list[Step], bool]:
    """Also whether the text bears the mark of a framework."""
    [sql] = _frameworks("sql")
    if path.endswith(".sql"):
        return _in_order(_in_sql(sql.undo.sub("", text), 0)), True
    extension, code = path.rpartition(".")[2], text
    if extension not in _DATA:
        text = _NOISE_IN_CODE.sub(_unless_noise, text)
        # A name has no space. Any other string is a message, or SQL.
        code = _STRING.sub(lambda string: _blank(string) if " " in string[0] else string[0], text)
    known = [each for each in _frameworks(extension) if each.mark.search(code)]
    found: list[tuple[int, Step]] = []
    if known:
        code = known[0].undo.sub(_blank, code)
        found += _matches(known[0], code, 0)
    else:
        # In a framework that we do not know, all that follows such a word may be the way back.
        text = re.split(r"(?i)\b(?:down|rollback|revert|undo)(?!\(\))", text)[0]
    for call in (_SQL_IN_DATA if extension in _DATA else _SQL_IN_CODE).finditer(text):
        if code[call.start()] != "~":
            # Without the string's opening quotes and its escapes.
            found += _in_sql(re.sub(r"""^(["'`])\1*|\\n|\\""", " ", call["sql"]), call.start())
    return _in_order(found), bool(known)


def _in_sql(text: str, offset: int) -> Iterator[tuple[int, Step]]:
    return _matches(_frameworks("sql")[0], _NOISE_IN_SQL.sub(_unless_noise, text), offset)


def _blank(found: re.Match[str]) -> str:
    """What follows keeps its offset."""
    return "~" * len(found[0])


def _unless_noise(found: re.Match[str]) -> str:
    return found["keep"] or " "


def _matches(framework: _Framework, text: str, offset: int) -> Iterator[tuple[int, Step]]:
    for verb, spelling in framework.spellings:
        for found in spelling.finditer(text):
            names = found.groupdict()
            for table in (names.get("table") or "").split(","):
                step = Step(verb, _plain(table), _plain(names.get("other") or ""))
                yield offset + found.start(), step


def _plain(name: str) -> str:
    return re.sub(r"""["'`\[\]:]""", "", name).strip().removeprefix("public.").removeprefix("dbo.")


def _in_order(found: Iterable[tuple[int, Step]]) -> list[Step]:
    """By their offsets. One that names no table is about the table named last."""
    steps: list[Step] = []
    for _, step in sorted(found):
        if step.table or steps:
            steps.append(step._replace(table=step.table or steps[-1].table))
    return steps


@cache
def _frameworks(extension: str) -> list[_Framework]:
    found = []
    for entry in parse_toml(Path(__file__).with_name("migrations.toml").read_text()).values():
        if re.fullmatch(entry.pop("files"), extension):
            mark, undo = entry.pop("mark"), "|".join(_listed(entry.pop("undo")))
            spellings = [
                (verb, _compiled(each, extension))
                for verb in entry
                for each in _listed(entry[verb])
            ]
            found.append(_Framework(_compiled(mark), _compiled(undo), spellings))
    return found


def _listed(value: str | list[str]) -> list[str]:
    return [value] if isinstance(value, str) else value


def _compiled(spelling: str, extension: str = "") -> re.Pattern[str]:
    name = _NAME_IN_CODE
    if extension == "sql":
        name = f"(?x:{_NAME_IN_SQL})"
    elif extension in _DATA:
        name = _NAME_IN_DATA
    placeholders = {
        "{table}": f"(?P<table>{name})",
        "{tables}": rf"(?P<table>{name}(?:\s*,\s*{name})*)",
        "{new}": f"(?P<other>{name})",
        "{column}": f"(?P<other>{name})",
        "{arguments}": "[^;]{0,300}?",
    }
    # A space stands for any white space, but not inside [ ].
    spelling = re.sub(r"(?<!\\)\[[^\]]*\]| ", lambda f: r"\s*" if f[0] == " " else f[0], spelling)
    for placeholder, pattern in placeholders.items():
        spelling = spelling.replace(placeholder, pattern)
    return re.compile(spelling, re.MULTILINE | re.DOTALL)
