"""The card's rules. Each rule's page runs as a test too."""

from support.samples import monorepo
from support.sandbox import only, raised

CYCLE = monorepo(a=["b"], b=["c"], c=["a"])


def test_an_old_cycle_that_shrinks_is_not_new(box):
    assert raised(box.review(CYCLE, monorepo(b=["a"]))) == []


def test_an_old_cycle_that_grows_is_new(box):
    assert raised(box.review(CYCLE, monorepo(c=["d"], d=["a"]))) == ["card-cycle"]


def test_a_long_cycle_names_eight_packages(box):
    ring = monorepo(**{f"p{number}": [f"p{(number + 1) % 10}"] for number in range(10)})
    assert only(box.put(ring).report())["message"].endswith("`p7` and 2 more.")


def test_go_modules_may_require_each_other(box):
    box.put({"x/go.mod": "module x\nrequire y v1", "y/go.mod": "module y\nrequire x v1"})
    assert raised(box.report()) == []


def test_a_stored_card_that_cannot_be_read_is_stale(box):
    box.put({"docs/architecture-card.md": b"\xff\x00\xfe\x80"})
    assert raised(box.report()) == ["card-stale"]
