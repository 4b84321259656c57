"""The comment's life."""

import pytest
from support.samples import STATE, entry, log, monorepo, path_of, record

from remnic_ci.report.markdown import within

BASE = {**monorepo(core=[]), STATE: log(entry(1))}
BAD = {path_of(1): record(1, "acepted")}


def test_one_comment_follows_the_pull_request(box, jobs, github):
    box.fork(BASE, BAD)
    assert [jobs.pull_request().code for _ in range(2)] == [1, 1]
    head = box.git("rev-parse", "topic")
    assert (
        f"{github.url}/team/app/blob/{head}/{path_of(1)}?plain=1#L4" in github.comments[0]["body"]
    )
    assert {"ok": "false", "errors": "1", "card-changed": "true"}.items() <= jobs.outputs.items()
    box.commit({path_of(1): None})
    assert jobs.pull_request().code == 0
    assert github.writes == ["POST", "PATCH"]
    assert "passed" in github.comments[0]["body"]


@pytest.mark.parametrize(
    ("head", "mode", "writes"),
    [
        ({"pkgs/core/main.js": "1"}, "auto", []),
        ({"pkgs/core/main.js": "1"}, "always", ["POST"]),
        ({STATE: log(entry(1), entry(2))}, "auto", ["POST"]),
        (BAD, "never", []),
    ],
)
def test_when_a_comment_is_made(box, jobs, github, head, mode, writes):
    box.fork(BASE, head)
    jobs.pull_request("--comment", mode)
    assert github.writes == writes


def test_only_our_own_comment_under_our_own_key_is_edited(box, jobs, github):
    github.author = {"login": "robot-account", "type": "User"}
    marker = "<!-- remnic-ci:default -->"
    others = [None, {"login": "other[bot]", "type": "Bot"}, {"login": "reader", "type": "User"}]
    github.comments += [{"id": n, "user": others[n % 3], "body": marker} for n in range(150)]
    box.fork(BASE, BAD)
    for key in ("", "a --> b", ""):
        jobs.pull_request("--comment-key", key)
    assert github.writes == ["POST", "POST"]
    assert github.comments[-1]["body"].startswith("<!-- remnic-ci:a%20--%3E%20b -->\n")


def test_a_post_whose_answer_was_lost_is_not_repeated(box, jobs, github):
    github.lose_answers = 1
    box.fork(BASE, BAD)
    jobs.pull_request()
    assert len(github.comments) == 1


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ((403, {"message": "Not allowed"}, {}), "pull-requests: write"),
        ((429, {}, {"Retry-After": "900"}), "wait of 900 s"),
        ((422, {"message": "Locked"}, {}), "Locked"),
    ],
)
def test_trouble_with_the_comment_warns_and_keeps_the_verdict(box, jobs, github, answer, words):
    github.scripted = [answer]
    box.fork(BASE, monorepo(ui=[]))
    done = jobs.pull_request()
    assert done.code == 0
    assert any(line.startswith("::warning") and words in line for line in done.out.splitlines())


def test_a_huge_report_is_rendered_shorter(box, jobs, github):
    box.fork(
        BASE, {path_of(n, "é" * 100): record(n, "x" * n, title="ü" * 300) for n in range(1, 300)}
    )
    done = jobs.pull_request()
    body = github.comments[0]["body"]
    assert 10_000 < len(body.encode()) <= 60_000
    assert "more, left out here" in body
    assert body.count("```") % 2 == 0
    assert done.out.count("::error ") == 9
    assert "290 more findings" in done.out


@pytest.mark.parametrize("limit", [3000, 300])
def test_a_report_is_shortened_until_it_fits_and_stays_whole(box, limit):
    report = box.put({path_of(n): record(n, "") for n in range(1, 60)}).report()
    text = within(report, limit, most=50, files_url="", with_delta=True)
    assert len(text.encode()) <= max(limit, 900)
    assert f"and {59 - text.count('**Fix:**')} more" in text
    assert text.count("<details>") == text.count("</details>")
