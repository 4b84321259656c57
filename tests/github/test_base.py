"""The base for each event and kind of checkout, against a private loopback remote."""

import pytest
from support.actions import open_pull_request
from support.samples import CONFIG, STATE, entry, log, monorepo, path_of, record
from support.sandbox import changes, raised
from support.servers import TOKEN

BASE = {**monorepo(core=[]), STATE: log(entry(1)), path_of(1): record(1, "acepted")}
MINE, THEIRS = monorepo(mine=[]), monorepo(theirs=[])
CHECKOUTS = {
    "shallow": {},
    "persisted-credentials": {"persist": True},
    "full": {"fetch": ()},
    "blobless-and-sparse": {"fetch": ("--depth=1", "--filter=blob:none"), "sparse": True},
    "blobless-and-full": {"fetch": ("--filter=blob:none",)},
}


@pytest.mark.parametrize("at_head", [False, True], ids=["merge-commit", "head-commit"])
@pytest.mark.parametrize("kind", CHECKOUTS)
def test_a_pull_request_answers_only_for_its_own_change(box, jobs, kind, at_head):
    box.fork(BASE, MINE, THEIRS)
    done = jobs.pull_request(at_head=at_head, **CHECKOUTS[kind])
    assert (done.code, changes(jobs.report)) == (0, ["added package mine"])
    assert TOKEN not in done.out + done.err
    if "full" in kind:
        assert jobs.clone.git("rev-parse", "--is-shallow-repository") == "false"
    assert ("extraheader" in jobs.clone.text(".git/config")) == (kind == "persisted-credentials")


def test_a_blobless_clone_fetches_its_manifests_in_one_request(box, jobs, github):
    box.fork(monorepo(**{f"p{n}": [] for n in range(30)}), MINE)
    assert jobs.pull_request(**CHECKOUTS["blobless-and-sparse"]).code == 0
    assert (
        sum(b"command=fetch" in r.body or b"\x1f\x8b" in r.body[:2] for r in github.requests) < 10
    )


def test_a_distant_merge_base_is_reached_and_the_commits_are_counted(box, jobs):
    box.fork(BASE, MINE, THEIRS)
    for _ in range(40):
        box.git("commit", "--quiet", "--allow-empty", "-m", "More")
    jobs.pull_request(at_head=True)
    assert (changes(jobs.report), jobs.report["delta"]["commit_count"]) == (
        ["added package mine"],
        41,
    )


def test_a_shallow_clone_omits_the_commits(box, jobs):
    box.fork(BASE, MINE)
    jobs.pull_request()
    assert (jobs.report["delta"]["commit_count"], jobs.report["delta"]["file_count"]) == (None, 2)


def test_a_private_remote_without_a_token_is_exit_2(box, jobs):
    box.fork(BASE, MINE)
    done = jobs.pull_request(token="")
    assert done.code == 2
    assert "contents: read" in done.err


def test_a_checkout_of_the_base_branch_is_no_pass(box, jobs):
    event, _ = open_pull_request(box.fork(BASE, {STATE: log()}))
    done = jobs.run("pull_request", event, box.git("rev-parse", "main"))
    assert done.code == 2
    assert "ref:" in done.err


def test_a_merge_queue_is_compared_with_its_base(box, jobs):
    box.fork(BASE, {STATE: log()})
    event = {"merge_group": {"base_sha": box.git("rev-parse", "main")}}
    assert jobs.run("merge_group", event, box.git("rev-parse", "topic")).code == 1
    assert raised(jobs.report) == ["state-removed"]


def push(jobs, ref, before, commit, *args):
    event = {"ref": ref, "before": before, "repository": {"default_branch": "main"}}
    return jobs.run("push", event, commit, *args)


def test_a_push_to_main_covers_every_pushed_commit(box, jobs):
    before = box.commit(BASE)
    box.commit(MINE)
    push(jobs, "refs/heads/main", before, box.commit(THEIRS))
    assert changes(jobs.report) == ["added package mine", "added package theirs"]


@pytest.mark.parametrize("before", ["0" * 40, "ab" * 20])
def test_a_push_with_no_usable_before_uses_the_parent_and_says_so(box, jobs, before):
    box.commit(BASE)
    done = push(jobs, "refs/heads/main", before, box.commit(MINE))
    assert (done.code, changes(jobs.report)) == (0, ["added package mine"])
    assert "first parent" in done.err


def test_a_branch_may_rework_what_it_pushed_before(box, jobs):
    box.fork(BASE, {STATE: log(entry(1), entry(2))})
    before = box.git("rev-parse", "HEAD")
    assert push(jobs, "refs/heads/topic", before, box.commit({STATE: log(entry(1))})).code == 0


@pytest.mark.parametrize("ref", ["refs/heads/main", "refs/tags/v1"])
def test_with_no_base_the_head_is_judged_as_it_stands(box, jobs, ref):
    assert push(jobs, ref, "0" * 40, box.commit(BASE)).code == 1
    assert (jobs.report["base"], raised(jobs.report)) == (None, ["adr-status"])


@pytest.mark.parametrize("base", ["main", "origin/main", "auto", "its id", "v1"])
def test_a_given_base_is_fetched(box, jobs, base):
    box.fork(BASE, MINE)
    box.git("tag", "--annotate", "--message=First", "v1", "main")
    base = box.git("rev-parse", "main") if base == "its id" else base
    push(jobs, "refs/tags/v1", "", box.git("rev-parse", "topic"), "--base", base)
    assert changes(jobs.report) == ["added package mine"]


def test_a_given_base_must_exist_and_be_related(box, jobs):
    head = box.commit(BASE)
    box.git("switch", "--quiet", "--orphan", "island")
    box.commit({"a": ""})
    assert "nowhere" in push(jobs, "refs/tags/v1", "", head, "--base", "nowhere").err
    assert "share no history" in push(jobs, "refs/tags/v1", "", head, "--base", "island").err


@pytest.mark.parametrize("event", ["pull_request_target", "workflow_run"])
def test_events_that_would_pass_falsely_are_refused(box, jobs, event):
    done = jobs.run(event, {}, box.commit(BASE))
    assert done.code == 2
    assert event in done.err


def test_the_closed_master_gate_creates_and_posts_nothing(box, jobs, github):
    box.fork({**BASE, CONFIG: "enabled = false"}, {STATE: log()})
    done = jobs.pull_request("--comment", "always")
    assert (done.code, github.writes, done.out) == (0, [], "")
    assert sorted(path.name for path in jobs.folder.iterdir()) == ["event.json", "work"]
    assert not (jobs.clone.root / "remnic-report").exists()


def test_outside_actions_it_says_what_to_use(box, monkeypatch):
    assert "remnic-ci check" in box.refusal("github", code=2)
    monkeypatch.setenv("GITHUB_EVENT_NAME", "push")
    monkeypatch.setenv("GITHUB_EVENT_PATH", str(box.root / "absent"))
    assert "GITHUB_EVENT_PATH" in box.refusal("github", code=2)


def test_a_merged_pull_request_is_compared_with_what_it_landed_on(box, jobs):
    event, _ = open_pull_request(box.fork(BASE, MINE))
    box.git("switch", "--quiet", "main")
    event["pull_request"]["merged"] = True
    jobs.run("pull_request", event, box.commit(MINE, "Squashed"))
    assert changes(jobs.report) == ["added package mine"]


def test_an_event_with_no_base_leaves_the_comment_alone(box, jobs, github):
    jobs.run("pull_request_review", *open_pull_request(box.fork(BASE, MINE)), "--comment=always")
    assert (jobs.report["base"], github.writes) == (None, [])


def test_an_orphan_branch_stands_alone(box, jobs):
    box.commit(BASE)
    box.git("switch", "--quiet", "--orphan", "pages")
    assert push(jobs, "refs/heads/pages", "", box.commit({"a": ""})).code == 0
