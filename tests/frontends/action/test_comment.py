"""The comment's life."""

import pytest
from support.actions import open_pull_request
from support.samples import STATE, entry, log, monorepo, path_of, record
from support.servers import APP, REFUSED

from remnic_ci.report.markdown import within

MARKER = "<!-- remnic-ci:default -->"
BASE = {**monorepo(core=[]), STATE: log(entry(1))}
BAD = {path_of(1): record(1, "acepted")}


def test_a_rerun_leaves_the_comment_alone(box, jobs, github):
    box.fork(BASE, BAD)
    jobs.pull_request()
    box.git("switch", "--quiet", "main")
    box.commit({"unrelated.txt": ""})
    jobs.pull_request()
    assert github.writes == ["POST"]


def test_a_fix_turns_the_comment_green(box, jobs, github):
    box.fork(BASE, BAD)
    jobs.pull_request()
    box.commit({path_of(1): None})
    jobs.pull_request()
    assert github.writes == ["POST", "PATCH"]
    assert "passed" in github.comments[0]["body"]


def test_an_older_run_that_ends_later_leaves_the_newer_verdict(box, jobs, github):
    event, older = open_pull_request(box.fork(BASE, monorepo(ui=[])))
    box.commit(BAD)
    jobs.pull_request()
    done = jobs.run("pull_request", event, older)
    assert "::notice::The pull request has a newer commit" in done.out
    assert "acepted" in github.comments[0]["body"]


def test_a_token_that_cannot_read_the_pull_request_still_comments(box, jobs, github, monkeypatch):
    answer = github.answer
    monkeypatch.setattr(github, "answer", lambda r: REFUSED if "/pulls/" in r.path else answer(r))
    box.fork(BASE, BAD)
    jobs.pull_request()
    assert github.writes == ["POST"]


def test_a_run_that_posts_in_the_same_moment_leaves_no_copy(box, jobs, github):
    github.before_posting = lambda: github.add_comment(f"{MARKER}\nAn older verdict", APP)
    box.fork(BASE, BAD)
    jobs.pull_request()
    [comment] = github.comments
    assert "acepted" in comment["body"]


def test_a_run_that_is_overtaken_while_it_posts_takes_its_comment_back(box, jobs, github):
    def newer_run():
        box.commit({path_of(1): None})
        github.add_comment(f"{MARKER}\nThe newer verdict", APP)

    github.before_posting = newer_run
    box.fork(BASE, BAD)
    jobs.pull_request()
    [comment] = github.comments
    assert "The newer verdict" in comment["body"]


def test_copies_from_earlier_races_are_deleted(box, jobs, github):
    oldest, *_ = [github.add_comment(f"{MARKER}\nStale", APP) for _ in range(3)]
    box.fork(BASE, BAD)
    jobs.pull_request()
    assert github.comments == [oldest]


def test_another_apps_comment_is_never_deleted(box, jobs, github):
    github.add_comment(MARKER, APP)
    github.add_comment(MARKER, {"login": "other[bot]", "type": "Bot"})
    box.fork(BASE, BAD)
    jobs.pull_request()
    assert github.writes == ["PATCH"]


def test_a_post_that_failed_is_repeated(box, jobs, github):
    github.scripted = [(502, b"", {})]
    box.fork(BASE, BAD)
    jobs.pull_request()
    assert len(github.comments) == 1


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


def test_a_decision_that_is_only_cited_makes_no_comment(box, jobs, github):
    box.fork(
        {path_of(1): record(1), "app.py": "# See ADR-0001.\n"}, {"app.py": "# See ADR-0001!\n"}
    )
    jobs.pull_request()
    assert jobs.report["governing"]
    assert github.writes == []


def test_only_our_own_comment_under_our_own_key_is_edited(box, jobs, github):
    github.author = {"login": "robot-account", "type": "User"}
    others = [None, {"login": "other[bot]", "type": "Bot"}, {"login": "reader", "type": "User"}]
    for author in others * 50:
        github.add_comment(MARKER, author)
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
