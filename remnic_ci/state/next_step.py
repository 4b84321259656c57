"""What a feature's files say should happen next."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

from remnic_ci.core.patterns import lazy_pattern

_OPEN_TASK = lazy_pattern(r"(?m)^[ \t]*[-*+] \[ \][ \t]*(.*)")
_TASK_ID = lazy_pattern(r"\b(?:T|TASK-)\d+(?:\.\d+)?[a-z]?\b")
_HEADING = lazy_pattern(r"(?m)^#{1,6} (.*)")
_SCREENS = lazy_pattern(r"(?im)^(?:#{1,6} +|\W{0,4}\*\*)screens?\b(?![\s*:]*(?:none|no\b|n/a))")
_OPEN_FINDING = lazy_pattern(r"(?im)^[ \t]*[-*+] \[ \]|\|[ *]*open[ *]*\||status\W{1,8}open\b")
_DIVERGES = lazy_pattern(
    r"(?i)(?<!no )(?<!not )(?<!\b0 )\bdiverg(?:es?|ed|ent|ences?)\b(?![\s*:]*(?:none|0\b))"
)


class Step(NamedTuple):
    step: str
    detail: str


class Task(NamedTuple):
    id: str
    text: str


def open_tasks(tasks: str) -> list[Task]:
    """Unticked items. One with no id of its own belongs to the task in the heading above it."""
    found, heading_id = [], ""
    for line in _visible(tasks).split("\n"):
        if heading := _HEADING.match(line):
            heading_id = next(iter(_TASK_ID.findall(heading[1])), "")
        elif item := _OPEN_TASK.match(line):
            own = _TASK_ID.match(item[1].lstrip("*_`["))
            found.append(Task(own[0] if own else heading_id, item[1].strip()))
    return found


def task_ids(commit_messages: str) -> set[str]:
    return set(_TASK_ID.findall(commit_messages))


def next_step(
    files: Mapping[str, str], committed: Collection[str], is_head: Callable[[str], bool]
) -> Step:
    """`files` has the feature folder's files by name; `committed`, the tasks that commits name."""
    files = {name: _visible(text) for name, text in files.items()}
    return _building(files, committed) or _proving(files, is_head) or _closing(files)


def _building(files: Mapping[str, str], committed: Collection[str]) -> Step | None:
    if not _marked(files.get("spec.md", ""), "Approved"):
        return Step("specify", "spec.md has no **Approved**: line.")
    if "tasks.md" not in files:
        return Step("plan", "There is no tasks.md. A small feature may not need one.")
    if not _marked(files["tasks.md"], "Approved"):
        return Step("approve-tasks", "tasks.md has no **Approved**: line.")
    for task in open_tasks(files["tasks.md"]):
        if task.id not in committed:
            return Step("execute", f"The next open task is: {task.text}")
    has_screens = "screens.md" in files or any(map(_SCREENS.search, files.values()))
    if has_screens and not any(_marked(text, "Walked") for text in files.values()):
        return Step("walk", "All tasks are done, and the screens have no **Walked:** line.")
    return None


def _proving(files: Mapping[str, str], is_head: Callable[[str], bool]) -> Step | None:
    if "proofs.md" not in files:
        return Step("prove", "There is no proofs.md.")
    dispatched = " ".join(_marked(text, "Dispatched") for text in files.values()).strip()
    commits = re.findall(r"\b(?=[a-f]*\d)[0-9a-f]{7,64}\b", files["proofs.md"])
    if commits and not dispatched and not any(map(is_head, commits)):
        return Step("prove", f"proofs.md names {commits[0]}, which is not HEAD.")
    for name in re.findall(r"[\w-]{1,99}\.md", dispatched):
        if name not in files:
            return Step("wait", f"{name} was dispatched and is not there yet.")
    return None


def _closing(files: Mapping[str, str]) -> Step:
    screens = files.get("screens.md", "")
    rounds = re.findall(r"(?i)\*\*Round:?\*\*:?\s*(\d)", screens)
    if _OPEN_FINDING.search(files.get("verification.md", "")):
        return Step("fix", "verification.md has an open finding.")
    if max(rounds, default="") == "1" and _DIVERGES.search(screens):
        return Step("fix", "screens.md diverges in round 1.")
    if "2" in rounds:
        return Step("final-gate", "screens.md is at round 2, and there is no third.")
    return Step("done", "Nothing is left to do.")


def _marked(text: str, label: str) -> str:
    """What follows a bold label. A denial, or a template's unfilled one, does not count."""
    found = re.search(rf"(?im)^[ \t>*+-]{{0,8}}\*\*{label}(?:\*\*:|:\*\*)\s?(.*)", text)
    value = found[1].strip() if found else ""
    unfilled = re.match(r"[<{]|\[[^\]]*\]$|(?i:pending|tbd|no|not|none|nothing)\b", value)
    return "" if unfilled else value


def _visible(text: str) -> str:
    return re.sub(r"(?ms)<!--.*?(?:-->|\Z)|^```.*?(?:^```|\Z)", "", text)
