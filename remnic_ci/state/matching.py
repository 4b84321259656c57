"""Which entry of one version is which entry of another, and what became of its words."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Literal, NamedTuple

from remnic_ci.state.entries import id_at
from remnic_ci.state.model import NOTES, SIX_FIELDS, STANDING, TITLE, Entry
from remnic_ci.text.words import changed_words, words, words_but_paths


class Context(NamedTuple):
    """What the rest of the change says about an edit."""

    path_exists: Callable[[str], bool] = lambda _: False
    added_slots: frozenset[tuple[str, int, str]] = frozenset()
    # Labels that the log already used, so that adding one is filling in a field.
    usual_fields: frozenset[str] = frozenset()


class Alteration(NamedTuple):
    field: str
    kind: Literal["edited", "rewritten"]
    before: list[str]
    after: list[str]

    @property
    def shown(self) -> str:
        return f"{self.field.capitalize()}: {changed_words(self.before, self.after)}"


def pair_up(old: Sequence[Entry], new: Sequence[Entry]) -> dict[Entry, Entry]:
    """By number and words; then by words alone, as a renumbering; then by number alone."""
    old_slots, new_slots = (Counter(entry.slot for entry in side) for side in (old, new))
    pairs: dict[Entry, Entry] = {}
    keys: tuple[Callable[[Entry], Hashable], ...] = (
        lambda e: (e.slot, e.text.rstrip()),
        lambda e: (e.slot, _everything(e)),
        lambda e: (e.slot, tuple(e.gist)),
        _everything,
        # With an intact number, equal gists are a coincidence or a copy, not a move.
        lambda e: tuple(e.gist) if old_slots[e.slot] != 1 or new_slots[e.slot] != 1 else (),
        lambda e: e.slot,
    )
    waiting_old, waiting_new = list(old), list(new)
    for key in keys:
        if not waiting_old:
            break
        candidates: dict[Hashable, deque[Entry]] = defaultdict(deque)
        for entry in waiting_new:
            candidates[key(entry)].append(entry)
        for entry in waiting_old:
            if (value := key(entry)) and candidates.get(value):
                pairs[entry] = candidates[value].popleft()
        taken = set(pairs.values())
        waiting_old = [entry for entry in waiting_old if entry not in pairs]
        waiting_new = [entry for entry in waiting_new if entry not in taken]
    return {entry: pairs[entry] for entry in old if entry in pairs}


def same_decision(one: Entry, other: Entry) -> bool:
    return one.gist == other.gist


def alterations(old: Entry, new: Entry, context: Context) -> list[Alteration]:
    if old.text == new.text and old.table == new.table:
        return []
    before, after = old.wording, new.wording
    if not new.active:
        # Striking through a retired entry says no more than its status does.
        before, after = ({k: _unstruck(v) for k, v in s.items()} for s in (before, after))
    if _in_order(before) == _in_order(after) or _as_written(old) == _as_written(new):
        return []
    before = _retitled(before, after)
    found = []
    for name in dict.fromkeys([*before, *after]):
        was, now = before.get(name, []), after.get(name, [])
        fillable = (
            name in (*SIX_FIELDS, TITLE, "forbid", "enforce", "supersedes", *context.usual_fields)
            or new.table
        )
        if was != now and (was or name == NOTES or not fillable):
            excused = (not was and name != NOTES) or _is_excused(name, old, new, context)
            found.append(Alteration(name, "edited" if excused else "rewritten", was, now))
    return found


def _is_excused(name: str, old: Entry, new: Entry, context: Context) -> bool:
    was, now = (e.fields[name].text if name in e.fields else "" for e in (old, new))
    exists = context.path_exists
    if was and now and words_but_paths(was, exists) == words_but_paths(now, exists):
        return True
    if context.added_slots.isdisjoint(_cited(now) - _cited(was)):
        return False
    remaining = iter(words(now))
    states_the_decision = name in ("decision", TITLE) or (name == NOTES and old.gist == words(was))
    return not states_the_decision or all(word in remaining for word in words(was))


def _cited(text: str) -> set[tuple[str, int, str]]:
    starts = (
        n for n, letter in enumerate(text) if letter.isupper() and not text[n - 1 : n].isalnum()
    )
    return {found.slot for n in starts if (found := id_at(text, n, len(text)))}


def _retitled(before: dict[str, list[str]], after: dict[str, list[str]]) -> dict[str, list[str]]:
    """A change of form may turn a title or bare prose into the Decision, or the reverse."""
    names = ("decision", TITLE, NOTES)
    renamed = dict(before)
    for name in (name for name in names if name in before and name not in after):
        if same := next((other for other in names if after.get(other) == before[name]), None):
            renamed.setdefault(same, renamed.pop(name))
    return renamed


def _everything(entry: Entry) -> tuple[str, ...]:
    return tuple(_unstruck(_in_order(entry.wording)))


def _in_order(wording: dict[str, list[str]]) -> list[str]:
    first = (TITLE, *SIX_FIELDS)
    names = [*filter(wording.__contains__, first), *sorted(wording.keys() - set(first))]
    return [word for name in names for word in wording[name]]


def _as_written(entry: Entry) -> list[str]:
    """Labels included, so that a label which a rewrap moved to a line's start changes nothing."""
    fields = (field for name, field in entry.fields.items() if name not in STANDING)
    labelled = entry.form != "table"
    return [w for f in fields for w in words(f"{f.label if labelled else f.name + ' '}{f.text}")]


def _unstruck(said: Iterable[str]) -> list[str]:
    return [word for word in said if word != "~~"]
