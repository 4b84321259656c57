"""What each command prints, as text and as JSON, and what it does to the files."""

import shlex

import pytest
from support.samples import STATE, entry, log, path_of, record
from support.stories import damaging

RECORD = "--title 'Use a stream' --context 'Jobs pile up.' --decision 'Stream them.'"
ENTRY = "--decision 'Store cents.' --reason Exact. --trade-off Wide. --scope all --date 2024-06-07"

SESSIONS = {
    "adr-read": ["adr list", "adr list --all", "adr get 1", "adr get 99"],
    "adr-record": [f"adr record {RECORD} --ref pkgs/jobs"],
    "adr-supersede": [f"adr supersede 1 {RECORD}"],
    "adr-accept": ["adr accept 4"],
    "adr-reject": ["adr reject 4"],
    "adr-deprecate": ["adr deprecate 1 --reason 'The store is gone.'"],
    "state-read": ["state init", "state list", "state resume"],
    "state-add": [f"state add {ENTRY}"],
    "state-supersede": [f"state supersede AD-002 {ENTRY}", "state list --all"],
    "state-handoff": ["state handoff --feature jobs --next-step 'Retry failures.' --task T3"],
    "state-restore": ["state restore --base main"],
    "card-read": ["card show", "card get", "card diff --base main"],
    "card-store": ["card refresh", "card refresh --check", "card get", "card history"],
    "delta": ["delta", "delta --peek"],
    "brief": ["brief"],
    "doctor": ["doctor"],
    "explain": ["explain", "explain adr-removed"],
    "init": ["init"],
}


def transcript(box, commands, output):
    parts = []
    for command in commands:
        done = box.cli(*shlex.split(command), "--format", output)
        parts.append(f"$ remnic-ci {command}\n{done.out}{done.err}[exit {done.code}]\n")
    if output == "text":
        box.git("add", "--all")
        parts.append("$ git diff\n" + box.git("diff", "--cached", "--unified=1") + "\n")
    return "\n".join(parts)


@pytest.fixture(params=["text", "json"])
def output(request):
    return request.param


@pytest.mark.parametrize("session", SESSIONS)
def test_session(box, output, session, assert_unchanged):
    assert_unchanged(transcript(damaging(box), SESSIONS[session], output))


def test_renumber(box, output, assert_unchanged):
    base = {path_of(1): record(1), STATE: log(entry(1))}
    ours = {path_of(2, "ours"): record(2, title="Ours"), STATE: log(entry(1), entry(2))}
    theirs = {
        path_of(2, "theirs"): record(2, title="Theirs", body="We shard by tenant."),
        STATE: log(entry(1), entry(2, says="Shard by tenant.")),
    }
    box.fork(base, ours, landed=theirs)
    commands = ["adr renumber --base main", "state renumber --base main"]
    assert_unchanged(transcript(box, commands, output))


def test_card_versions(box, output, assert_unchanged):
    damaging(box).commit({"docs/architecture-card.md": "# An older card\n"})
    commands = ["card refresh", "card history", "card diff --version 1", "card revert 1"]
    assert_unchanged(transcript(box, commands, output))
