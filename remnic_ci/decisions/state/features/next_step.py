"""What a feature's files say should happen next."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple, TypedDict

from remnic_ci.core.text.phrases import plural
from remnic_ci.decisions.state.features.files import (
    OpenTask,
    is_marked,
    marker_values,
    named_tasks,
    open_tasks,
    visible,
)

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


class NextStep(TypedDict):
    step: str
    detail: str


class FeatureProgress(NamedTuple):
    """What git says about a feature."""

    # The tasks that its commits name.
    committed: Collection[str]
    # Each is given a commit's id, which may be cut short.
    is_head: Callable[[str], bool]
    exists: Callable[[str], bool]


def next_step(files: Mapping[str, str], progress: FeatureProgress) -> NextStep:
    """`files` has the texts that concern the feature, by name."""
    files = {name: visible(text) for name, text in files.items()}
    return (
        _planning(files)
        or _building(files, progress)
        or _proving(files, progress)
        or _closing(files)
    )


def _planning(files: Mapping[str, str]) -> NextStep | None:
    if not is_marked(files.get("spec.md", ""), "Approved"):
        return _validated(files.get("validation.md", "")) or _unapproved(files)
    if "tasks.md" in files:
        if not is_marked(files["tasks.md"], "Approved"):
            return NextStep(step="approve-tasks", detail="tasks.md has no **Approved**: line.")
    elif "proofs.md" not in files and "verification.md" not in files:
        return NextStep(
            step="plan", detail="There is no tasks.md. A small feature may not need one."
        )
    return None


def _unapproved(files: Mapping[str, str]) -> NextStep:
    """Many teams mark no approvals, so say if the work has gone further."""
    detail = "spec.md has no **Approved**: line."
    if "tasks.md" in files:
        still_open = plural(len(open_tasks(files["tasks.md"])), "open task")
        detail += f" There is a tasks.md all the same, with {still_open}."
    return NextStep(step="specify", detail=detail)


def _validated(validation: str) -> NextStep | None:
    """An older layout marks no approvals, and ends a feature with a verdict. The last counts."""
    verdicts = _VERDICT.findall(validation)
    if not verdicts:
        return None
    if verdicts[-1] == "FAIL":
        return NextStep(step="fix", detail="The verdict in validation.md is FAIL.")
    return NextStep(step="done", detail="The verdict in validation.md is PASS.")


def _building(files: Mapping[str, str], progress: FeatureProgress) -> NextStep | None:
    tasks = open_tasks(files.get("tasks.md", ""))
    if to_do := [task for task in tasks if task.id not in progress.committed]:
        if _batch_is_out(_dispatched(files), to_do, progress):
            return NextStep(
                step="wait", detail="A batch was dispatched, and its commits are not here."
            )
        return NextStep(step="execute", detail=f"The next open task is: {to_do[0].text}")
    has_screens = "screens.md" in files or any(map(_SCREENS.search, files.values()))
    if has_screens and not any(is_marked(text, "Walked") for text in files.values()):
        detail = "All tasks are done, and the screens have no **Walked:** line."
        return NextStep(step="walk", detail=detail)
    return None


def _batch_is_out(dispatched: str, to_do: list[OpenTask], progress: FeatureProgress) -> bool:
    """The line is a diary: "batch 1 (T1-T5) returned; batch 2 (T6-T9)". Its end counts."""
    still_out = _CAME_BACK.split(dispatched)[-1]
    if _CAME_BACK.search(dispatched) and not _BATCH.search(still_out):
        return False
    if named := named_tasks(still_out):
        return any(task.id in named for task in to_do)
    if any(not progress.exists(commit) for commit in _COMMIT_ID.findall(still_out)):
        return True
    return bool(_BATCH.search(still_out))


def _proving(files: Mapping[str, str], progress: FeatureProgress) -> NextStep | None:
    if "proofs.md" not in files:
        return NextStep(step="prove", detail="There is no proofs.md.")
    dispatched = _dispatched(files)
    commits = _COMMIT_ID.findall(files["proofs.md"])
    if commits and not dispatched and not any(map(progress.is_head, commits)):
        return NextStep(step="prove", detail=f"proofs.md names {commits[0]}, which is not HEAD.")
    for name in _DOCUMENT_NAME.findall(dispatched):
        if name not in files:
            return NextStep(step="wait", detail=f"{name} was dispatched and is not there yet.")
    return None


def _closing(files: Mapping[str, str]) -> NextStep:
    screens = files.get("screens.md", "")
    rounds = _ROUND.findall(screens)
    if _OPEN_FINDING.search(files.get("verification.md", "")):
        return NextStep(step="fix", detail="verification.md has an open finding.")
    if max(rounds, default="") == "1" and _DIVERGES.search(screens):
        return NextStep(step="fix", detail="screens.md diverges in round 1.")
    if "2" in rounds:
        return NextStep(
            step="final-gate", detail="screens.md is at round 2, and there is no third."
        )
    return NextStep(step="done", detail="Nothing is left to do.")


def _dispatched(files: Mapping[str, str]) -> str:
    return "; ".join(
        value for text in files.values() for value in marker_values(text, "Dispatched")
    )
