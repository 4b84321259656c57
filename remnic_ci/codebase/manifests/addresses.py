"""A repository's address as a dependency's name."""

import re

_BEFORE_THE_HOST = re.compile(
    r"""
    (?: \w+:: )?                # git::
    (?: [\w+]+:// )?            # https://
    (?: [^/]*@ )?               # git@, or a user and password, which must not be repeated
    """,
    re.VERBOSE,
)


def plain_address(url: str) -> str:
    """`github.com/acme/net` for its HTTPS and SSH addresses, at whatever version."""
    place = _BEFORE_THE_HOST.sub("", url, count=1)
    place = re.sub(r"(?s)[?#].*", "", place)  # ?ref=v1
    place = re.sub(r"\.git(?=/|$)", "", place)
    # The colon of `github.com:acme/net`, but not that of a port.
    return re.sub(r"^([^/:]+):(?!\d+/)", r"\1/", place).rstrip("/")


def without_major_version(module_path: str) -> str:
    """See https://go.dev/ref/mod#major-version-suffixes"""
    return re.sub(r"/v(?:[2-9]|[1-9]\d+)$", "", module_path)
