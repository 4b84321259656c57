"""Dates, which people spell in many ways."""

import datetime
import re

from remnic_ci.core.patterns import lazy_pattern

_STARTS_WITH_A_YEAR = lazy_pattern(r"\d{4,}-")
# 2024-05-06, 2024-5-6 or 2024-05
_IN_NUMBERS = lazy_pattern(r"(?P<year>\d{1,9})-(?P<month>\d{1,9})(?:-(?P<day>\d{1,9}))?(?![\d-])")
# 2024-May-06, but not the placeholders 2024-MMM or 2024-XXX
_WITH_A_MONTHS_NAME = lazy_pattern(r"\d{4}-[^\W\d_]{3}(?<![MmXx]{2}.)")
_SPELLED = lazy_pattern(
    r"""(?<!\d)(?:19|20)\d\d          # 6 May 2024
    | \d{1,2}[./]\d{1,2}[./]\d\d      # 6.5.24
    """,
    re.VERBOSE,
)


def is_impossible(text: str) -> bool:
    """It starts like an ISO date, but is no real date or month."""
    text = text.strip(" *_`\"'")
    if not _STARTS_WITH_A_YEAR.match(text):
        return False
    found = _IN_NUMBERS.match(text)
    if not found:
        return not _WITH_A_MONTHS_NAME.match(text)
    try:
        datetime.date(int(found["year"]), int(found["month"]), int(found["day"] or 1))
    except ValueError:
        return True
    return False


def is_date(text: str) -> bool:
    """It holds a year, or is a day written in numbers."""
    return bool(_SPELLED.search(text)) and not is_impossible(text)
