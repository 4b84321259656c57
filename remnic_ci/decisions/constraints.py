"""The rules that a decision states under `enforce` and `forbid`.

The code calls them constraints, since a "rule" is what raises a finding.
"""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from remnic_ci.core.errors import RemnicError
from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.core.text.phrases import one_line, quote
from remnic_ci.decisions.constraint_forms import EXAMPLES, Ban, Form, parse_form, spellings
from remnic_ci.decisions.model import Decision

HOW_TO_WRITE = "Write it as one of: " + "; ".join(f"`{example}`" for example in EXAMPLES) + "."
_LONGEST_SENTENCE = 4000
_LONGEST_ARROW = 500
_AT_RUNTIME = " at runtime"

_QUOTING = lazy_pattern(r"""[`"'\\]""")
_NO_RULE = lazy_pattern(r"(?i)\s*(?:none|nothing|n/a|[-—])?\.?\s*")
# `;`, or the bullet of a list. A star that a keyword follows is a glob.
_BETWEEN_SENTENCES = lazy_pattern(
    r";|<br ?/?>|(?:^|\n)[ \t]*(?:[-+]|\*(?! +(?:must|may|are) )|\d{1,3}\.) +"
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
    (?P<target> [^\s>→]+? ) \.?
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
    # Type-only imports are allowed.
    at_runtime: bool
    # It stands under `forbid`, as `a -> b`.
    is_arrow: bool = False

    @property
    def sentence(self) -> str:
        """As it would stand under `enforce`."""
        arrow = self.is_arrow and _ARROW.fullmatch(self.text[:_LONGEST_ARROW])
        if arrow:
            return f"{arrow['importer']} must not import {arrow['target']}{_AT_RUNTIME}"
        return self.text

    @property
    def binds(self) -> bool:
        return self.form is not None and self.decision.status == "accepted"


def constraints_of(decision: Decision) -> list[Constraint]:
    constraints = []
    for text, line in decision.enforces:
        for sentence in sentences_in(text):
            at_runtime = sentence.lower().endswith(_AT_RUNTIME)
            constraints.append(Constraint(decision, sentence, line, _form(sentence), at_runtime))
    for text, line in decision.forbids:
        for arrow in _arrows_in(text):
            ban = _ban(arrow)
            constraints.append(
                Constraint(decision, arrow, line, ban, at_runtime=True, is_arrow=True)
            )
    return constraints


def rules_of(decision: Decision) -> list[str]:
    """Its well-formed rules, each as it would stand under `enforce`."""
    return [constraint.sentence for constraint in constraints_of(decision) if constraint.form]


def checked_rules(text: str) -> list[str]:
    """The rules in a writer's `--enforce`. One that could never work is refused."""
    sentences = sentences_in(text)
    for sentence in sentences or [text]:
        if _form(sentence) is None:
            raise RemnicError(f"{quote(sentence)} is not a rule. {HOW_TO_WRITE}")
    return sentences


def sentences_in(text: str) -> list[str]:
    sentences = []
    for piece in _BETWEEN_SENTENCES.split(html.unescape(text)):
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
    return one_line(_QUOTING.sub("", text)).removesuffix(".")


def _form(sentence: str) -> Form | None:
    if len(sentence) > _LONGEST_SENTENCE:
        return None
    if sentence.lower().endswith(_AT_RUNTIME):
        sentence = sentence[: -len(_AT_RUNTIME)]
    return parse_form(sentence)


def _arrows_in(text: str) -> Iterator[str]:
    unwrapped = _WRAPPED_AT_ARROW.sub(" ", _QUOTING.sub("", html.unescape(text)))
    for part in _BETWEEN_ARROWS.split(unwrapped):
        if not _NO_RULE.fullmatch(part):
            yield part.strip()


def _ban(arrow: str) -> Ban | None:
    found = _ARROW.fullmatch(arrow[:_LONGEST_ARROW])
    if found is None:
        return None
    return Ban(spellings(found["importer"]), spellings(found["target"]))
