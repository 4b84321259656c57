"""The card's optional model-written summary."""

import os

from remnic_ci.card.stored import with_summary
from remnic_ci.config.settings import CARD_LLM_SUMMARY, CARD_MAX_BYTES
from remnic_ci.project.opening import Project


def summarised(project: Project, card: str) -> str:
    """The card with its summary if that is switched on and works, else the plain card."""
    if not project.config[CARD_LLM_SUMMARY]:
        return card
    from remnic_ci.card.summarizer import NoSummary, summarize

    try:
        text = with_summary(card, summarize(card, os.environ), project.config[CARD_MAX_BYTES])
        if text == card:
            raise NoSummary("the card leaves it no room under `card.max-bytes`")
    except NoSummary as failure:
        project.invocation.remark(f"The card has no summary: {failure}.")
        return card
    return text
