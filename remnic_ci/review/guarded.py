"""What a first run says: what is guarded now, and the one command to run next."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from remnic_ci.codebase.files.languages import LANGUAGE_OF_EXTENSION
from remnic_ci.codebase.files.source_files import language_of
from remnic_ci.codebase.imports.languages import READ
from remnic_ci.core.errors import Unreadable
from remnic_ci.core.text.phrases import listed, plural, quote
from remnic_ci.review.sides.change import Change
from remnic_ci.review.sides.side import Side

_MOST_NAMED = 4


def guarded(change: Change) -> list[str]:
    if change.files and not _adds_the_check(change):
        return []
    head = change.head
    return [*_decisions(head), *_languages(head), _next_step(head)]


def _adds_the_check(change: Change) -> bool:
    def runs_it(side: Side | None, path: str | None) -> bool:
        if side and path and path.startswith((".github/workflows/", ".gitlab-ci.yml")):
            with suppress(Unreadable):
                return path in side.snapshot and "remnic-ci" in side.snapshot.text(path)
        return False

    return any(runs_it(change.head, file.new) for file in change.files) and not any(
        runs_it(change.base, path) for path in (change.base or change.head).snapshot.paths()
    )


def _decisions(head: Side) -> Iterator[str]:
    decisions = head.every_decision
    if not decisions:
        yield "No decision log was found, so only the architecture's changes are reported."
        return
    logs = Counter(f"{each.log}/" if each.source == "adr" else each.path for each in decisions)
    places = [
        quote(log.lstrip("/") or "./") + f" ({count})" * (len(logs) > 1)
        for log, count in logs.most_common()
    ]
    yield f"{plural(len(decisions), 'decision')} in {listed(places, _MOST_NAMED)}, against loss."
    with_a_rule = len({rule.decision for rule in head.constraints if rule.decision.active})
    verb = "have" if with_a_rule > 1 else "has"
    yield f"{with_a_rule or 'None'} of them {verb} a rule that the code must keep."


def _languages(head: Side) -> Iterator[str]:
    if not head.config.allows("imports") or not head.card:
        return
    # Markup and styles are in no family, and have no imports to miss.
    families = {
        name: family for end, name in LANGUAGE_OF_EXTENSION.items() if (family := language_of(end))
    }
    used = [name for name, _ in Counter(head.card.languages).most_common() if name in families]
    read = [name for name in used if families[name] in READ]
    unread = [name for name in used if name not in read]
    if read:
        yield f"Imports are read in {listed(read, 2 * _MOST_NAMED)}."
    if unread:
        yield f"Imports are not read in {listed(unread, _MOST_NAMED)}."


def _next_step(head: Side) -> str:
    active = {decision for decision in head.graph.decisions if decision.active}
    if not active:
        return "Next: `remnic-ci adr record --help` shows how to write down a decision."
    if active - {rule.decision for rule in head.constraints}:
        return "Next: `remnic-ci enforce suggest` proposes rules that your code keeps today."
    return "Next: `remnic-ci enforce status` shows each rule and where it is broken."
