"""A waiver outlives a change in how many records share an id."""

import pytest
from support.samples import CONFIG, path_of, record

ONE = path_of(1)
OTHER_LOG = "pay/docs/adr/0001-other.md"


def waiver(fingerprint):
    return {CONFIG: f'[[allow]]\nfinding = "{fingerprint}"\nreason = "Old."\n'}


def unwaived(report):
    return [finding["path"] for finding in report["findings"] if finding["waiver"] is None]


@pytest.fixture
def fingerprint(box):
    box.commit({ONE: record(1, "nope")})
    [finding] = box.report()["findings"]
    return finding["fingerprint"]


def test_a_waiver_survives_a_second_log_with_the_same_id(box, fingerprint):
    report = box.review(waiver(fingerprint), {OTHER_LOG: record(1)})
    assert [(f["fingerprint"], f["waiver"]) for f in report["findings"]] == [(fingerprint, "Old.")]


def test_it_does_not_cover_the_second_logs_record(box, fingerprint):
    report = box.review(waiver(fingerprint), {OTHER_LOG: record(1, "nope", title="Other")})
    assert unwaived(report) == [OTHER_LOG]
