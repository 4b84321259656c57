"""A repository's address as a dependency's name."""

import re

_ADDRESS = re.compile(
    r"""
    (?: \w+:: )?                # git::
    (?: [\w+]+:// )?            # https://
    (?: [^/]*@ )?               # git@, or a user and password, which must not be repeated
    (?P<place> [^?#]* )         # github.com/acme/net.git//vpc, without ?ref=v1
    """,
    re.VERBOSE,
)


def plain_address(url: str) -> str:
    """`github.com/acme/net` for its HTTPS and SSH addresses, at whatever version."""
    place = _ADDRESS.findall(url)[0]
    place = re.sub(r"\.git(?=/|$)", "", place)
    # The colon of `github.com:acme/net`, but not that of a port.
    return re.sub(r"^([^/:]+):(?!\d+/)", r"\1/", place).rstrip("/")
