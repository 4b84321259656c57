import pytest
from support.samples import enforcing, shop


@pytest.fixture
def under(box):
    """Review a change to the shop while an accepted record states one rule."""

    def review(rule, head, base=None, settings=()):
        return box.review({**shop(), **enforcing(rule), **(base or {})}, head, settings=settings)

    return review
