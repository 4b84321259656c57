"""`doctor`."""

from support.samples import STATE, entry, log, path_of, record
from support.sandbox import Sandbox


def test_it_counts_the_decisions_of_each_log(box):
    box.put({path_of(1): record(1), path_of(2): record(2, "rejected"), STATE: log(entry(1))})
    counts = {found["path"]: found["decisions"] for found in box.data("doctor")["logs"]}
    assert counts == {"docs/adr": 2, STATE: 1}


def test_it_tells_a_plain_folder_from_a_repository(tmp_path):
    assert Sandbox(tmp_path).data("doctor")["repository"]["kind"] == "folder"
