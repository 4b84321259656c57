"""`enforce try`."""

from collections.abc import Iterator
from typing import Annotated, Any, TypedDict

from remnic_ci.commands.common.command import Command, lines
from remnic_ci.commands.common.decisions import both_logs
from remnic_ci.commands.enforce.status import CountedRule
from remnic_ci.core.errors import RemnicError
from remnic_ci.core.parameters import About
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.phrases import listed, plural, quote
from remnic_ci.decisions.constraints import checked_rules, read_rule
from remnic_ci.decisions.forms.form import AT_RUNTIME, OUTSIDE_COMMENTS
from remnic_ci.decisions.forms.lists import NoRule, sealed, unsealed
from remnic_ci.decisions.forms.text import BannedText
from remnic_ci.project.opening import Invocation, reading
from remnic_ci.review.enforcement.checker import LONGEST_NAME, Checker
from remnic_ci.review.enforcement.forms import checker_of
from remnic_ci.review.sides.side import Side

_MOST_SHOWN = 50
_MOST_EXCEPTIONS = 6
# Where most innocent matches are: in what is generated, is history, or is no product code.
_GROUP = lazy_pattern(
    r"""(?ix)
    ^ (?P<folder> (?:[\w.@+-]+/)*? _{0,2}
        (?: migrations? | migrate | alembic | drizzle | gen(?:erated)? | codegen | legacy | archive
          | scripts | tools | seeds? | mocks? | stories )
        _{0,2} ) /
    | (?P<ending> (?: \.(?:gen|generated|g|pb|d|designer|stories|config) | _pb2 | _gen ) \.\w+ ) $
    """
)


class TriedViolation(TypedDict):
    path: str
    line: int
    # The line that matches, or else what is wrong.
    text: str


class Tried(TypedDict):
    rule: str
    meaning: str
    files: int
    violations: list[TriedViolation]
    # What it covers that is not read.
    unread: list[str]
    narrower: list[CountedRule]


def try_rule(
    invocation: Invocation,
    rule: Annotated[str, About("One rule, as a sentence.", positional=True)],
    head: Annotated[
        str | None, About("The commit to try it on, in place of the working tree.", metavar="REV")
    ] = None,
) -> Tried:
    """Say what RULE means and where it is broken today. Nothing is written."""
    sentence, *others = checked_rules(rule)
    if others:
        raise RemnicError(f"These are {len(others) + 1} rules. Try one at a time.")
    with reading(invocation, head=head) as project:
        side = both_logs(project)
        checker = enforceable_checker(side, sentence)
        found = _places(checker)
        return Tried(
            rule=sentence,
            meaning=checker.form.meaning(),
            files=len(checker.files()),
            violations=[TriedViolation(path=p, line=n, text=text) for p, n, text in found],
            unread=list(checker.unread()),
            narrower=list(_narrower(side, sentence, [path for path, _, _ in found])),
        )


def enforceable_checker(side: Side, rule: str, record: str = "") -> Checker[Any]:
    """Raises if the rule cannot do its job. `record` is the file that would state it."""
    checker = checker_of(side, read_rule(rule))
    if problems := [f"{each.problem}. {each.hint}" for each in checker.problems(record)]:
        raise RemnicError(f"{quote(rule, LONGEST_NAME)} cannot be enforced: {problems[0]}")
    return checker


def _places(checker: Checker[Any]) -> list[tuple[str, int, str]]:
    found = set()
    for each in checker.violations():
        text = each.text
        if not isinstance(checker.form, BannedText):
            text = each.deed.removeprefix(f"{quote(each.path, LONGEST_NAME)} ")
        found.add((each.path, each.line, text))
    return sorted(found)


def _narrower(side: Side, rule: str, paths: list[str]) -> Iterator[CountedRule]:
    """The rule with each further ending that leaves violations out."""
    matches = filter(None, map(_GROUP.search, paths))
    groups = (found["folder"] or f"*{found['ending']}" for found in matches)
    excepted = ", ".join(list(dict.fromkeys(groups))[:_MOST_EXCEPTIONS])
    left = len(paths)
    for ending, more in ((OUTSIDE_COMMENTS, ""), (AT_RUNTIME, ""), ("", excepted)):
        start, _, old = sealed(rule).partition(" except ")
        exceptions = ", ".join(filter(None, (old, more)))
        words = filter(None, (start, ending, exceptions and f"except {exceptions}"))
        candidate = unsealed(" ".join(words))
        if not left or candidate == rule:
            continue
        try:
            count = len(_places(checker_of(side, read_rule(candidate))))
        except NoRule:
            continue  # This form takes no such ending.
        if count < left:
            rule, left = candidate, count
            yield CountedRule(rule=rule, violations=count)


def _rows(tried: Tried) -> Iterator[str]:
    violations = tried["violations"]
    yield tried["meaning"]
    yield f"It covers {plural(tried['files'], 'file')}."
    if tried["unread"]:
        yield f"Not read: {listed(tried['unread'], _MOST_EXCEPTIONS)}."
    if not violations:
        yield "It holds today."
        return
    files = plural(len({violation["path"] for violation in violations}), "file")
    places = plural(len(violations), "place")
    yield f"It is broken in {places}, in {files}. Old violations fail nobody."
    for narrower in tried["narrower"]:
        yield f"This would leave {narrower['violations']}: {narrower['rule']}"
    yield ""
    for each in violations[:_MOST_SHOWN]:
        yield f"{each['path']}:{each['line']}: {each['text'].strip()}"
    if len(violations) > _MOST_SHOWN:
        yield f"and {len(violations) - _MOST_SHOWN} more; `--format json` has them all"


TRY = Command(
    try_rule, lambda tried: lines(_rows(tried)), succeeded=lambda tried: not tried["violations"]
)
