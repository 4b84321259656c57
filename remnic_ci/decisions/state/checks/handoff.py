"""`state-handoff`: there is one snapshot, and it is short."""

from collections.abc import Iterator

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.equivalence import equivalent
from remnic_ci.decisions.state.checks.subject import CHECKS, StateSubject
from remnic_ci.decisions.state.model import StateFile
from remnic_ci.decisions.state.read.handoff import snapshot_count
from remnic_ci.rules.finding import Finding
from remnic_ci.rules.state import STATE_HANDOFF

# Before it had a Handoff, the template kept the work in hand in these.
_OLDER_LAYOUT = lazy_pattern(
    r"(?im)^(?:\*\*Current Work\W|## \W*(?:Recent Decisions|Active Blockers|Lessons Learned)\b)"
)
_OLDER_PATH = ".specs/project/STATE.md"
_MOST_TOKENS = 1000
_BYTES_IN_A_TOKEN = 4
_COMMAND = "`remnic-ci state handoff --feature NAME --next-step TEXT`"
_REPLACE_IT = f"Replace it with one short snapshot: {_COMMAND}. Move any notes out by hand."


@CHECKS.about_state
def missing_handoff(subject: StateSubject) -> Iterator[Finding]:
    # A Handoff that this change dropped is an error of its own.
    if subject.base.section("handoff") or subject.another_file_has("handoff"):
        return
    is_older = subject.head.path.endswith(_OLDER_PATH) or _OLDER_LAYOUT.search(subject.head.visible)
    if not subject.head.section("handoff") and not is_older:
        message = "The file has no `## Handoff` section."
        hint = f"Run {_COMMAND}."
        yield subject.head.finding(STATE_HANDOFF, 1, message, hint, "missing")


@CHECKS.about_state
def long_handoff(subject: StateSubject) -> Iterator[Finding]:
    state = subject.head
    section = state.section("handoff")
    tokens = _tokens(state)
    if section and tokens > _MOST_TOKENS and not _only_padded(subject.base, state):
        message = (
            f"The Handoff is about {tokens:,} tokens; "
            f"the limit is {_MOST_TOKENS:,} and the aim 500."
        )
        yield state.finding(STATE_HANDOFF, section.line, message, _REPLACE_IT, "long")


@CHECKS.about_state
def stacked_handoff(subject: StateSubject) -> Iterator[Finding]:
    state = subject.head
    section = state.section("handoff")
    count = snapshot_count(state)
    if section and count > 1:
        message = f"The Handoff stacks {count} snapshots, so it is unclear which one holds."
        yield state.finding(STATE_HANDOFF, section.line, message, _REPLACE_IT, "stacked")


def _tokens(state: StateFile) -> int:
    return len(state.body("handoff").strip().encode("utf-8", "replace")) // _BYTES_IN_A_TOKEN


def _only_padded(base: StateFile, head: StateFile) -> bool:
    """A formatter that aligns a table may take a Handoff over the limit."""
    was_short = _tokens(base) <= _MOST_TOKENS
    return was_short and equivalent(base.body("handoff"), head.body("handoff"))
