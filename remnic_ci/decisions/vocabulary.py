"""The words in which teams write each status."""

import unicodedata
from functools import cache

# Accents do not count. `@` stands for both genders: o and a, or é and ée.
_SYNONYMS = {
    "proposed": """proposed, proposal, propose@, proposing, draft, drafted, drafting, incomplete,
        wip,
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
        待定, 讨论, 待审, 审核中, 评审中, 计划中, 进行中, 提議, to be reviewed, awaiting review,
        awaiting approval, needs review, for review, candidate, undecided, 検討, 下書き, ドラフト,
        保留, レビュー, 議論中, 審議中, 承認待ち, 未承認, 未決定, 暫定, 제안, 초안, 검토, 보류,
        논의, 승인 대기, 진행 중, предложено, предложен, черновик, на рассмотрении, bozza""",
    "accepted": """accepted, accept, active, approved, adopted, implemented, done, decided, agreed,
        final, finalized, finalised, complete, completed, confirmed, ratified, in force, in effect,
        amended, extended, clarified, partially implemented, partially accepted, aceit@, aceite,
        aceptad@, ativ@, activ@, aprovad@, aprobad@, adotad@, adoptad@, implementad@, concluid@,
        decidid@, confirmad@, feit@, hech@, vigente, em vigor, en vigor, accepte@, actif,
        approuve@, adopte@, implemente@, valide@, decide@, termine@, en vigueur, akzeptiert,
        angenommen, aktiv, genehmigt, beschlossen, entschieden, umgesetzt, implementiert,
        erledigt, 接受, 通过, 采纳, 采用, 批准, 完成, 实施, 实现, 生效, 通過, 採納,
        living, live, mandatory, binding, enforced, effective, current, in use, established,
        承認, 採用, 採択, 受理, 受諾, 受け入れ, 決定, 確定, 合意, 有効, 実装済, 適用中, 승인, 채택,
        수락, 확정, 결정됨, 적용, 구현됨, 완료, 활성, принято, принят, утверждено, утвержден,
        accettat@, approvat@, valid, locked, applied""",
    "superseded": """superseded, superceded, superseeded, replaced, substituid@, sustituid@,
        reemplazad@, superad@, supersedid@, remplace@, ersetzt, abgelost, 取代, 替代, 替换,
        置換, 置き換え, 置換え, 差し替え, 代替, 대체, 교체, заменено, заменен, sostituit@""",
    "rejected": """rejected, declined, withdrawn, abandoned, cancelled, canceled, discarded,
        not accepted, not adopted, rejeitad@, rechazad@, recusad@, descartad@, cancelad@, retirad@,
        rejete@, refuse@, abandonne@, abgelehnt, verworfen, zuruckgezogen, 拒绝, 驳回, 否决, 撤回,
        拒絕, 却下, 棄却, 不採用, 不承認, 否決, 拒否, 取り下げ, 廃案, 거부, 거절, 기각, 반려, 철회,
        отклонено, отклонен, rifiutat@""",
    "deprecated": """deprecated, obsolete, obsoleted, retired, reverted, revoked, outdated,
        obsolet@, depreciad@, deprecad@, descontinuad@, revertid@, revogad@, revocad@, deprecie@,
        perime@, veraltet, obsolet, uberholt, 弃用, 废弃, 废止, 过时, 棄用, 非推奨, 廃止,
        廃棄, 撤廃, 폐기, 폐지, 사용 중단, устарело, устарел""",
}
_FIRST_UNSPACED_LETTER = "\u3040"
PARTLY = (
    "partially", "partly", "partial", "mostly", "largely", "in part", "parcialmente", "em parte",
    "en parte", "partiellement", "en partie", "teilweise", "部分", "一部", "일부", "부분",
)  # fmt: skip


def fold(text: str) -> str:
    """Lower case, without accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    # Korean syllables were taken apart too.
    return unicodedata.normalize("NFC", bare)


@cache
def known_statuses() -> dict[str, str]:
    """Each word or phrase, with the status that it means."""
    known = {}
    for status, synonyms in _SYNONYMS.items():
        for synonym in synonyms.split(","):
            for spelling in _in_both_genders(synonym.strip()):
                known[fold(spelling)] = status
    return known


@cache
def unspaced_terms() -> list[str]:
    """Those of Chinese, Japanese and Korean. "Awaiting approval" comes before "approval"."""
    terms = [term for term in known_statuses() if term >= _FIRST_UNSPACED_LETTER]
    return sorted(terms, key=len, reverse=True)


def _in_both_genders(word: str) -> list[str]:
    if word.endswith("e@"):
        return [word.replace("@", ""), word.replace("@", "e")]
    return [word.replace("@", "o"), word.replace("@", "a")]
