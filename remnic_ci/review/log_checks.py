"""The rules that guard every log by its text, whatever its form."""

from collections.abc import Iterator, Sequence

from remnic_ci.core.errors import Unreadable
from remnic_ci.core.paths import parent
from remnic_ci.core.text.equivalence import comparable_tokens
from remnic_ci.decisions.adr.read.discovery import is_side_folder
from remnic_ci.decisions.state.compare.lost_text import Loss, Rewordings, is_free
from remnic_ci.decisions.state.model import TextBlock
from remnic_ci.decisions.text_logs.discovery import LogKind
from remnic_ci.decisions.text_logs.reading import TextLog
from remnic_ci.review.sides.change import Change
from remnic_ci.review.sides.log_changes import LogChange, log_changes
from remnic_ci.rules.finding import Finding, unreadable_file
from remnic_ci.rules.logs import DECISION_ERASED, DECISION_TEXT_LOST, as_correction

# In blocks. A label, or a line that other decisions have too, may survive a decision.
_WIDEST_GAP = 4
_HINT = (
    "Put it back with `remnic-ci state restore --base BRANCH`, which keeps what you added. "
    "Text may move to another log or to a record, but no other file is guarded."
)


def lost_text(change: Change) -> Iterator[Finding]:
    for log in log_changes(change):
        yield from _losses(log)
        if log.losses and log.base.kind is not LogKind.DIGEST:
            lines = log.base.document.outline.lines
            records = ["\n".join(lines[own.start : own.stop]) for own in log.records]
            yield from _erasure(change, log, log.base.guarded(but=log.records), records)
    for comparison in change.state_comparisons:
        base = comparison.base
        if base.text != comparison.head.text and comparison.losses:
            as_text = TextLog(base.path, base.text, LogKind.STATE)
            log = LogChange(as_text, comparison.head.path, [], comparison.losses)
            blocks = [block for block in base.loose_text if not is_free(block)]
            yield from _erasure(change, log, blocks, [entry.visible for entry in base.entries])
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
    change: Change, log: LogChange, blocks: list[TextBlock], numbered: list[str]
) -> Iterator[Finding]:
    """The log's decisions are its `blocks`, and the texts of its `numbered` ones."""
    renamed = change.renames.get(log.base.path)
    if renamed and not is_side_folder(parent(renamed)):
        return  # Git found most of it under a name that is no log's. That only warns.
    blocks = log.base.decided(blocks)
    total = log.base.word_count(blocks) + sum(len(comparable_tokens(text)) for text in numbered)
    lost = {loss.block for loss in log.losses if not loss.fixes}
    gone = [block for block in blocks if block in lost]
    if change.base and log.base.word_count(gone) * 3 >= total * 2:
        old, new = change.base.text_logs.texts, change.head.text_logs.texts
        rewordings = Rewordings(old.blocks_changed_from(new), new.blocks_changed_from(old))
        gone = list(rewordings.gone(gone))
    if gone and (words := log.base.word_count(gone)) * 3 >= total * 2:
        first = Loss(gone[0], None, []).quoted
        message = (
            f"{words:,} of the {total:,} words of this log's decisions are gone, from {first}."
        )
        yield Finding(DECISION_ERASED, log.path, 1, message, _HINT, None, log.path, _words_of(gone))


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
