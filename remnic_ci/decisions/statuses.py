"""The five statuses, and the many ways in which people write them."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from remnic_ci.core.errors import nearest
from remnic_ci.core.patterns import lazy_pattern

STATUSES = ("proposed", "accepted", "superseded", "rejected", "deprecated")
ACTIVE = ("proposed", "accepted")

# Without accents. `@` stands for both genders: o and a, or é and ée.
_SYNONYMS = {
    "proposed": """proposed, proposal, propose@, proposing, draft, drafted, drafting, wip,
        work in progress, in progress, pending, planned, provisional, experimental, on hold, open,
        in review, under review, in consideration, under consideration, in discussion, review,
        under discussion, ready for review, request for comments, rfc, deferred, postponed,
        tentative, not implemented, not yet implemented, not started, not yet accepted,
        propost@, propuest@, rascunho, borrador, pendente, pendiente, planejad@, planead@,
        planificad@, provisori@, em revisao, em analise, em andamento, em discussao, em espera,
        en revision, en espera, en progreso, en curso, en discusion, adiad@, proposition,
        brouillon, en attente, en cours, en discussion, a l etude, planifie@, provisoire,
        experimentale, vorgeschlagen, vorschlag, entwurf, ausstehend, geplant, vorlaufig, offen,
        in arbeit, in prufung, in bearbeitung, experimentell, 提议, 提案, 建议, 拟议, 草案, 草稿,
        待定, 讨论, 待审, 审核中, 评审中, 计划中, 进行中, 提議""",
    "accepted": """accepted, accept, active, approved, adopted, implemented, done, decided, agreed,
        final, finalized, finalised, complete, completed, confirmed, ratified, in force, in effect,
        amended, extended, clarified, partially implemented, partially accepted, aceit@, aceite,
        aceptad@, ativ@, activ@, aprovad@, aprobad@, adotad@, adoptad@, implementad@, concluid@,
        decidid@, confirmad@, feit@, hech@, vigente, em vigor, en vigor, accepte@, actif,
        approuve@, adopte@, implemente@, valide@, decide@, termine@, en vigueur, akzeptiert,
        angenommen, aktiv, genehmigt, beschlossen, entschieden, umgesetzt, implementiert,
        erledigt, 接受, 通过, 采纳, 采用, 批准, 完成, 实施, 实现, 生效, 通過, 採納""",
    "superseded": """superseded, superceded, superseeded, replaced, substituid@, sustituid@,
        reemplazad@, superad@, supersedid@, remplace@, ersetzt, abgelost, 取代, 替代, 替换""",
    "rejected": """rejected, declined, withdrawn, abandoned, cancelled, canceled, discarded,
        not accepted, not adopted, rejeitad@, rechazad@, recusad@, descartad@, cancelad@, retirad@,
        rejete@, refuse@, abandonne@, abgelehnt, verworfen, zuruckgezogen, 拒绝, 驳回, 否决, 撤回,
        拒絕""",
    "deprecated": """deprecated, obsolete, obsoleted, retired, reverted, revoked, outdated,
        obsolet@, depreciad@, deprecad@, descontinuad@, revertid@, revogad@, revocad@, deprecie@,
        perime@, veraltet, obsolet, uberholt, 弃用, 废弃, 废止, 过时, 棄用""",
}
PARTLY = (
    "partially", "partly", "partial", "mostly", "largely", "in part", "parcialmente", "em parte",
    "en parte", "partiellement", "en partie", "teilweise", "部分",
)  # fmt: skip
_FILLERS = frozenset({"status", "fully", "now", "currently"})
_MONTH = lazy_pattern(r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*$")
_NOT_WORDS = lazy_pattern(
    r"\]\([^()\n]*\)|</?[a-zA-Z][^<>\n]*>|(?<!\w):[a-z0-9_+-]{1,40}:|\[[ xX]\]"
)
_STRUCK = lazy_pattern(r"~~[^~]+~~|<(del|s|strike)>[^<]*</\1>")
_WORD = lazy_pattern(r"(?:[^\W\d_]|[\u0300-\u036f])+|\d+[a-zA-Z]{0,2}")
_LONGEST_PHRASE = 4


class Reading(NamedTuple):
    """What a status text says. `start` and `end` locate the deciding words in it."""

    status: str | None
    word: str
    start: int = 0
    end: int = 0


def fold(text: str) -> str:
    """Lower case, without accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def without_struck(text: str) -> str:
    """Blank out struck-through words, unless nothing else is there. Positions stay."""
    standing = _STRUCK.sub(_blank, text)
    return standing if _WORD.search(standing) else text


def read_status(text: str, own_words: Mapping[str, str] | None = None) -> Reading:
    """The leading word or phrase decides. An unknown one gives no status."""
    visible = _NOT_WORDS.sub(_blank, without_struck(text[:1000]))
    found = list(_WORD.finditer(visible))[:20]
    words = [fold(word[0]) for word in found]
    while words and _is_preamble(words):
        del words[0], found[0]
    if not words:
        return Reading(None, "")
    own = {" ".join(_WORD.findall(fold(k))): v for k, v in (own_words or {}).items()}
    for length in range(min(_LONGEST_PHRASE, len(words)), 0, -1):
        phrase = " ".join(words[:length])
        if status := own.get(phrase) or _vocabulary().get(phrase):
            limited = status == "superseded" and _starts_partly(words[length:])
            status = "accepted" if limited else status
            return Reading(status, phrase, found[0].start(), found[length - 1].end())
    status = _partly(words) or _chinese(words[0], "".join(words))
    return Reading(status, words[0], found[0].start(), found[0].end())


def nearest_status(word: str) -> str | None:
    return nearest(word, (*STATUSES, "active", "draft", "approved", "implemented"))


@cache
def _vocabulary() -> dict[str, str]:
    vocabulary: dict[str, str] = {}
    for status, synonyms in _SYNONYMS.items():
        for synonym in map(str.strip, synonyms.split(",")):
            endings = ("", "e") if synonym.endswith("e@") else ("o", "a")
            vocabulary |= {synonym.replace("@", ending): status for ending in endings}
    return vocabulary


def _is_preamble(words: list[str]) -> bool:
    dated = bool(_MONTH.match(words[0])) and any(word[0].isdigit() for word in words[1:2])
    known = words[0] in _vocabulary()
    return words[0][0].isdigit() or (
        not known and (dated or (words[0] in _FILLERS and bool(words[1:])))
    )


def _starts_partly(words: list[str]) -> bool:
    return any(" ".join(words[:length]) in PARTLY for length in (1, 2))


def _partly(words: list[str]) -> str | None:
    """What is partly superseded or partly done still stands."""
    known = any(word in _vocabulary() for word in words[1:3])
    return "accepted" if known and _starts_partly(words) else None


def _chinese(first: str, whole: str) -> str | None:
    """Chinese has no spaces, and names the successor before the verb."""
    if first.isascii():
        return None
    if first.startswith("部分"):
        return "accepted"
    stem = first.removeprefix("已经").removeprefix("已")
    terms = [term for term in _vocabulary() if not term.isascii()]
    passive = stem.startswith(("被", "由"))
    matches = (term for term in terms if (term in whole if passive else stem.startswith(term)))
    return next((_vocabulary()[term] for term in matches), None)


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])
