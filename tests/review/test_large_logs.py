import json

from support.samples import path_of, record

COUNT = 200


def test_a_large_log_beside_many_packages_keeps_old_and_new_findings_apart(box):
    packages = {f"p{n}/package.json": f'{{"name": "p{n}"}}' for n in range(COUNT)}
    records = {path_of(n): record(n) for n in range(1, COUNT + 1)}
    box.commit({**packages, **records, path_of(COUNT + 1): "---\nstatus: [\n---\n"})
    box.commit({path_of(1): None})
    check = ("check", "--base", "HEAD~1", "--head", "HEAD", "--format", "json")
    report = json.loads(box.process(*check).out)
    assert [row["id"] for row in report["changed_decisions"]] == ["ADR-0001"]
    assert {(row["path"], row["new"]) for row in report["findings"]} == {
        (path_of(1), True),
        (path_of(COUNT + 1), False),
    }
