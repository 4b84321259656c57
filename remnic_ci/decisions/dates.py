"""Dates, which people spell in many ways."""

import datetime
import re

from remnic_ci.core.patterns import lazy_pattern

_ISO = lazy_pattern(r"(\d{1,9})-(\d{1,9})(?:-(\d{1,9}))?(?![\d-])")


def is_impossible(text: str) -> bool:
    """It starts like an ISO date, but is no real date or month."""
    text = text.strip(" *_`\"'")
    if not re.match(r"\d{4,}-", text):
        return False
    found = _ISO.match(text)
    if not found:
        return not re.match(r"\d{4}-[^\W\d_]{3}(?<![MmXx]{2}.)", text)
    try:
        datetime.date(int(found[1]), int(found[2]), int(found[3] or 1))
    except ValueError:
        return True
    return False


def is_date(text: str) -> bool:
    """It holds a year, or is a day written in numbers."""
    spelled = re.search(r"(?<!\d)(?:19|20)\d\d|\d{1,2}[./]\d{1,2}[./]\d\d", text)
    return bool(spelled) and not is_impossible(text)
