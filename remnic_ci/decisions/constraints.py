"""The rules that a decision states under `enforce` and `forbid`.

The code calls them constraints, since a "rule" is what raises a finding.
"""

import html
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.phrases import quote
from remnic_ci.decisions.forms.form import AT_RUNTIME, Form
from remnic_ci.decisions.forms.grammar import read_form
from remnic_ci.decisions.forms.imports import Ban
from remnic_ci.decisions.forms.lists import NoRule, sealed, spellings, unsealed
from remnic_ci.decisions.model import Decision

_LONGEST_ARROW = 500

_QUOTES = lazy_pattern(r"""[`"']""")
# A backslash as in `App\Db` or `src\*`. Any other only escapes Markdown, as in `src/\*`.
_SEPARATING_BACKSLASH = lazy_pattern(r"(?<=[\w*.])\\+(?=[^\W_])|^[^\s/.]*[^\W_]\\(?=[*{])")
_NO_RULE = lazy_pattern(r"(?i)\s*(?:none|nothing|n/a|[-—])?\.?\s*")
# `;`, or the bullet of a list. A star that a keyword follows is a glob.
_BETWEEN_SENTENCES = lazy_pattern(
    r";|<br ?/?>|(?:^|\n)[ \t]*(?:[-+]|\*(?! +(?:must|may|are|containing) )|\d{1,3}\.) +"
)
# What may also part two rules, but is more often a wrapped line or a list of names.
_DOUBTFUL_BREAKS = (lazy_pattern(r"\n"), lazy_pattern(r"`[\s,]+(?:and\s+)?`"))
_BETWEEN_ARROWS = lazy_pattern(r"[;\n]|,(?![^{}]{0,200}\})")
_WRAPPED_AT_ARROW = lazy_pattern(r"(?<=[>→])[ \t]*\n|\n(?=[ \t]*(?:->|→))")
_ARROW = lazy_pattern(
    r"""
    (?: [-+]\ + | \*\ +(?![-→]) )?      # a bullet, but not the glob of `* -> moment`
    (?P<importer> [^\s>→]+? )
    \ * (?: -> | → ) \ *
    (?P<target> [^\s>→]+?/\.\.\. | [^\s>→]+? ) \.?
    """,
    re.VERBOSE,
)


class Constraint(NamedTuple):
    decision: Decision
    # As written, without its quoting.
    text: str
    line: int
    # None if the text has none of the forms.
    form: Form | None
    # It stands under `forbid`, as `a -> b`.
    is_arrow: bool = False

    @property
    def sentence(self) -> str:
        """As it would stand under `enforce`."""
        arrow = self.is_arrow and _ARROW.fullmatch(self.text[:_LONGEST_ARROW])
        if arrow:
            return f"{arrow['importer']} must not import {arrow['target']} {AT_RUNTIME}"
        return self.text

    @property
    def binds(self) -> bool:
        return self.form is not None and self.decision.status == "accepted"


def constraints_of(decision: Decision) -> list[Constraint]:
    constraints = []
    for text, line in decision.enforces:
        for sentence in sentences_in(text):
            constraints.append(Constraint(decision, sentence, line, _form(sentence)))
    for text, line in decision.forbids:
        for arrow in _arrows_in(text):
            constraints.append(Constraint(decision, arrow, line, _ban(arrow), is_arrow=True))
    return constraints


def rules_of(decision: Decision) -> list[str]:
    """Its well-formed rules, each as it would stand under `enforce`."""
    return [constraint.sentence for constraint in constraints_of(decision) if constraint.form]


def checked_rules(text: str) -> list[str]:
    """The rules in a writer's `--enforce`. One that could never work is refused."""
    sentences = sentences_in(text)
    for sentence in sentences or [text]:
        read_rule(sentence)
    return sentences


def read_rule(text: str) -> Form:
    """One rule, as a person types it."""
    try:
        return read_form(_unquoted(sealed(text)))
    except NoRule as refusal:
        raise NoRule(f"{quote(text)} is not a rule: {refusal.problem}", refusal.hint) from None


def sentences_in(text: str) -> list[str]:
    sentences = []
    for piece in _BETWEEN_SENTENCES.split(html.unescape(sealed(text))):
        sentences += _split_if_several(piece)
    return [sentence for sentence in sentences if not _NO_RULE.fullmatch(sentence)]


def _split_if_several(piece: str) -> list[str]:
    whole = _unquoted(piece)
    if _form(whole) is None:
        for doubtful_break in _DOUBTFUL_BREAKS:
            parts = [_unquoted(part) for part in doubtful_break.split(piece.strip())]
            # One line of prose must not switch off the rules around it.
            if any(map(_form, parts)):
                return parts
    return [whole]


def _unquoted(text: str) -> str:
    """A sealed sentence without its markup, and with its texts in double quotes."""
    words = " ".join(filter(None, map(_unescaped, _QUOTES.sub("", text).split())))
    # The last dot of Go's `internal/...` is no full stop.
    return unsealed(words if words.endswith("/...") else words.removesuffix("."))


def _unescaped(word: str) -> str:
    if _SEPARATING_BACKSLASH.search(word):
        return re.sub(r"\\+", r"\\", word)
    return word.replace("\\", "")


@lru_cache(maxsize=4096)
def _form(sentence: str) -> Form | None:
    with suppress(NoRule):
        return read_form(sentence)
    return None


def _arrows_in(text: str) -> Iterator[str]:
    plain = re.sub(r"\S+", lambda word: _unescaped(word[0]), _QUOTES.sub("", html.unescape(text)))
    for part in _BETWEEN_ARROWS.split(_WRAPPED_AT_ARROW.sub(" ", plain)):
        if not _NO_RULE.fullmatch(part):
            yield part.strip()


def _ban(arrow: str) -> Ban | None:
    found = _ARROW.fullmatch(arrow[:_LONGEST_ARROW])
    if found is None:
        return None
    names = (spellings(found["importer"]), spellings(found["target"]))
    return Ban(*names, endings=frozenset({AT_RUNTIME}))
