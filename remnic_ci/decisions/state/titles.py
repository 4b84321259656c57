"""What the title of a heading says about the text under it."""

import re

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.vocabulary import fold

# All patterns are for folded text: lower case, without accents.
_DECISIONS = lazy_pattern(
    r"\bdecis(?:ions?|ao|oes|ion[ei]|iones)\b(?![ -](?:engine|tree|maker|support|service|api)s?\b)"
    r"|entscheidung|beschluss|решени[яи]|决策|决定|決策|決定|" + fold("결정")
)
# These speak of decisions too, but never name the log.
_DECIDED = lazy_pattern(r"\b(?:decided|decidid[oa]s?|adrs)\b")
# Words that change nothing: "Recent Decisions" and "Decision log" are both the usual log.
_DECORATIONS = frozenset(
    """log logs record records register recent key architecture architectural project technical
    design made snapshot session current latest last note notes the of de do da ad ads adr adrs
    registro registradas recentes arquiteturais arquitetura projeto tecnicas tomadas sessao atual
    """.split()  # noqa: SIM905
)
_USUAL_LOG = ({"decisions"}, {"decision"}, {"decisoes"}, {"decisiones"})
_HANDOFF = ({"handoff"}, {"hand", "off"}, {"handover"}, {"passagem", "bastao"})
_NOT_MADE_YET = lazy_pattern(
    r"""
    \b (?: open | pending | deferred | needed | required | awaiting | outstanding | unresolved
         | upcoming | future | proposed | questions? | to[ ](?:make|take|be|confirm|revisit)
         | pend[ie]\w+ | abert[oa]s? | abiertas? | adiadas? | futuras? | a[ ]tomar | aguardando
         | ouvertes? | en[ ]attente | offene? ) \b
    | 待 | 未
    """,
    re.VERBOSE,
)
_OLDER = lazy_pattern(
    r"previous|prior|archiv|arquiv|histor|older|anterior|antig|superseded|deprecated|retired"
)
_SUMMARY = lazy_pattern(r"\b(?:index|summary|overview|contents|indice|resumo|resumen|sumario)\b")
_THE_FILE = lazy_pattern(r"\b(?:state|estado|status|memory|memoria|handoff)\b")
_EMOJI_CODE = lazy_pattern(r":\w+:")
# Where a remark starts, as in "Decisions (last 60 days)" or "Handoff — 6 May".
_REMARK = lazy_pattern(r"[(\[—–]|: | - ")
_OPENING_OF_A_REMARK = 12


def speaks_of_decisions(title: str) -> bool:
    text = fold(title).replace("_", " ")
    return bool(_DECISIONS.search(text) or _DECIDED.search(text))


class Title:
    def __init__(self, text: str) -> None:
        self._text = fold(_EMOJI_CODE.sub("", text)).replace("_", " ")
        self._name, *remark = _REMARK.split(self._text, maxsplit=1)
        # Only its opening tells, as in "Handoff (previous)".
        self._remark = "".join(remark)[:_OPENING_OF_A_REMARK]

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(re.findall(r"[^\W_]+", self._text))

    @property
    def names_decisions_made(self) -> bool:
        return bool(_DECISIONS.search(self._text)) and not self._is_undecided

    @property
    def names_the_usual_log(self) -> bool:
        return self._telling_words in _USUAL_LOG and not self.names_an_archive

    @property
    def names_an_archive(self) -> bool:
        return bool(_OLDER.search(f"{self._name} {self._remark}"))

    @property
    def names_a_summary(self) -> bool:
        """Or something else that only mentions decisions, as "Progress (see Decisions)" does."""
        return bool(_SUMMARY.search(self._name)) or not _DECISIONS.search(self._name)

    @property
    def names_the_handoff(self) -> bool:
        if self._telling_words not in _HANDOFF:
            return False
        return not self.names_an_archive and not self._is_undecided

    @property
    def names_open_questions(self) -> bool:
        """As "Pending decisions" and "Open questions" do, and "Use an open format" does not."""
        return self._is_undecided and (speaks_of_decisions(self._text) or not self.words[2:])

    @property
    def names_the_file(self) -> bool:
        """As in "# Project state and decisions"."""
        return bool(_THE_FILE.search(self._text))

    @property
    def _is_undecided(self) -> bool:
        return bool(_NOT_MADE_YET.search(f"{self._name} {self._remark}"))

    @property
    def _telling_words(self) -> set[str]:
        return set(re.findall(r"[a-z]+", self._name)) - _DECORATIONS
