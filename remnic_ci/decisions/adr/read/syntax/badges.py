"""A status shown as a picture: ![status](https://img.shields.io/badge/status-accepted-green)."""

import re
from collections.abc import Mapping
from urllib.parse import unquote

from remnic_ci.core.patterns import lazy_pattern
from remnic_ci.decisions.statuses import StatusReading, read_status

_IMAGE = lazy_pattern(
    r"""\[?!\[(?P<alt>[^\[\]]{0,200})\](?:\((?P<url>[^()\s]{1,500})[^()]{0,99}\))?
    | (?:<a\s[^<>]{0,500}>)?<img\s[^<>]{0,200}?src=["'](?P<src>[^"'<>]{1,500})[^<>]{0,200}>
    | (?:\.\.\ )?image::?\ ?(?P<target>[^\s\[]{1,500})
    """,
    re.VERBOSE,
)
_HOST = lazy_pattern(r"^[a-z]+://[^/]*")
_NAMES_A_STATUS = lazy_pattern(r"(?i)\b(?:status|state|adr|decision)\b")
_OF_SOMETHING_ELSE = lazy_pattern(r"(?i)build|workflow|pipeline|coverage")


def badge_status(text: str, own_words: Mapping[str, str]) -> StatusReading | None:
    """What the badge at the text's start shows. Its address counts before its description."""
    image = _IMAGE.match(text)
    if image is None:
        return None
    address = _HOST.sub("", unquote(image["url"] or image["src"] or image["target"] or ""))
    for part in (*re.split(r"[-/=&?.:]", address), image["alt"] or ""):
        reading = read_status(part.replace("_", " "), own_words)
        if reading.status:
            return StatusReading(reading.status, reading.word, 0, image.end())
    return None


def status_badge_start(line: str) -> int | None:
    """Where a badge that says by itself that it shows the status starts, in a row of badges."""
    if not _IMAGE.match(line.lstrip()):
        return None
    for image in _IMAGE.finditer(line):
        is_ours = _NAMES_A_STATUS.search(image[0]) and not _OF_SOMETHING_ELSE.search(image[0])
        if is_ours and badge_status(image[0], {}):
            return image.start()
    return None
