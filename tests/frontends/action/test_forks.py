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


def test_a_report_for_an_outdated_commit_is_not_posted(from_fork, box, github):
    box.commit({"newer.txt": ""})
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


def test_links_point_at_the_commit_whose_lines_the_report_counts(from_fork, box, github):
    from_fork()
    assert f"/blob/{box.git('rev-parse', 'refs/pull/5/merge')}/" in github.comments[0]["body"]


def without_a_report(box, jobs, conclusion):
    run = {
        "id": 77,
        "conclusion": conclusion,
        "head_sha": box.git("rev-parse", "topic"),
        "head_branch": "topic",
        "head_repository": {"owner": {"login": "fork"}},
    }
    main = box.git("rev-parse", "main")
    return jobs.run("workflow_run", {"workflow_run": run}, main, "--from-report", "absent")


def test_a_forks_check_that_could_not_run_leaves_no_old_verdict(from_fork, box, jobs, github):
    from_fork()
    assert without_a_report(box, jobs, "failure").code == 0
    [comment] = github.comments
    assert "could not run" in comment["body"]
    assert f"({github.url}/team/app/actions/runs/77)" in comment["body"]


@pytest.mark.parametrize(("conclusion", "level"), [("success", "warning"), ("cancelled", "notice")])
def test_a_run_that_left_no_report_is_mentioned_and_fails_nothing(
    box, jobs, github, conclusion, level
):
    box.fork(BASE, BAD)
    done = without_a_report(box, jobs, conclusion)
    assert (done.code, github.comments) == (0, [])
    assert done.out.startswith(f"::{level}::")
