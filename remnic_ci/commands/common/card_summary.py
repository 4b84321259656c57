"""The model-written summary that `check` and `card` may add to a card."""

import os

from remnic_ci.codebase.card.stored import with_summary
from remnic_ci.project.config.settings import CARD_LLM_SUMMARY, CARD_MAX_BYTES
from remnic_ci.project.opening import Project


def summarised(project: Project, card: str) -> str:
    """The card with a model's summary if that is switched on and works, else the plain card."""
    if not project.config[CARD_LLM_SUMMARY]:
        return card
    # Imported here: an HTTP client costs more than 10 ms, and few runs need one.
    from remnic_ci.codebase.card.summarizer import NoSummary, summarize

    max_bytes = project.config[CARD_MAX_BYTES]
    try:
        text = card
        # A request may cost money, so make none whose answer could not be shown.
        if with_summary(card, "Word.", max_bytes) != card:
            text = with_summary(card, summarize(card, os.environ), max_bytes)
        if text == card:
            raise NoSummary("the card leaves it no room under `card.max-bytes`")
    except NoSummary as failure:
        project.invocation.remark(f"The card has no summary: {failure}.")
        return card
    return text
