"""The rules that guard every log by its text, whatever its form."""

from collections.abc import Iterator, Sequence

from remnic_ci.core.errors import Unreadable
from remnic_ci.core.text.equivalence import comparable_tokens
from remnic_ci.decisions.state.compare.lost_text import Loss, is_free
from remnic_ci.decisions.state.model import TextBlock
from remnic_ci.decisions.text_logs.discovery import LogKind
from remnic_ci.decisions.text_logs.losses import decided, word_count
from remnic_ci.review.sides.change import Change
from remnic_ci.review.sides.log_changes import LogChange, LogChanges
from remnic_ci.rules.finding import Finding, unreadable_file
from remnic_ci.rules.logs import DECISION_ERASED, DECISION_TEXT_LOST, as_correction

# In blocks. A label, or a line that other decisions have too, may survive a decision.
_WIDEST_GAP = 4
_HINT = (
    "Put it back with `remnic-ci state restore --base BRANCH`, which keeps what you added. "
    "Text may move to another log or to a record, but no other file is guarded."
)


def lost_text(change: Change) -> Iterator[Finding]:
    changes = LogChanges(change)
    for log in changes:
        yield from _losses(log)
        if log.losses and log.base.kind is not LogKind.DIGEST:
            lines = log.base.document.outline.lines
            records = ["\n".join(lines[own.start : own.stop]) for own in log.records]
            blocks = decided(log.base.guarded(but=log.records), log.base.document.text)
            yield from _erasure(log.path, changes, log.losses, blocks, records, log.base.kind)
    for comparison in change.state_comparisons:
        base = comparison.base
        if base.text != comparison.head.text and comparison.losses:
            blocks = decided([block for block in base.loose_text if not is_free(block)], base.text)
            entries = [entry.visible for entry in base.entries]
            path = comparison.head.path
            yield from _erasure(path, changes, comparison.losses, blocks, entries, LogKind.STATE)
    yield from _no_longer_readable(change)


def _losses(log: LogChange) -> Iterator[Finding]:
    """One for each run of blocks, since one decision may be many of them."""
    places = {block: place for place, block in enumerate(log.base.blocks)}
    runs: list[list[Loss]] = []
    for loss in log.losses:
        if loss.fixes:
            yield as_correction(_finding(log.path, [loss]))
        elif runs and places[loss.block] - places[runs[-1][-1].block] <= _WIDEST_GAP:
            runs[-1].append(loss)
        else:
            runs.append([loss])
    yield from (_finding(log.path, run) for run in runs)


def _finding(path: str, run: list[Loss]) -> Finding:
    worst = next((loss for loss in run if loss.successor is None), run[0])
    message = worst.message
    if len(run) > 1:
        message += f" In all, {len(run)} blocks are gone or reworded here."
    line = worst.successor.line if worst.successor else 1
    detail = _words_of([loss.block for loss in run])
    return Finding(DECISION_TEXT_LOST, path, line, message, _HINT, owner=path, detail=detail)


def _erasure(
    path: str,
    changes: LogChanges,
    losses: Sequence[Loss],
    blocks: Sequence[TextBlock],
    numbered: Sequence[str],
    kind: LogKind,
) -> Iterator[Finding]:
    """The log's decisions are its `blocks`, and the texts of its `numbered` ones."""
    total = word_count(blocks, kind) + sum(len(comparable_tokens(text)) for text in numbered)
    lost = {loss.block for loss in losses}
    gone = [block for block in blocks if block in lost]
    if word_count(gone, kind) * 3 >= total * 2:
        gone = changes.gone(gone)
    if gone and (words := word_count(gone, kind)) * 3 >= total * 2:
        first = Loss(gone[0], None, []).quoted
        message = (
            f"{words:,} of the {total:,} words of this log's decisions are gone, from {first}."
        )
        yield Finding(DECISION_ERASED, path, 1, message, _HINT, None, path, _words_of(gone))


def _no_longer_readable(change: Change) -> Iterator[Finding]:
    in_records = {record.path for record in change.head.records}
    for old, new in change.changed_logs.items():
        if change.head.text_log_kinds.get(new) in (None, LogKind.DIGEST) or new in in_records:
            continue
        now = change.head.text_logs.read(new)
        was_readable = change.base and not isinstance(change.base.text_logs.read(old), Unreadable)
        if isinstance(now, Unreadable) and was_readable:
            yield unreadable_file(new, now)


def _words_of(blocks: Sequence[TextBlock]) -> str:
    return " ".join(word for block in blocks for word in comparable_tokens(block.text))
