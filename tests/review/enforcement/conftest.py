import json

import pytest
from support.memory import side
from support.samples import enforcing, shop

from remnic_ci.decisions.constraints import read_rule
from remnic_ci.review.enforcement.forms import checker_of


@pytest.fixture
def under(box):
    """Review a change to the shop while an accepted record states one rule."""

    def review(rule, head, base=None, settings=()):
        return box.review({**shop(), **enforcing(rule), **(base or {})}, head, settings=settings)

    return review


@pytest.fixture
def checker():
    """A rule's checker on some files, with no repository around them."""

    def check(rule, files):
        contents = {p: json.dumps(c) if isinstance(c, dict) else c for p, c in files.items()}
        return checker_of(side(contents), read_rule(rule))

    return check


@pytest.fixture
def broken(checker):
    """Where a rule that can do its job is broken, as `path:line`."""

    def places(rule, files):
        checked = checker(rule, files)
        assert list(checked.problems()) == []
        return sorted(f"{each.path}:{each.line}" for each in checked.violations())

    return places
