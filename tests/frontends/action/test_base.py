"""The base for each event and kind of checkout, against a private loopback remote."""

import pytest
from support.actions import MERGE_REF, open_pull_request
from support.samples import CONFIG, STATE, entry, log, monorepo, path_of, record
from support.sandbox import changes, only, raised
from support.servers import TOKEN

BASE = {**monorepo(core=[]), STATE: log(entry(1)), path_of(1): record(1, "acepted")}
MINE, THEIRS = monorepo(mine=[]), monorepo(theirs=[])
CHECKOUTS = {
    "default": {"persist_credentials": True},
    "no-credentials": {},
    "depth-2": {"fetch_depth": 2},
    "full": {"fetch_depth": 0},
    "tags": {"fetch_tags": True},
    "blobless": {"filter": "blob:none"},
    "blobless-and-full": {"filter": "blob:none", "fetch_depth": 0},
    "treeless-and-full": {"filter": "tree:0", "fetch_depth": 0},
    "sparse": {"sparse_checkout": ["elsewhere"]},
    "sparse-and-full": {"sparse_checkout": ["elsewhere"], "fetch_depth": 0},
    "sparse-by-pattern": {"sparse_checkout": ["/package.json"], "cone_mode": False},
}
PARTIAL = [kind for kind in CHECKOUTS if "less" in kind or "sparse" in kind]


@pytest.mark.parametrize("at_head", [False, True], ids=["merge-commit", "head-commit"])
@pytest.mark.parametrize("kind", CHECKOUTS)
def test_a_pull_request_answers_only_for_its_own_change(box, jobs, kind, at_head):
    box.fork(BASE, MINE, THEIRS)
    done = jobs.pull_request(at_head=at_head, **CHECKOUTS[kind])
    assert done.code == 0, done.err
    assert changes(jobs.report) == ["added package mine"]


@pytest.mark.parametrize("kind", PARTIAL)
def test_a_partial_clone_of_a_server_with_bitmaps_sees_a_loss(box, jobs, kind):
    event, merge = open_pull_request(box.fork(BASE, {STATE: log()}, THEIRS))
    box.git("repack", "-adbq")
    done = jobs.run("pull_request", event, merge, ref=MERGE_REF, **CHECKOUTS[kind])
    assert done.code == 1, done.err
    assert raised(jobs.report) == ["state-removed"]


def test_a_full_clone_stays_full(box, jobs):
    box.fork(BASE, MINE, THEIRS)
    jobs.pull_request(fetch_depth=0)
    assert jobs.clone.git("rev-parse", "--is-shallow-repository") == "false"


def test_the_token_reaches_no_output_and_no_file(box, jobs):
    box.fork(BASE, MINE, THEIRS)
    done = jobs.pull_request()
    assert TOKEN not in done.out + done.err
    assert "extraheader" not in jobs.clone.text(".git/config")


def test_the_jobs_own_git_settings_still_apply(box, jobs, github, monkeypatch):
    box.fork(BASE, MINE)
    clone = jobs.prepare_pull_request()
    monkeypatch.setenv("GIT_CONFIG_PARAMETERS", "'http.userAgent=the-job'")
    assert clone.cli("github").code == 0
    assert "the-job" in [request.headers["User-Agent"] for request in github.requests]


def test_a_blobless_clone_fetches_its_manifests_in_one_request(box, jobs, github):
    box.fork(monorepo(**{f"p{n}": [] for n in range(30)}), MINE)
    clone = jobs.prepare_pull_request(**CHECKOUTS["sparse"])
    github.requests.clear()
    assert clone.cli("github").code == 0
    connections = [request for request in github.requests if request.path.endswith("/info/refs")]
    assert len(connections) < 10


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


def test_a_push_to_main_covers_every_pushed_commit(box, jobs):
    before = box.commit(BASE)
    box.commit(MINE)
    box.commit(THEIRS)
    jobs.push("refs/heads/main", before)
    assert changes(jobs.report) == ["added package mine", "added package theirs"]


@pytest.mark.parametrize("before", ["0" * 40, "ab" * 20])
def test_a_push_with_no_usable_before_uses_the_parent_and_says_so(box, jobs, before):
    box.commit(BASE)
    box.commit(MINE)
    done = jobs.push("refs/heads/main", before)
    assert (done.code, changes(jobs.report)) == (0, ["added package mine"])
    assert "first parent" in done.err


def test_a_branch_may_rework_what_it_pushed_before(box, jobs):
    box.fork(BASE, {STATE: log(entry(1), entry(2))})
    before = box.git("rev-parse", "HEAD")
    box.commit({STATE: log(entry(1))})
    assert jobs.push("refs/heads/topic", before).code == 0


@pytest.mark.parametrize("ref", ["refs/heads/main", "refs/tags/v1"])
def test_with_no_base_the_head_is_judged_as_it_stands(box, jobs, ref):
    box.commit(BASE)
    box.git("tag", "v1")
    assert jobs.push(ref, "0" * 40).code == 1
    assert (jobs.report["base"], raised(jobs.report)) == (None, ["adr-status"])


@pytest.mark.parametrize(
    "base",
    [
        *("main", "origin/main", "refs/heads/main", "refs/remotes/origin/main", "origin/HEAD"),
        *("auto", "v1", "refs/tags/v1", "{id}", "{id:.10}"),
        *("HEAD~1", "HEAD^", "@~", "topic~1", "origin/topic^1", "{id}~0"),
    ],
)
def test_a_given_base_is_fetched(box, jobs, base):
    box.fork(BASE, MINE)
    box.git("tag", "--annotate", "--message=First", "v1", "main")
    main = box.git("rev-parse", "main")
    done = jobs.push("refs/heads/topic", "", "--base", base.format(id=main))
    assert done.code == 0, done.err
    assert jobs.report["base"] == main


def test_a_given_base_may_be_far_behind_a_shallow_head(box, jobs):
    first = box.commit(BASE)
    for _ in range(40):
        box.git("commit", "--quiet", "--allow-empty", "-m", "More")
    jobs.push("refs/heads/main", "", "--base", "HEAD~40")
    assert jobs.report["base"] == first


@pytest.mark.parametrize("base", ["origin/main", "main"])
def test_a_given_branch_is_taken_from_origin_and_not_from_a_stale_copy(box, jobs, base):
    box.fork(BASE, MINE)
    clone = jobs.prepare_pull_request(fetch_depth=0)
    clone.git("branch", "--force", "main", "origin/main")
    box.git("switch", "--quiet", "main")
    newest = box.commit(THEIRS)
    clone.cli("github", "--base", base)
    assert jobs.report["base"] == newest


def test_a_branch_that_cannot_be_fetched_is_taken_from_the_checkout_with_a_note(box, jobs):
    box.fork(BASE, MINE)
    done = jobs.pull_request("--base", "origin/main", fetch_depth=0, token="")
    assert done.code == 0
    assert "`main` could not be fetched from origin" in jobs.report["notes"][0]


def test_a_hint_names_no_base_that_is_relative_to_the_runners_head(box, jobs):
    box.fork(BASE, {STATE: log()})
    jobs.pull_request("--base", "HEAD~1")
    assert f"--base {box.git('rev-parse', 'main')}" in only(jobs.report)["hint"]


@pytest.mark.parametrize("base", ["nowhere", "HEAD~5", "main~5"])
def test_a_given_base_must_exist(box, jobs, base):
    box.commit(BASE)
    done = jobs.push("refs/heads/main", "", "--base", base)
    assert done.code == 2
    assert f"The base `{base}` is neither on origin nor in the checkout" in done.err


def test_a_given_base_must_be_related(box, jobs):
    box.commit(BASE)
    box.git("switch", "--quiet", "--orphan", "island")
    box.commit({"a": ""})
    assert "share no history" in jobs.push("refs/heads/main", "", "--base", "island").err


def test_a_deleted_base_branch_is_named(box, jobs):
    event, _ = open_pull_request(box.fork(BASE, MINE))
    box.git("branch", "--delete", "main")
    done = jobs.run("pull_request", event, box.git("rev-parse", "topic"))
    assert "There is no branch `main` on origin" in done.err


@pytest.mark.parametrize("event", ["pull_request_target", "workflow_run"])
def test_events_that_would_pass_falsely_are_refused(box, jobs, event):
    done = jobs.run(event, {}, box.commit(BASE))
    assert done.code == 2
    assert event in done.err


def test_the_closed_master_gate_creates_and_posts_nothing(box, jobs, github):
    box.fork({**BASE, CONFIG: "enabled = false"}, {STATE: log()})
    done = jobs.pull_request("--comment", "always")
    assert (done.code, github.writes, done.out, jobs.summary) == (0, [], "", "")
    assert not (jobs.clone.root / "remnic-report").exists()


def test_the_closed_master_gate_is_ok(box, jobs):
    box.fork({**BASE, CONFIG: "enabled = false"}, {STATE: log()})
    jobs.pull_request()
    assert jobs.outputs == {"ok": "true", "errors": "0", "warnings": "0", "card-changed": "false"}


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
    box.commit({"a": ""})
    assert jobs.push("refs/heads/pages", "").code == 0


@pytest.mark.parametrize("fetch_depth", [1, 0])
@pytest.mark.parametrize("landing", ["rebase", "squash", "merge"])
def test_all_of_a_merged_pull_request_is_judged(box, jobs, landing, fetch_depth):
    box.fork(BASE, MINE, THEIRS)
    box.commit(monorepo(more=[]), "Add more")
    event, _ = open_pull_request(box)
    event["pull_request"]["merged"] = True
    box.git("switch", "--quiet", "main")
    if landing == "rebase":
        box.git("cherry-pick", "main..topic")
    elif landing == "merge":
        box.git("merge", "--no-ff", "--no-edit", "topic")
    else:
        box.commit({**MINE, **monorepo(more=[])}, "Add both (#5)")
    jobs.run("pull_request", event, box.git("rev-parse", "main"), fetch_depth=fetch_depth)
    assert changes(jobs.report) == ["added package mine", "added package more"]


def test_all_of_a_pull_request_that_was_fast_forwarded_is_judged(box, jobs):
    box.fork(BASE, MINE)
    head = box.commit(monorepo(more=[]))
    event, _ = open_pull_request(box)
    event["pull_request"]["merged"] = True
    box.git("branch", "--force", "main", head)
    jobs.run("pull_request", event, head)
    assert changes(jobs.report) == ["added package mine", "added package more"]


@pytest.mark.parametrize(
    "rewrite", [("reset", "--hard", "HEAD~1"), ("checkout", "--orphan", "new")]
)
def test_a_forced_push_answers_for_what_it_drops(box, jobs, rewrite):
    box.commit(BASE)
    before = box.commit({STATE: log(entry(1), entry(2))})
    box.git("tag", "kept-by-the-server")
    box.git(*rewrite)
    box.git("update-ref", "refs/heads/main", box.commit({**BASE, **MINE}))
    assert jobs.push("refs/heads/main", before).code == 1
    assert raised(jobs.report) == ["state-removed"]
    assert f"git fetch origin {before}" in jobs.report["notes"][0]
