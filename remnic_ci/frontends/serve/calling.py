"""What both servers do around a call: ask the gates, and tell a bad value from a bad disk."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager

from remnic_ci.core.errors import RemnicError
from remnic_ci.core.text.phrases import quote
from remnic_ci.project.config.model import Config
from remnic_ci.project.opening import Invocation, reading

_CAUSED_BY_A_NAME = (
    errno.ENAMETOOLONG,
    errno.ENOTDIR,
    errno.EISDIR,
    errno.EEXIST,
    errno.EINVAL,
    errno.EILSEQ,
    errno.ELOOP,
)


def current_config(invocation: Invocation) -> Config:
    """Raises GatedOff if the master gate is off."""
    with reading(invocation) as project:
        return project.config


@contextmanager
def blaming_bad_values() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno not in _CAUSED_BY_A_NAME:
            raise
        name = quote(str(error.filename or "a name"))
        raise RemnicError(
            f"The file system refuses {name}: {error.strerror}. Send another value."
        ) from None
