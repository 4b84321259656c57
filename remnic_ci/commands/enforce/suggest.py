"""`enforce suggest`. Prose only gives the lead: the repository has to confirm each rule."""

import re
import shlex
from collections.abc import Iterator
from typing import Annotated, TypedDict

from remnic_ci.codebase.catalogue import ECOSYSTEMS
from remnic_ci.commands.common.command import Command, lines
from remnic_ci.commands.common.decisions import both_logs
from remnic_ci.commands.get_decision import find_decision
from remnic_ci.core.parameters import About
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.phrases import one_line, shorten
from remnic_ci.decisions.constraints import read_rule
from remnic_ci.decisions.forms.lists import NoRule
from remnic_ci.decisions.model import Decision
from remnic_ci.project.opening import Invocation, reading
from remnic_ci.review.enforcement.forms import checker_of
from remnic_ci.review.enforcement.index.selectors import selector_of
from remnic_ci.review.enforcement.index.uses import index_of
from remnic_ci.review.governing.dependencies import uses_by_name
from remnic_ci.review.sides.decision_text import text_of
from remnic_ci.review.sides.side import Side

_LONGEST_SENTENCE = 300
_MOST_WORDS_IN_A_NAME = 4
_RUNTIMES = {ecosystem.runtime for ecosystem in ECOSYSTEMS.values()}
_WORD = lazy_pattern(r"[\w@][\w@./+#-]*")
# What stands before a choice, and before each further one of a list.
_CHOOSING = lazy_pattern(
    r"""(?ix) \b(?: us(?:e|es|ing) | adopt\w* | cho+s\w+ | select\w* | prefer | introduce | with
                  | via | on | (?:migrat|mov|switch|port|upgrad)\w*\ .*?\bto )
    \s+ (?: [\w@./#-]+ (?: ,\ (?:and\ )? | \ and\ | \ ?\+\ ? ) )* (?:the\s+)? $"""
)
_ROLE = lazy_pattern(r"(?i)\W*(?:v?[\d.]+\s+)?(?:for|as|on|over|instead)\b")
# From such a word to the next that chooses, a title names what was turned down.
_TURNED_DOWN = lazy_pattern(
    r"""(?ix) \b(?: instead\ of | rather\ than | over | vs | versus | not | no | never | without
      | from | off | avoid\w* | drop\w* | remov\w+ | replac\w+ | retir\w+ | deprecat\w+ )\b
    (?:\ (?:to\ )?use\b)? .*? (?= \b(?:with|to|by|use)\b | [;:—] | $ )"""
)
_VERSION = lazy_pattern(r" v?(\d+(?:\.\d+)?)\b")
_SENTENCE_END = lazy_pattern(r"(?<=[.!?;])\s|\n\s*\n|\n(?=\s*(?:[-*+|#]|\d+\.))")
_BAN = lazy_pattern(
    r"""(?ix) (?: \b(?:not|never|cannot|no) | n't ) [\s*_]+ (?:\w+ly\s+)?
    (?: imports? | depends?\ (?:up)?on | references? | dependenc(?:y|ies)\ on )\b"""
)
_END_OF_A_BAN = lazy_pattern(
    r"(?i)[;:(—]|\b(?:but|only|except|unless|instead|so|because|which|it)\b"
)
_CODE = lazy_pattern(r"`([\w@][\w@./:-]{1,200})`")


class Suggestion(TypedDict):
    id: str
    rule: str
    # The sentence behind it.
    because: str
    command: str


def suggest(
    invocation: Invocation,
    id: Annotated[str | None, About("Only for this decision.", positional=True)] = None,
) -> list[Suggestion]:
    """Propose rules that fit what a decision names, and that hold today. Nothing is written."""
    with reading(invocation) as project:
        side = both_logs(project)
        # A proposal is not settled, but a record with no status may well be.
        active = [each for each in side.graph.decisions if each.active]
        decisions = [each for each in active if each.status == "accepted" or not each.states_status]
        if id:
            decisions = [find_decision(project, side, id)[0]]
        used = _used_names(side)
        stated = {rule.form for rule in side.constraints if rule.decision.active}
        found = []
        for decision in decisions:
            for rule, because in (*_choices(side, decision, used), *_bans(side, decision)):
                if (form := read_rule(rule)) not in stated:
                    stated.add(form)
                    found.append(_suggestion(side, decision, rule, because))
        return found


def _suggestion(side: Side, decision: Decision, rule: str, because: str) -> Suggestion:
    # Several logs may share an id.
    holders = sum(other.id == decision.id for other in side.graph.decisions)
    name = decision.id if holders == 1 else decision.path
    command = shlex.join(["remnic-ci", "enforce", "add", name, rule])
    return Suggestion(id=decision.id, rule=rule, because=because, command=command)


def _used_names(side: Side) -> dict[str, str]:
    """Each dependency, runtime and image, by the ways in which a title may spell it."""
    spelled = {}
    for name, uses in uses_by_name(side.code.card).items():
        # Not the driver that happens to stand for a database.
        labels = sorted({use.label for use in uses if _key(name) in _key(use.label)})
        if labels:
            spelled[_key(name)] = min(labels, key=len)
    return spelled


def _key(name: str) -> str:
    """What `Day.js` shares with `dayjs`, and `PostgreSQL` with `postgres`."""
    letters = re.sub(r"[\W_]", "", name.lower())
    return letters.replace("postgresql", "postgres")


def _choices(side: Side, decision: Decision, used: dict[str, str]) -> Iterator[tuple[str, str]]:
    """`must use`, for what a title chooses."""
    title = _TURNED_DOWN.sub(" ; ", decision.title.replace("`", "")[:_LONGEST_SENTENCE])
    words = list(_WORD.finditer(title))
    for position, first in enumerate(words):
        for last in reversed(words[position : position + _MOST_WORDS_IN_A_NAME]):
            written = title[first.start() : last.end()]
            name = used.get(_key(written)) or used.get(_key(written.removesuffix(".js")))
            before, after = title[: first.start()], title[last.end() :]
            # "Java Native Access" is not Java.
            if name and name in _RUNTIMES and re.match(r" (?!For|As|And|With)[A-Z]", after):
                break
            if name and (_CHOOSING.search(before) or (not position and _ROLE.match(after))):
                rules = [f"must use {name}"]
                if version := _VERSION.match(after):
                    rules.insert(0, f"must use {name} >={version[1]}")
                if holding := [rule for rule in rules if _holds(side, rule)]:
                    yield holding[0], decision.title
                break


def _bans(side: Side, decision: Decision) -> Iterator[tuple[str, str]]:
    """`must not import`, for a sentence that says so of two parts of the repository."""
    for sentence in map(one_line, _SENTENCE_END.split(text_of(decision))):
        ban = len(sentence) <= _LONGEST_SENTENCE and _BAN.search(sentence)
        if not ban:
            continue
        subject = re.search(r"`([^`]+)`(?:[\s*_]+\w+){0,3}[\s*_]*$", sentence[: ban.start()])
        importer = subject and _part_named(side, subject[1])
        banned = _CODE.findall(_END_OF_A_BAN.split(sentence[ban.end() :])[0])
        targets = ", ".join(filter(None, (_part_named(side, name) for name in banned)))
        if importer and targets and _holds(side, rule := f"{importer} must not import {targets}"):
            yield rule, sentence.lstrip("-*+ ")


def _part_named(side: Side, name: str) -> str | None:
    """As it is, or else the one folder of source that it is the end of."""
    name = name.rstrip("/")
    index = index_of(side)
    if selector_of(index, name).files:
        return name
    folders = [place for place in index.files_by_place if place.endswith(f"/{name}")]
    return folders[0] if len(folders) == 1 else None


def _holds(side: Side, rule: str) -> bool:
    try:
        checker = checker_of(side, read_rule(rule))
    except NoRule:
        return False
    return not any(checker.problems()) and not any(checker.violations())


def suggestions_text(found: list[Suggestion]) -> str:
    rows = []
    for each in found:
        rows += [f"# {each['id']}: {shorten(each['because'], _LONGEST_SENTENCE)}", each["command"]]
    return lines(rows) or "No rule to suggest. Write one, and test it with `remnic-ci enforce try`."


SUGGEST = Command(suggest, suggestions_text)
