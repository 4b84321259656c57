"""What a feature's files say should happen next."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import NamedTuple, TypedDict

from remnic_ci.text.phrases import plural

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
_SCREENS = re.compile(
    r"""
    ^ (?: \#{1,6}\ + | \W{0,4}\*\* ) screens?\b         # "## Screens" or "**Screens:**"
    (?! [\s*:]* (?:none|no\b|n/a) )
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_OPEN_FINDING = re.compile(
    r"""
      ^[ \t]*[-*+]\ \[\ \]                              # - [ ] F1 leaks
    | \|[ *]*open[ *]*\|                                # | F1 | open |
    | status\W{1,8}open\b
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_DIVERGES = re.compile(
    r"""
    (?<!no\ ) (?<!not\ ) (?<!\b0\ )
    \b diverg(?:es?|ed|ent|ences?) \b                   # "Home diverges", not "No divergences"
    (?! [\s*:]* (?:none|0\b) )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_VERDICT = re.compile(r"(?m)^\W{0,8}(?i:verdict|overall|result)\W{1,12}(PASS|FAIL)")
_ROUND = re.compile(r"(?i)\*\*Round:?\*\*:?\s*(\d)")
_COMMIT_ID = re.compile(r"\b(?=[a-f]*\d)[0-9a-f]{7,64}\b")
_DOCUMENT_NAME = re.compile(r"[\w-]{1,99}\.md")
_BATCH = re.compile(r"(?i)\b(?:batch|lote)")
_CAME_BACK = re.compile(r"(?i)(?<!not )(?<!not yet )\b(?:returned|done|finished|landed|merged)\b")


class Step(TypedDict):
    step: str
    detail: str


class Task(NamedTuple):
    id: str
    text: str


class Progress(NamedTuple):
    """What git says about a feature."""

    # The tasks that its commits name.
    committed: Collection[str]
    # Each is given a commit's id, which may be cut short.
    is_head: Callable[[str], bool]
    exists: Callable[[str], bool]


def open_tasks(tasks: str) -> list[Task]:
    """Unticked items. One with no id of its own belongs to the task in the heading above it."""
    found = []
    heading_id = ""
    for line in _HIDDEN.sub("", tasks).split("\n"):
        if heading := _HEADING.match(line):
            heading_id = next(iter(_TASK_ID.findall(heading["text"])), "")
        elif item := _OPEN_TASK.match(line):
            task_id = heading_id
            if own_id := _TASK_ID.match(item["text"].lstrip("*_`[")):
                task_id = own_id[0]
            found.append(Task(task_id, item["text"].strip()))
    return found


def task_ids(text: str) -> set[str]:
    return set(_TASK_ID.findall(text))


def settled_mid_build(text: str) -> list[str]:
    """What was agreed after the plan was approved, and may be written nowhere else."""
    return list(_values(_HIDDEN.sub("", text), "Settled mid-build"))


def next_step(files: Mapping[str, str], progress: Progress) -> Step:
    """`files` has the texts that concern the feature, by name."""
    files = {name: _HIDDEN.sub("", text) for name, text in files.items()}
    return (
        _planning(files)
        or _building(files, progress)
        or _proving(files, progress)
        or _closing(files)
    )


def _planning(files: Mapping[str, str]) -> Step | None:
    if not _marked(files.get("spec.md", ""), "Approved"):
        return _validated(files.get("validation.md", "")) or _unapproved(files)
    if "tasks.md" in files:
        if not _marked(files["tasks.md"], "Approved"):
            return Step(step="approve-tasks", detail="tasks.md has no **Approved**: line.")
    elif "proofs.md" not in files and "verification.md" not in files:
        return Step(step="plan", detail="There is no tasks.md. A small feature may not need one.")
    return None


def _unapproved(files: Mapping[str, str]) -> Step:
    """Many teams mark no approvals, so say if the work has gone further."""
    detail = "spec.md has no **Approved**: line."
    if "tasks.md" in files:
        still_open = plural(len(open_tasks(files["tasks.md"])), "open task")
        detail += f" There is a tasks.md all the same, with {still_open}."
    return Step(step="specify", detail=detail)


def _validated(validation: str) -> Step | None:
    """An older layout marks no approvals, and ends a feature with a verdict. The last counts."""
    verdicts = _VERDICT.findall(validation)
    if not verdicts:
        return None
    if verdicts[-1] == "FAIL":
        return Step(step="fix", detail="The verdict in validation.md is FAIL.")
    return Step(step="done", detail="The verdict in validation.md is PASS.")


def _building(files: Mapping[str, str], progress: Progress) -> Step | None:
    tasks = open_tasks(files.get("tasks.md", ""))
    if to_do := [task for task in tasks if task.id not in progress.committed]:
        if _batch_is_out(_dispatched(files), to_do, progress):
            return Step(step="wait", detail="A batch was dispatched, and its commits are not here.")
        return Step(step="execute", detail=f"The next open task is: {to_do[0].text}")
    has_screens = "screens.md" in files or any(map(_SCREENS.search, files.values()))
    if has_screens and not any(_marked(text, "Walked") for text in files.values()):
        detail = "All tasks are done, and the screens have no **Walked:** line."
        return Step(step="walk", detail=detail)
    return None


def _batch_is_out(dispatched: str, to_do: list[Task], progress: Progress) -> bool:
    """The line is a diary: "batch 1 (T1-T5) returned; batch 2 (T6-T9)". Its end counts."""
    still_out = _CAME_BACK.split(dispatched)[-1]
    if _CAME_BACK.search(dispatched) and not _BATCH.search(still_out):
        return False
    if named := _named_tasks(still_out):
        return any(task.id in named for task in to_do)
    if any(not progress.exists(commit) for commit in _COMMIT_ID.findall(still_out)):
        return True
    return bool(_BATCH.search(still_out))


def _named_tasks(text: str) -> set[str]:
    named = task_ids(text)
    for span in _TASK_RANGE.finditer(text):
        width = len(span["first"])
        for number in range(int(span["first"]), int(span["last"]) + 1):
            named.add(f"{span['prefix']}{number:0{width}}")
    return named


def _proving(files: Mapping[str, str], progress: Progress) -> Step | None:
    if "proofs.md" not in files:
        return Step(step="prove", detail="There is no proofs.md.")
    dispatched = _dispatched(files)
    commits = _COMMIT_ID.findall(files["proofs.md"])
    if commits and not dispatched and not any(map(progress.is_head, commits)):
        return Step(step="prove", detail=f"proofs.md names {commits[0]}, which is not HEAD.")
    for name in _DOCUMENT_NAME.findall(dispatched):
        if name not in files:
            return Step(step="wait", detail=f"{name} was dispatched and is not there yet.")
    return None


def _closing(files: Mapping[str, str]) -> Step:
    screens = files.get("screens.md", "")
    rounds = _ROUND.findall(screens)
    if _OPEN_FINDING.search(files.get("verification.md", "")):
        return Step(step="fix", detail="verification.md has an open finding.")
    if max(rounds, default="") == "1" and _DIVERGES.search(screens):
        return Step(step="fix", detail="screens.md diverges in round 1.")
    if "2" in rounds:
        return Step(step="final-gate", detail="screens.md is at round 2, and there is no third.")
    return Step(step="done", detail="Nothing is left to do.")


def _dispatched(files: Mapping[str, str]) -> str:
    return "; ".join(value for text in files.values() for value in _values(text, "Dispatched"))


def _marked(text: str, label: str) -> bool:
    return any(_values(text, label))


def _values(text: str, label: str) -> Iterator[str]:
    """What follows a bold label. A denial, or a template's unfilled value, does not count."""
    labelled = rf"""
        ^ [ \t>*+-]{{0,8}} \*\* {re.escape(label)} (?: \ \([^()\n]{{0,40}}\) )? (?: \*\*: | :\*\* )
        (?P<value> \s? .* (?: \n [ \t]{{2,}} \S .* )* )     # an indented line continues it
    """
    for found in re.finditer(labelled, text, re.IGNORECASE | re.MULTILINE | re.VERBOSE):
        value = " ".join(found["value"].split())
        if value and not _UNFILLED.match(value) and not _NEXT_LABEL.match(found["value"]):
            yield value
