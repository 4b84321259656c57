"""Where a record states its status."""

import pytest
from support.memory import new_findings, side

REJECTED = {
    "toml.md": '+++\ntitle = "T"\nstatus = "rejected"\ndate = 2024-05-06\n[extra]\na = 1\n+++\n',
    "key-case.md": "---\nTitle: T\nSTATUS: >\n  Rejected\nsupersedes: ~\n---\n",
    "comment-first.md": "<!-- licence -->\n---\ntitle: T\nstatus: rejected\n---\n",
    "opening-rule.md": "---\n# T\n\nWords.\n\n---\n\n## Status\nRejected\n",
    "shared-line.md": "# T\n\n**Date:** 2024-05-06 | **Status:** Rejected | **By:** us\n",
    "value-below.md": "# T\n\n**Status**\n\nRejected\n",
    "in-heading.md": "# T\n\n## Status: Rejected\n",
    "subheading.md": "# T\n\n## Status\n\n### Rejected\n",
    "guidance.md": "# T\n\n## Status\n\n> One of proposed or accepted.\n\nRejected\n",
    "quoted.md": "# T\n\n## Status\n\n> Rejected\n",
    "ticked.md": "# T\n\n## Status\n\n- [ ] Accepted\n- [x] Rejected\n",
    "history.md": "# T\n\n## 状态\n\n2024-01-01 提议\n\n2024-02-01 拒绝\n",
    "labelled-in-section.md": "# T\n\n## Status\n\n- Date: 2024-05-06\n- Status: rejected\n",
    "metadata.md": "# T\n\n## Metadata\n\n| Status | Rejected |\n|--|--|\n| Owner | us |\n",
    "above-a-rule.md": "T\n===\n\n**Status**: rejected\n---\n",
    "late-section.md": "# T\n\n## Option A\n\n### Status\n\nAccepted\n\n## Status\n\nRejected\n",
    "inline-comment.md": "# T\n\nSee `<!--` <!-- x\nStatus: accepted -->\n\nStatus: rejected\n",
    "attribute.adoc": "= T\n:status: rejected\n// :status: accepted\n\n----\n== Status\n----\n",
    "field.rst": (
        "====\nT\n====\n\n.. Status: accepted\n\n:Status: Rejected\n\nExample::\n\n"
        "   Status: accepted\n"
    ),
}


@pytest.mark.parametrize("name", REJECTED)
def test_where_a_status_can_stand(name):
    files = {f"docs/adr/0001-{name}": REJECTED[name]}
    [record] = side(files).records
    assert record.status == "rejected"
    assert new_findings({}, files) == []
