"""What carries meaning though it is no word: a tick, letter case in code, where brackets stand."""

import re
from collections import defaultdict
from collections.abc import Callable

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.phrases import one_line

_CODE = lazy_pattern(
    r"""
    (?P<fence> `{3,9} | (?<!~)~{3,4}(?!~) ) (?P<language> [^\n`]{0,80} ) \n
        (?P<block> (?s:.*?) ) (?: (?P=fence) | \Z )
    | (?<![`\\]) (?P<ticks>`{1,3}) (?!`) (?:[^\n]|\n(?![ \t]*\n)){1,1000}? (?<!`) (?P=ticks) (?!`)
    | <code> [^<>]{1,200} </code>
    | (?<=\n\n) (?: (?:[ ]{4}|\t) (?![ ]*[-*+\d]) .* \n? )+      # indented, and no list item
    """,
    re.VERBOSE,
)
# Prettier changes the case of their colours, units and tags.
_CASELESS_LANGUAGES = ("css", "scss", "less", "html", "vue")
_NAME = lazy_pattern(r"[^\W\d]\w*")
_TASK = lazy_pattern(r"(?:[-*+]|\d[.)]) +(?P<box>\[[ xX]\])(?=\s+(?P<task>[^\n]{1,200}))")
_WORD = lazy_pattern(r"[^\W_]+")
_TASK_WORDS = 3
_PARENTHESES = lazy_pattern(r"\(([^()]{1,300})\)")
_LINK = lazy_pattern(r"\[([^\[\]]{0,999})\](?:\([^()]{0,999}\)|\[[^\[\]]{1,99}\])")
_INTERVAL = lazy_pattern(r"[\[(]-?[\w.]{1,20}, ?[\w.]{1,20}[\])]")
_LAYOUT = lazy_pattern(r"(?m)^[ \t>]*(?:[-*+] )?|[`\\]")


def _group_with(operator: str) -> str:
    return rf"[(\[{{](?=[^()\[\]{{}}]{{0,200}}?(?:{operator}))[^()\[\]{{}}]{{1,200}}[)\]}}]"


# No formatter drops these: "(a or b) and c" is not "a or b and c", nor "(a + b) * c" "a + b * c".
_CHOICE, _SUM = _group_with(r"\bor\b|\|\|"), _group_with(r"\w ?\+ ?\w| - ")
_BOTH, _PRODUCT = _group_with(r"\band\b"), _group_with(" [*/] ")
_GROUPING = lazy_pattern(
    rf"(?:\band|\bnot|&&)[ *_]{{0,9}}{_CHOICE}|{_CHOICE}[ *_]{{0,9}}(?:and\b|&&)|\bnot {_BOTH}"
    rf"|\w(?: [-*/×] |[*/×]){_SUM}|{_SUM}(?: [*/×] |[*/×])[\w(]|\w / {_PRODUCT}|\w\[\]"
)


def in_prose(text: str, rewrite: Callable[[str], str]) -> str:
    """The text, with all that is not code rewritten."""
    pieces = []
    done = 0
    for code in _CODE.finditer(text):
        pieces += [rewrite(text[done : code.start()]), code[0]]
        done = code.end()
    return "".join([*pieces, rewrite(text[done:])])


def prose_of(text: str) -> str:
    return _CODE.sub(" … ", text)


def changed_marks(old: str, new: str) -> tuple[list[str], list[str]]:
    """For two texts with the same words: the marks that differ, as they were and as they are."""
    before, after = _marks(old), _marks(new)
    was, now = [], []
    for place in before:
        # Where their number differs, markup came or went, such as backticks around a word.
        if len(before[place]) == len(after[place]):
            for one, other in zip(before[place], after[place], strict=True):
                if one != other:
                    was.append(one)
                    now.append(other)
    groups = _groupings(old), _groupings(new)
    if not was and len(groups[0]) != len(groups[1]):
        return groups
    return was, now


def _groupings(text: str) -> list[str]:
    return _GROUPING.findall(one_line(_LAYOUT.sub("", _LINK.sub(r"\1", text))))


def _marks(text: str) -> dict[str, list[str]]:
    """Each mark as written, under what stays the same when it changes."""
    marks = defaultdict(list)
    for code in _CODE.finditer(text):
        if (code["language"] or "").strip().lower() not in _CASELESS_LANGUAGES:
            for name in _NAME.findall(code["block"] or code[0]):
                marks[name.casefold()].append(name)
    # Backticks come and go freely, so the words of code spans stay.
    prose = _LINK.sub(r"\1", _CODE.sub(lambda code: "" if code["fence"] else code[0], text))
    for found in _TASK.finditer(prose):
        task = " ".join(_WORD.findall(found["task"].casefold())[:_TASK_WORDS])
        marks[f"[] {task}"].append(f"{found['box'].lower()} {task}")
    for inside in _PARENTHESES.findall(prose):
        marks["()"].append(f"({' '.join(_WORD.findall(inside.casefold()))})")
    marks["[)"] = [interval.replace(" ", "") for interval in _INTERVAL.findall(prose)]
    return marks
