"""A three-way merge of one entry, whose status and words may change on different sides."""

from remnic_ci.core.errors import Refused
from remnic_ci.core.text.three_way import Versions
from remnic_ci.decisions.state.compare.alterations import Context, alterations
from remnic_ci.decisions.state.model import Entry
from remnic_ci.decisions.state.write.edits import EntryText, status_edit

BY_HAND = "Resolve it by hand, keeping every entry."


def merged_entry(base: Entry | None, ours: Entry | None, theirs: Entry | None) -> EntryText:
    """At least one version has the entry."""
    if ours is None or theirs is None:
        if base:
            raise Refused(
                f"One side removed {base.id}. To keep it, run "
                "`remnic-ci state restore --base auto`, then `git add` the file."
            )
        added = ours or theirs
        assert added
        return EntryText.of(added)
    if _written_alike(ours, theirs):
        return EntryText.of(ours)
    base = base or _stand_in_for_the_base(ours, theirs)
    return _with_both_changes(Versions(base, ours, theirs))


def _written_alike(one: Entry, other: Entry) -> bool:
    return one.text.rstrip() == other.text.rstrip()


def _stand_in_for_the_base(ours: Entry, theirs: Entry) -> Entry:
    """Both sides may have taken the same entry from elsewhere, and one have retired it since."""
    if alterations(ours, theirs, Context()) or alterations(theirs, ours, Context()):
        raise Refused(f"Both sides added {ours.id}, in different words. {BY_HAND}")
    for side in (ours, theirs):
        if side.status == "accepted":
            return side
    if ours.status_text != theirs.status_text:
        raise Refused(f"Both sides changed the status of {ours.id}. {BY_HAND}")
    return ours


def _with_both_changes(entries: Versions[Entry]) -> EntryText:
    bodies = entries.each(lambda entry: EntryText.of(entry, status_edit(entry, "")).text)
    if bodies.conflict:
        raise Refused(f"Both sides edited {entries.ours.id}. {BY_HAND}")
    statuses = entries.each(lambda entry: entry.status_text)
    if statuses.conflict:
        raise Refused(f"Both sides changed the status of {entries.ours.id}. {BY_HAND}")
    chosen = entries.theirs
    if bodies.merged == bodies.ours:
        chosen = entries.ours
    if chosen.status_text == statuses.merged:
        return EntryText.of(chosen)
    return EntryText.of(chosen, status_edit(chosen, statuses.merged))
