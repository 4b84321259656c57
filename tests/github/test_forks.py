"""Commenting from the report of a fork's read-only run."""

import json
import shutil

import pytest
from support.samples import STATE, entry, log, monorepo, path_of, record

BASE = {**monorepo(core=[]), STATE: log(entry(1))}
BAD = {path_of(1): record(1, "acepted")}


@pytest.fixture
def from_fork(box, jobs, github, tmp_path):
    """Runs the fork's read-only job, and returns a function that runs the second workflow."""
    box.fork(BASE, BAD)
    github.scripted = [(403, {"message": "Read only"}, {})]
    jobs.pull_request()
    artifact = shutil.copytree(jobs.clone.root / "remnic-report", tmp_path / "artifact")
    head = box.git("rev-parse", "topic")
    github.pulls = [{"number": 5, "head": {"sha": head}}]
    run = {"head_sha": head, "head_branch": "topic", "head_repository": {"full_name": "fork/app"}}

    def comment(tamper=lambda _: None, event=None):
        report = json.loads((artifact / "report.json").read_text())
        tamper(report)
        (artifact / "report.json").write_text(json.dumps(report))
        (artifact / "report.md").write_text("planted words")
        event = {"workflow_run": run} if event is None else event
        return jobs.run(
            "workflow_run", event, box.git("rev-parse", "main"), "--from-report", artifact
        )

    return comment


def test_a_forks_report_is_rendered_afresh_and_posted(from_fork, github):
    done = from_fork(lambda report: report["findings"][0].update(message="<img src=x> @all"))
    [comment] = github.comments
    assert done.code == 0
    assert "&lt;img" in comment["body"]
    assert "`@all`" in comment["body"]
    assert "planted" not in comment["body"]
    assert any("head=fork%3Atopic" in request.query for request in github.requests)


def test_a_report_for_an_outdated_commit_is_not_posted(from_fork, github):
    github.pulls[0]["head"]["sha"] = "f" * 40
    assert (from_fork().code, github.comments) == (0, [])


@pytest.mark.parametrize("field", [{"line": "1)"}, {"fingerprint": '"]'}, {"severity": "fatal"}])
def test_a_malformed_report_is_refused(from_fork, github, field):
    done = from_fork(lambda report: report["findings"][0].update(field))
    assert (done.code, github.comments) == (2, [])
    assert "not a remnic-ci report" in done.err


def test_from_report_needs_its_event(from_fork):
    assert "`from-report` is for the `workflow_run` event" in from_fork(event={}).err


def test_from_report_needs_its_file(jobs, box):
    event = {"workflow_run": {"head_sha": "a" * 40}}
    done = jobs.run("workflow_run", event, box.commit(BASE), "--from-report", "absent")
    assert done.code == 2
    assert "Download" in done.err
