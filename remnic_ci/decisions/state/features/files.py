"""Reading a feature's files: their tasks, and markers such as `**Approved**: 2026-01-05`.

They are tlc-spec-driven's: https://github.com/tech-leads-club/agent-skills.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

_TASK_ID = re.compile(r"\b(?:T|TASK-)\d+(?:\.\d+)?[a-z]?\b")
# As in T1-T4, T1..T4 and T1 to T4.
_TASK_RANGE = re.compile(
    r"\b(?P<prefix>T|TASK-)(?P<first>\d{1,4}) ?(?:[-–—]|\.\.|to|a) ?(?:T|TASK-)?(?P<last>\d{1,4})\b"
)
_HEADING = re.compile(r"#{1,6} (?P<text>.*)")
_OPEN_TASK = re.compile(r"[ \t]*[-*+] \[ \][ \t]*(?P<text>.*)")
_HIDDEN = re.compile(r"(?ms)<!--.*?(?:-->|\Z)|^```.*?(?:^```|\Z)")
_UNFILLED = re.compile(
    r"""
      [<{] | \[[^\]]*\]$                                # a template's {date} or [name]
    | (?:pending|tbd|no|not|none|nothing|n/a)\b
    """,
    re.IGNORECASE | re.VERBOSE,
)
# After an empty value comes the next line, as in "**Walked:** yes".
_NEXT_LABEL = re.compile(r"\n[-*+ ]{0,2}\*\*[^*]{1,40}(?::\*\*|\*\*:)")


class OpenTask(NamedTuple):
    id: str
    text: str


def visible(text: str) -> str:
    """Without comments and code blocks, where a template shows examples."""
    return _HIDDEN.sub("", text)


def open_tasks(tasks: str) -> list[OpenTask]:
    """Unticked items. One with no id of its own belongs to the task in the heading above it."""
    found = []
    heading_id = ""
    for line in visible(tasks).split("\n"):
        if heading := _HEADING.match(line):
            heading_id = next(iter(_TASK_ID.findall(heading["text"])), "")
        elif item := _OPEN_TASK.match(line):
            task_id = heading_id
            if own_id := _TASK_ID.match(item["text"].lstrip("*_`[")):
                task_id = own_id[0]
            found.append(OpenTask(task_id, item["text"].strip()))
    return found


def task_ids(text: str) -> set[str]:
    return set(_TASK_ID.findall(text))


def settled_mid_build(text: str) -> list[str]:
    """What was agreed after the plan was approved, and may be written nowhere else."""
    return list(marker_values(visible(text), "Settled mid-build"))


def named_tasks(text: str) -> set[str]:
    """Also those inside a range."""
    named = task_ids(text)
    for span in _TASK_RANGE.finditer(text):
        width = len(span["first"])
        for number in range(int(span["first"]), int(span["last"]) + 1):
            named.add(f"{span['prefix']}{number:0{width}}")
    return named


def is_marked(text: str, label: str) -> bool:
    return any(marker_values(text, label))


def marker_values(text: str, label: str) -> Iterator[str]:
    """What follows a bold label. A denial, or a template's unfilled value, does not count."""
    labelled = rf"""
        ^ [ \t>*+-]{{0,8}} \*\* {re.escape(label)} (?: \ \([^()\n]{{0,40}}\) )? (?: \*\*: | :\*\* )
        (?P<value> \s? .* (?: \n [ \t]{{2,}} \S .* )* )     # an indented line continues it
    """
    for found in re.finditer(labelled, text, re.IGNORECASE | re.MULTILINE | re.VERBOSE):
        value = " ".join(found["value"].split())
        if value and not _UNFILLED.match(value) and not _NEXT_LABEL.match(found["value"]):
            yield value
