"""A link leads to the line that it names."""

import re

from support.samples import STATE, entry, log, path_of, record


def linked_line(box, github, path):
    """The text of the line that the comment's first link to a file shows."""
    link = re.search(rf"/blob/(\w+)/{path}\?plain=1#L(\d+)", github.comments[0]["body"])
    commit, line = link.groups()
    return box.git("show", f"{commit}:{path}").split("\n")[int(line) - 1]


def test_a_file_that_only_the_pull_request_changed_is_linked_in_its_head(box, jobs, github):
    box.fork({"a": ""}, {path_of(1): record(1, "acepted")}, landed={"b": ""})
    jobs.pull_request()
    assert f"/blob/{box.git('rev-parse', 'topic')}/" in github.comments[0]["body"]
    assert linked_line(box, github, path_of(1)) == "status: acepted"


def test_a_file_that_the_base_changed_too(box, jobs, github):
    before = log(entry(1), entry(2))
    reworded = log(entry(1), entry(2, says="Quite another thing."))
    box.fork({STATE: before}, {STATE: reworded}, landed={STATE: f"One.\n\nTwo.\n\n{before}"})
    jobs.pull_request()
    assert re.search("AD-002|Quite another", linked_line(box, github, STATE))


def test_a_file_that_only_the_base_has(box, jobs, github):
    landed = {path_of(1): record(1, keys="entityRefs: [app.py]\n")}
    box.fork({"app.py": "1"}, {"app.py": "2"}, landed)
    jobs.pull_request()
    assert linked_line(box, github, path_of(1))


def test_a_file_that_the_pull_request_deleted(box, jobs, github):
    box.fork({path_of(1): record(1)}, {path_of(1): None})
    jobs.pull_request()
    assert linked_line(box, github, path_of(1))
