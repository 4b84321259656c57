"""The words in which teams write each status."""

from functools import cache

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


@cache
def known_statuses() -> dict[str, str]:
    """Each word or phrase, with the status that it means."""
    known = {}
    for status, synonyms in _SYNONYMS.items():
        for synonym in synonyms.split(","):
            for spelling in _in_both_genders(synonym.strip()):
                known[spelling] = status
    return known


def _in_both_genders(word: str) -> list[str]:
    if word.endswith("e@"):
        return [word.replace("@", ""), word.replace("@", "e")]
    return [word.replace("@", "o"), word.replace("@", "a")]
