"""`doctor`."""

from support.samples import STATE, entry, log, path_of, record
from support.sandbox import ROOT, Sandbox


def test_it_counts_the_decisions_of_each_log(box):
    box.put({path_of(1): record(1), path_of(2): record(2, "rejected"), STATE: log(entry(1))})
    counts = {found["path"]: found["decisions"] for found in box.data("doctor")["logs"]}
    assert counts == {"docs/adr": 2, STATE: 1}


def test_it_tells_a_plain_folder_from_a_repository(tmp_path):
    assert Sandbox(tmp_path).data("doctor")["repository"]["kind"] == "folder"


def test_it_lists_a_log_without_numbers(box):
    box.put({"DECISIONS.md": "# Decisions\n\n## Use vans\n\nThey are cheap to lease here.\n"})
    assert box.data("doctor")["logs"] == [{"source": "log", "path": "DECISIONS.md", "decisions": 1}]


def test_it_lists_the_references_of_active_decisions_that_lead_to_no_file(box):
    text = (
        "---\nstatus: {}\nentityRefs: [src/pay.py, src/gone.py, 'src/*.py', Billing]\n---\n# Pay\n"
    )
    box.put({path_of(1): text.format("accepted"), path_of(2): text.format("rejected")})
    box.put({"src/pay.py": ""})
    assert box.data("doctor")["dead_references"] == [
        {"id": "ADR-0001", "path": path_of(1), "line": 3, "reference": "src/gone.py"}
    ]
    assert f"{path_of(1)}:3: ADR-0001 refers to src/gone.py" in box.cli("doctor").out


def test_our_own_records_have_no_such_reference():
    found = Sandbox(ROOT).data("doctor")
    assert [log["path"] for log in found["logs"]] == ["docs/adr"]
    assert found["dead_references"] == []
