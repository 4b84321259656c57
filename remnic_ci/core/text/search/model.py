"""What a search takes."""

from typing import NamedTuple


class Searchable(NamedTuple):
    title: str
    text: str
