"""The guard through which every write passes. It knows no format, so no format can fool it."""

from remnic_ci.core.errors import Refused, Unreadable
from remnic_ci.core.text.file import TextFile
from remnic_ci.core.text.loss import line_that_lost, lost_words
from remnic_ci.core.text.phrases import quote
from remnic_ci.repo.objects import MAX_FILE_BYTES, TOO_LARGE

_MOST_WORDS_SHOWN = 8


def editable(path: str, data: bytes) -> TextFile:
    """The file, provided that writing it back unchanged gives the same bytes."""
    file = TextFile.decode(data)
    if file.encode(path) != data:
        raise Refused(f"{path} would not be written back as it is stored. Save it as UTF-8.")
    return file


def require_nothing_lost(path: str, old: TextFile, new: TextFile) -> None:
    """Each word of the old file is still there, or stood in a span that an edit named."""
    lost = lost_words(old.text, new.text, new.replaced)
    if lost:
        line = line_that_lost(lost[0], old.text, new.text)
        raise Refused(
            f"{path}:{line}: this write would lose {quote(' '.join(lost[:_MOST_WORDS_SHOWN]))}, "
            "so nothing was written. Make the edit by hand."
        )


def readable_bytes(path: str, file: TextFile) -> bytes:
    """The file as it will be stored, provided that reading those bytes gives the same text."""
    data = file.encode(path)
    if len(data) > MAX_FILE_BYTES:
        raise _would_not_read_back(path, TOO_LARGE, "Shorten the file first.")
    try:
        text = TextFile.decode(data).text
    except Unreadable as error:
        raise _would_not_read_back(path, error.reason, "Reword the text.") from None
    if text != file.text:
        raise _would_not_read_back(path, "its encoding would be mistaken", "Save it as UTF-8.")
    return data


def _would_not_read_back(path: str, reason: str, remedy: str) -> Refused:
    return Refused(f"{path} could not be read back ({reason}), so nothing was written. {remedy}")
