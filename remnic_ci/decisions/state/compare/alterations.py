"""What became of an entry's words, and whether that is upkeep or a rewrite."""

from collections.abc import Callable, Collection, Sequence
from typing import Literal, NamedTuple

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.corrections import Fix, corrected
from remnic_ci.core.text.equivalence import comparable_tokens, differing_tokens, equivalent
from remnic_ci.core.text.respacing import is_only_reformatted
from remnic_ci.core.text.tokens import STRIKE, changed_words, words, words_but_paths
from remnic_ci.decisions.state.ids import id_at
from remnic_ci.decisions.state.model import (
    DECISION,
    NOTES,
    RULES,
    SIX_FIELDS,
    STANDING,
    TITLE,
    Entry,
    Slot,
)
from remnic_ci.decisions.state.read.remarks import DATE_AFTER_A_TITLE

# Any of these can say what was decided, depending on the entry's form.
_STATEMENTS = (DECISION, TITLE, NOTES)
# A word added to one of these changes what is decided.
_BINDING = (DECISION, TITLE, "scope", *RULES)
_FILLABLE = (*SIX_FIELDS, TITLE, *RULES, "supersedes")
_CAPITAL_AT_WORD_START = lazy_pattern(r"(?<![^\W_])[A-Z]")
_BETWEEN_PARAGRAPHS = lazy_pattern(r"\n[ \t]*\n\s*")
_BETWEEN_BLOCKS = lazy_pattern(r"\n[ \t]*\n\s*|\n(?=[ \t]*(?:[-*+>] |\d{1,3}[.)] |[*_]{1,2}\w))")
# These only join the references of a Scope.
_JOINING_WORDS = frozenset({"and", "or", "e", "ou", "y", "et", "und", "+", "&", "none"})

# The text of each field, by its name.
Texts = dict[str, str]


class Context(NamedTuple):
    """What the rest of the change says about an edit."""

    path_exists: Callable[[str], bool] = lambda _: False
    added_slots: frozenset[Slot] = frozenset()
    # Labels that most entries have, so that adding one is filling in a field.
    usual_fields: frozenset[str] = frozenset()
    # The references that went stale in this change, and those that took their place.
    moved_references: Callable[[Entry, Entry], Collection[str]] = lambda _old, _new: ()


class Alteration(NamedTuple):
    field: str
    kind: Literal["edited", "rewritten"]
    before: list[str]
    after: list[str]
    # If there are any, nothing else about the field changed.
    fixes: tuple[Fix, ...] = ()

    @property
    def shown(self) -> str:
        return f"{self.field.capitalize()}: {changed_words(self.before, self.after)}"


def alterations(old: Entry, new: Entry, context: Context) -> list[Alteration]:
    if only_reformatted(old, new):
        return []
    # Striking through a retired entry says no more than its status does.
    before, after = _texts(old, unstruck=not new.active), _texts(new, unstruck=not new.active)
    if equivalent(_run_together(before), _run_together(after)):
        return []
    if equivalent(_with_labels(old), _with_labels(new)):
        return []
    before = _renamed_as_in(after, before)
    found = []
    for name in before | after:
        edit = _FieldEdit(name, before.get(name, ""), after.get(name, ""), old, new, context)
        if not edit.is_free():
            found.append(edit.alteration())
    return found


def only_reformatted(old: Entry, new: Entry) -> bool:
    """Not a word differs, the status included. A rewrap may yet have moved a field's border."""
    return old.columns == new.columns and is_only_reformatted(old.visible, new.visible)


def in_usual_order(names: Collection[str]) -> list[str]:
    usual = (TITLE, *SIX_FIELDS)
    return [name for name in usual if name in names] + sorted(set(names).difference(usual))


class _FieldEdit(NamedTuple):
    name: str
    was: str
    now: str
    old: Entry
    new: Entry
    context: Context

    def is_free(self) -> bool:
        if not self.was:
            return self._fills_in_a_field()
        if equivalent(self.was, self.now):
            return True
        if self.name == TITLE:
            return equivalent(self.was, DATE_AFTER_A_TITLE.sub("", self.now))
        if self.name == "enforce":
            # The grammar takes 10 ms to import, and few changes touch a rule.
            from remnic_ci.decisions.constraints import sentences_in

            return set(sentences_in(self.was)) < set(sentences_in(self.now))
        return self.name == "scope" and self._follows_moved_files()

    def alteration(self) -> Alteration:
        before, after = words(self.was), words(self.now)
        if before == after or comparable_tokens(self.was) == comparable_tokens(self.now):
            # Fingerprints use `words`, unless those are blind to the difference.
            before, after = differing_tokens(self.was, self.now)
        mended = self
        if self.name not in RULES:
            was, now, fixes = corrected(self.was, self.now)
            mended = self._replace(was=was, now=now)
            if mended.is_free():
                return Alteration(self.name, "edited", before, after, tuple(fixes))
        if mended._is_upkeep():
            return Alteration(self.name, "edited", before, after)
        return Alteration(self.name, "rewritten", before, after)

    def _fills_in_a_field(self) -> bool:
        if self.name == NOTES:
            return False
        usual = self.name in _FILLABLE or self.name in self.context.usual_fields
        return usual or self.name in self.new.columns

    def _follows_moved_files(self) -> bool:
        moved = self.context.moved_references(self.old, self.new)
        return bool(moved) and _words_but(moved, self.was) == _words_but(moved, self.now)

    def _is_upkeep(self) -> bool:
        if not self.was or self._changes_only_paths() or self._appends_a_block():
            return True
        keeps_every_word = _is_subsequence(comparable_tokens(self.was), comparable_tokens(self.now))
        states_the_decision = self.name in (DECISION, TITLE) or (
            self.name == NOTES and self.old.statement == self.old.words_by_field.get(NOTES)
        )
        if not self.context.added_slots.isdisjoint(_cited(self.now) - _cited(self.was)):
            return keeps_every_word or not states_the_decision
        return keeps_every_word and not states_the_decision and self.name not in _BINDING

    def _changes_only_paths(self) -> bool:
        if not self.now or words(self.was) == words(self.now):
            return False
        exists = self.context.path_exists
        return words_but_paths(self.was, exists) == words_but_paths(self.now, exists)

    def _appends_a_block(self) -> bool:
        """A note below an entry reads as more of whichever field comes last."""
        field = self.new.fields.get(self.name)
        if field is None or self.name in RULES:
            return False
        if not field.label:
            between = _BETWEEN_BLOCKS
        elif field.span.end >= self.new.span.start + len(self.new.visible.rstrip()):
            between = _BETWEEN_PARAGRAPHS
        else:
            return False
        old_blocks = len(between.split(self.was))
        return equivalent(self.was, "\n\n".join(between.split(self.now)[:old_blocks]))


def _texts(entry: Entry, *, unstruck: bool) -> Texts:
    texts = {name: entry.fields[name].text for name in entry.words_by_field}
    if unstruck:
        return {name: text.replace(STRIKE, "") for name, text in texts.items()}
    return texts


def _run_together(texts: Texts) -> str:
    return "\n\n".join(texts[name] for name in in_usual_order(texts))


def _with_labels(entry: Entry) -> str:
    """As written, so that a label which a rewrap moved to a line's start changes nothing."""
    pieces = []
    for name, field in entry.fields.items():
        if name in STANDING:
            continue
        if entry.form == "table":
            pieces.append(f"{name} {field.text}")
        else:
            pieces.append(field.label + field.text)
    return "\n\n".join(pieces)


def _renamed_as_in(after: Texts, before: Texts) -> Texts:
    """A change of form may turn a title or bare prose into the Decision, or the reverse."""
    renamed = dict(before)
    for name in _STATEMENTS:
        if name not in before or name in after:
            continue
        for other in _STATEMENTS:
            if other in after and equivalent(after[other], before[name]):
                renamed.setdefault(other, renamed.pop(name))
                break
    return renamed


def _words_but(references: Collection[str], text: str) -> list[str]:
    for reference in sorted(references, key=len, reverse=True):
        text = text.replace(reference, " ")
    return [word for word in words(text) if word not in _JOINING_WORDS]


def _is_subsequence(part: Sequence[str], whole: Sequence[str]) -> bool:
    remaining = iter(whole)
    return all(word in remaining for word in part)


def _cited(text: str) -> set[Slot]:
    slots = set()
    for capital in _CAPITAL_AT_WORD_START.finditer(text):
        if found := id_at(text, capital.start(), len(text)):
            slots.add(found.slot)
    return slots
