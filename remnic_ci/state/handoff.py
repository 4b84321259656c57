"""The Handoff: what was going on when work paused."""

import re
from collections import Counter
from collections.abc import Iterator

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.state.fields import field_name
from remnic_ci.state.model import StateFile
from remnic_ci.text.outline import cells

_SPELLINGS = {
    "feature": "feature, active feature, current feature, feature ativa, feature atual",
    "task": "phase task, phase, task, fase, fase atual, fase tarefa, tarefa",
    "completed": "completed, done, concluido, concluidas",
    "in_progress": "in progress, em andamento, em progresso",
    "next_step": "next step, next steps, next, proximo passo, proximos passos, proxima acao",
    "blockers": "blockers, blocker, bloqueios, bloqueadores",
    "uncommitted_files": "uncommitted files, uncommitted, arquivos nao commitados",
    "branch": "branch, ramo",
}
_NAMES = {word: name for name, words in _SPELLINGS.items() for word in words.split(", ")}
_LABELLED = lazy_pattern(
    r"(?:[-*+] +)?[*_]{0,2}([^:*\n]{1,40}?)(?:[*_]{2})?(?: ?\([^()]{0,30}\))?:(?:[*_]{2})?(.*)"
)
_DATED_HEADING = lazy_pattern(r"(?m)^#{3,6} .{0,200}\d{4}-\d\d-\d\d")


def handoff_fields(state: StateFile) -> dict[str, str]:
    """The first snapshot's fields, by name."""
    fields: dict[str, str] = {}
    for name, value in _labelled(state):
        fields.setdefault(name, value)
    return fields


def snapshot_count(state: StateFile) -> int:
    counts = Counter(name for name, _ in _labelled(state))
    dated = len(_DATED_HEADING.findall(_visible_body(state)))
    return max(
        counts["feature"], min(counts["next_step"], counts["branch"] + counts["task"]), dated
    )


def _visible_body(state: StateFile) -> str:
    section = state.section("handoff")
    body = state.visible[slice(*section.body)] if section else ""
    return re.sub(r"(?ms)^(```|~~~).*?(?:^\1|\Z)", "", body)


def _labelled(state: StateFile) -> Iterator[tuple[str, str]]:
    # An indented line continues the item above it.
    for item in re.split(r"\n(?![ \t]{2,}\S)", _visible_body(state)):
        if item.startswith("|"):
            label, value, *_ = [*(item[slice(*cell)] for cell in cells(item)), "", ""]
        elif found := _LABELLED.match(item.strip()):
            label, value = found[1], item.strip()[found.start(2) :]
        else:
            continue
        if name := _NAMES.get(field_name(label[:80])):
            yield name, value.strip()
