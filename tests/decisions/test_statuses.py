"""The words in which people write a status."""

import pytest

from remnic_ci.decisions.statuses import read_status

SPELLINGS = {
    "proposed": [
        "WIP",
        "Under review",
        "🚧 _Draft_",
        "pendente",
        "Proposée",
        "Entwurf",
        "提议",
        "Not implemented",
    ],
    "accepted": [
        "2024-05-06: DONE",
        "May 6, 2024 - approved",
        "Implementada",
        "Acceptée",
        "已通过",
        "部分取代",
        "Partially superseded by 9",
        "Superseded in part",
        "active; the paths superseded by AD-040",
    ],
    "superseded": [
        "Superceded by 3",
        "~~Accepted~~ Replaced",
        "Substituída",
        "ersetzt",
        "已被 ADR-3 取代",
        ":x: superseded",
    ],
    "rejected": ["[Declined](a.md)", "Withdrawn", "Rechazado", "Status: rejected"],
    "deprecated": ["Obsolète", "Reverted", "已弃用"],
}


@pytest.mark.parametrize(
    ("text", "status"), [(text, status) for status in SPELLINGS for text in SPELLINGS[status]]
)
def test_the_leading_words_decide(text, status):
    assert read_status(text).status == status


@pytest.mark.parametrize("text", ["", "acepted", "no", "shipped", "partially", "其他"])
def test_an_unknown_word_gives_no_status(text):
    assert read_status(text).status is None
