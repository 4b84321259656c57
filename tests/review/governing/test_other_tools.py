"""The references that adrkit and archgate write."""

import pytest
from support.samples import path_of, record
from support.sandbox import raised

CODE = dict.fromkeys(["src/pay/card.ts", "src/pay/old/cash.ts", "domain/a.ts", "lib/a.ts"], "")
ADRKIT = """scope: domain
affects:
  - type: path
    pattern: "src/pay/**"
  - {type: path, pattern: src/pay/old/**, negate: true}
  - {type: path, pattern: lib/**, repo: acme/other}
  - {type: package, pattern: lib}
"""


@pytest.mark.parametrize(
    "keys", [ADRKIT, 'files: ["src/pay/*.ts"]\n', 'entityRefs: [src/pay, "!src/pay/old"]\n']
)
def test_only_what_is_named_and_not_negated_is_governed(box, keys):
    report = box.review(CODE | {path_of(1): record(1, keys=keys)}, dict.fromkeys(CODE, "1\n"))
    assert [decision["files"] for decision in report["governing"]] == [["src/pay/card.ts"]]
    assert box.data("why", "src/pay/old/cash.ts") == []


def test_a_negation_is_no_unknown_or_stale_reference(box):
    report = box.review(CODE, {path_of(1): record(1, keys=ADRKIT), "src/pay/old/cash.ts": None})
    assert raised(report) == []
    assert not any("names no existing path" in note for note in report["notes"])
