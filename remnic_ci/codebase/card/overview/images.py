"""Container images, as far as a change to one is a change of architecture."""

from typing import NamedTuple

from remnic_ci.core.patterns import lazy_pattern

_DOCKER_HUB = lazy_pattern(r"^(?:(?:index\.|registry-1\.)?docker\.io/)?(?:library/)?")
# The 17 of `17`, `17.2-alpine`, `v17.0.1` and `pg17`; not a date such as 20250131, nor a hash.
_MAJOR_VERSION = lazy_pattern(r"(?:v|pg)?(\d{1,4})(?:$|[._-])")
_VARIABLE_TAG = lazy_pattern(r":v?\$[^/:]*$")


class Image(NamedTuple):
    repository: str
    # Empty for a tag such as `latest`.
    major_version: str


def may_be_the_same(one: str, other: str) -> bool:
    """A tag that is a variable, as in `postgres:$TAG`, may stand for any version."""
    first, second = image_of(one), image_of(other)
    if first.repository != second.repository:
        return False
    has_variable_tag = any(_VARIABLE_TAG.search(reference) for reference in (one, other))
    return has_variable_tag or first.major_version == second.major_version


def image_of(reference: str) -> Image:
    """`postgres` and `17` for `docker.io/library/postgres:17.2@sha256:…`."""
    name = _DOCKER_HUB.sub("", reference.partition("@")[0])
    # A colon before the last slash belongs to a registry's port.
    registry, slash, last_part = name.rpartition("/")
    repository, _, tag = last_part.partition(":")
    major_version = ""
    if found := _MAJOR_VERSION.match(tag):
        major_version = found[1]
    return Image(registry + slash + repository, major_version)
