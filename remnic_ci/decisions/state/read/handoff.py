"""The Handoff: what was going on when work paused."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.outline import cell_texts, markdown_outline
from remnic_ci.decisions.state.model import StateFile
from remnic_ci.decisions.state.read.labels import field_name, names_by_spelling

_NAMES = names_by_spelling(
    {
        "feature": "feature, active feature, current feature, feature ativa, feature atual",
        "task": "phase task, phase, task, fase, fase atual, fase tarefa, tarefa",
        "completed": "completed, done, concluido, concluidas",
        "in_progress": "in progress, em andamento, em progresso",
        "next_step": "next step, next steps, next, proximo passo, proximos passos, proxima acao",
        "blockers": "blockers, blocker, bloqueios, bloqueadores",
        "uncommitted_files": "uncommitted files, uncommitted, arquivos nao commitados",
        "branch": "branch, ramo",
    }
)
# As in "- **In-progress** (file:line): src/pay.py:40".
_LABEL = lazy_pattern(
    r"""
    (?:[-*+][ ]+)?
    [*_]{0,2} (?P<label>[^:*\n]{1,40}?) (?:[*_]{2})?
    (?:[ ]?\([^()]{0,30}\))?
    : (?:[*_]{2})?
    """,
    re.VERBOSE,
)
_LONGEST_LABEL = 80
# An indented line continues the item above it.
_BETWEEN_ITEMS = lazy_pattern(r"\n(?![ \t]{2,}\S)")
_DATED_HEADING = lazy_pattern(r"(?m)^#{3,6} .{0,200}\d{4}-\d\d-\d\d")


class _Item(NamedTuple):
    label: str
    value: str


def handoff_fields(state: StateFile) -> dict[str, str]:
    """The first snapshot's fields, by name."""
    fields: dict[str, str] = {}
    for name, value in _known_items(_prose(state)):
        fields.setdefault(name, value)
    return fields


def snapshot_count(state: StateFile) -> int:
    prose = _prose(state)
    counts = Counter(name for name, _ in _known_items(prose))
    # Several next steps are several snapshots only if each says where it stands.
    by_next_step = min(counts["next_step"], counts["branch"] + counts["task"])
    return max(counts["feature"], by_next_step, len(_DATED_HEADING.findall(prose)))


def field_named_by(line: str) -> str | None:
    """The field that a line starts, if any."""
    return next((item.label for item in _known_items(line)), None)


def _prose(state: StateFile) -> str:
    return markdown_outline(state.body("handoff")).without_code()


def _known_items(prose: str) -> Iterator[_Item]:
    for text in _BETWEEN_ITEMS.split(prose):
        item = _item(text)
        if item and (name := _NAMES.get(field_name(item.label[:_LONGEST_LABEL]))):
            yield _Item(name, item.value.strip())


def _item(text: str) -> _Item | None:
    if text.startswith("|"):
        label, value, *_ = [*cell_texts(text), "", ""]
        return _Item(label, value)
    text = text.strip()
    if found := _LABEL.match(text):
        return _Item(found["label"], text[found.end() :])
    return None
