"""The description, the tasks, the layout, and a title from the README.

They are placed last, in the bytes that are left, so that a change to one of them moves nothing
else. That is what lets a stored card stay fresh when only they have changed.
"""

from collections.abc import Sequence
from typing import NamedTuple

from remnic_ci.codebase.card.layout.fitting import most_that_fit, prose_within, size_of
from remnic_ci.codebase.card.layout.sections import CardSection, quoted, quoted_folder
from remnic_ci.codebase.files.modules import ROOT
from remnic_ci.codebase.model import Card
from remnic_ci.core.paths import name_of, parent
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.escaping import markdown

LAYOUT = "Layout"
TASKS = "Tasks"
UNTITLED = "Architecture"
_LONGEST_DESCRIPTION = 200
# With fewer bytes than this, a description would say nothing.
_SHORTEST_DESCRIPTION = 24
_SENTENCE_BREAK = lazy_pattern(r"(?<=\w\w[.!?]) (?=[A-Z])")
_MOST_LAYOUT_LINES = 16
# Fewer names on each line are tried before fewer lines are.
_NAMES_ON_A_LINE = (40, 20, 12, 8)


class Extras(NamedTuple):
    # In place of UNTITLED.
    title: str = ""
    description: str = ""
    tasks: Sequence[str] = ()
    layout: Sequence[str] = ()


def extras_within(card: Card, room: int) -> Extras:
    overview = card.overview
    title = _readme_title(card, room)
    room -= _bytes_beyond_untitled(title)
    description = _description(
        overview.description or overview.introduction.sentence, room * 2 // 3
    )
    if description:
        room -= size_of(["", description])
    tasks = CardSection(TASKS, [quoted(task) for task in overview.tasks], is_selection=True)
    task_count = most_that_fit(tasks.size, len(tasks.items), room)
    room -= tasks.size(task_count)
    return Extras(title, description, tasks.lines(task_count), _layout(overview.layout, room))


def _readme_title(card: Card, room: int) -> str:
    title = markdown(card.overview.introduction.title)
    if card.title or _bytes_beyond_untitled(title) > room:
        return ""
    return title


def _bytes_beyond_untitled(title: str) -> int:
    return max(0, len(title.encode()) - len(UNTITLED))


def _description(text: str, room: int) -> str:
    if room < _SHORTEST_DESCRIPTION:
        return ""
    if len(text) > min(_LONGEST_DESCRIPTION, room):
        text = _SENTENCE_BREAK.split(text, maxsplit=1)[0]
    return prose_within(text, _LONGEST_DESCRIPTION, room)


def _layout(modules: Sequence[str], room: int) -> list[str]:
    """A line for each folder that holds modules, the root and then the fullest first."""
    children: dict[str, list[str]] = {}
    for module in modules:
        if module != ROOT:
            children.setdefault(parent(module), []).append(name_of(module))
    folders = sorted(children, key=lambda folder: (bool(folder), -len(children[folder]), folder))
    # Beside real divisions, a folder with one module in it is noise.
    folders = [folder for folder in folders if len(children[folder]) > 1] or folders
    if folders == [""]:
        return []  # Directories says all that.
    most_lines = min(len(folders), _MOST_LAYOUT_LINES)
    for most_names in _NAMES_ON_A_LINE:
        # One line more than can be shown tells the section that it leaves some out.
        lines = [_line(each, children[each], most_names) for each in folders[: most_lines + 1]]
        section = CardSection(LAYOUT, lines, bulleted=True, is_selection=True)
        if section.size(most_lines) <= room:
            break
    return section.lines(most_that_fit(section.size, most_lines, room))


def _line(folder: str, names: Sequence[str], most_names: int) -> str:
    [listed] = CardSection(LAYOUT, [quoted(name) for name in names]).lines(most_names)
    return f"{quoted_folder(folder)}: {listed}"
