"""The parts of the card that belong to no package."""

from dataclasses import dataclass
from typing import NamedTuple

# In a problem, in place of an ecosystem's name.
COMPOSE = "compose"
# Why a Compose file is only partly read.
SERVICES_ELSEWHERE = "it takes services from outside the repository"


@dataclass(frozen=True)
class Service:
    """A Compose service, merged from every file in one folder that has its name."""

    name: str
    # That of its Compose files. What they include counts as theirs.
    folder: str
    # Several where the files disagree. That of the main file comes first.
    images: tuple[str, ...] = ()
    # The folder that it is built from ("." for the root), or a git address.
    build: str | None = None
    depends_on: tuple[str, ...] = ()
    files: frozenset[str] = frozenset()

    @property
    def image(self) -> str | None:
        return next(iter(self.images), None)


class Unread(NamedTuple):
    """A manifest of which the card knows nothing, or not all."""

    path: str
    reason: str


class Introduction(NamedTuple):
    """How the README opens. Only the card's text uses it, where the manifests are silent."""

    title: str = ""
    sentence: str = ""


@dataclass(frozen=True)
class Overview:
    description: str = ""
    introduction: Introduction = Introduction()  # noqa: RUF009  # a tuple, so safe to share
    # The paths of the folder modules.
    layout: tuple[str, ...] = ()
    services: tuple[Service, ...] = ()
    # The commands that a person types.
    tasks: tuple[str, ...] = ()
    unread: tuple[Unread, ...] = ()
    # A package.json in the root that only brings tools, and says nothing of the product.
    tooling: str = ""
