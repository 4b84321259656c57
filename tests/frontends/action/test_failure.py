"""A check that cannot run says so wherever a verdict would have been."""

import cmarkgfm
import pytest
from support.actions import open_pull_request
from support.samples import CONFIG, monorepo

from remnic_ci.frontends.action import job
from remnic_ci.frontends.cli import run

TYPO = {CONFIG: "[adr]\nstrcit = true\n"}


@pytest.fixture
def passed(box, jobs, github):
    """A pull request with a green comment."""
    box.fork(monorepo(core=[]), monorepo(ui=[]))
    jobs.pull_request()
    assert "passed" in github.comments[0]["body"]


@pytest.fixture
def failed(passed, box, jobs):
    box.commit(TYPO)
    return jobs.pull_request()


def test_the_exit_code_is_2(failed):
    assert failed.code == 2


def test_the_comment_says_why(failed, github):
    [comment] = github.comments
    assert "passed" not in comment["body"]
    assert "strcit" in comment["body"]


def test_an_annotation_says_why(failed):
    assert failed.out.startswith("::error title=remnic-ci could not run::.remnic-ci.toml:2:")


def test_the_summary_says_why(failed, jobs):
    assert "could not run" in jobs.summary
    assert "strcit" in jobs.summary


def test_the_outputs_say_why(failed, jobs):
    assert jobs.outputs["ok"] == "false"
    assert "strcit" in jobs.outputs["failure"]


def test_the_next_run_takes_the_comment_back(failed, box, jobs, github):
    box.commit({CONFIG: None})
    jobs.pull_request()
    [comment] = github.comments
    assert "passed" in comment["body"]


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["--fail-on", "warn"], "Did you mean `warning`?"),
        (["--comment", "alway"], "Did you mean `always`?"),
        (["--base", "nowhere"], "The base `nowhere`"),
        (["--out", "package.json/out"], "could not be written"),
    ],
)
def test_a_wrong_input_is_announced_too(passed, jobs, github, args, words):
    assert jobs.pull_request(*args).code == 2
    assert words in github.comments[0]["body"]


def test_our_own_bug_is_announced_too(passed, jobs, github, monkeypatch):
    monkeypatch.setattr(job, "judge", None)
    assert run(["-C", str(jobs.prepare_pull_request().root), "github"]) == 3
    assert "This is a bug in remnic-ci" in github.comments[0]["body"]


def test_the_reason_stays_text(box, jobs, github):
    box.fork({"a": ""}, {CONFIG: '"`<img src=x> @all\\n::stop::" = 1\n'})
    done = jobs.pull_request()
    assert len(done.out.splitlines()) == 1
    assert "<img" not in cmarkgfm.github_flavored_markdown_to_html(github.comments[0]["body"])


def test_no_comment_is_made_where_none_is_wanted(box, jobs, github):
    box.fork({"a": ""}, TYPO)
    jobs.pull_request("--comment", "never")
    jobs.run("pull_request_review", *open_pull_request(box))
    assert github.writes == []
