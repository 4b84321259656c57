"""Every command in a hint works when it is pasted, in the author's own clone."""

import re
import shlex
import subprocess

import pytest
from support.samples import STATE, classic, entry, log, path_of, pause, record
from support.sandbox import Sandbox

from remnic_ci.rules.catalogue import RULES
from remnic_ci.rules.pages import page_of

ONE, TWO = entry(1), entry(2)
# These show what the author needs for an edit by hand.
ONLY_SHOWS = re.compile(r"remnic-ci (?:\w+ (?:list|get|diff|show)|explain|modules|why|doctor)\b")
# A rule's page has one example. These lead to its other hints: (rule, base, change).
OTHER_WAYS = {
    "entry-renumbered": (
        "state-rewritten",
        {STATE: log(ONE)},
        {STATE: log(ONE.replace("001", "007"))},
    ),
    "reason-reworded": (
        "state-rewritten",
        {STATE: log(ONE)},
        {STATE: log(ONE.replace("Disks", "Nets"))},
    ),
    "file-deleted": ("state-removed", {STATE: log(ONE)}, {STATE: None}),
    "log-dropped": ("state-removed", {STATE: log(ONE)}, {STATE: f"## Handoff\n\n{pause()}"}),
    "handoff-dropped": ("state-sections", {STATE: log(ONE)}, {STATE: f"## Decisions\n\n{ONE}"}),
    "heading-dropped": (
        "state-sections",
        {STATE: log(ONE)},
        {STATE: log(ONE).replace("## Decisions\n", "")},
    ),
    "no-handoff": ("state-handoff", {}, {STATE: f"## Decisions\n\n{ONE}"}),
    "long-handoff": ("state-handoff", {}, {STATE: log(ONE, handoff="Word. " * 900)}),
    "entry-revived": (
        "state-supersession",
        {STATE: log(entry(1, "superseded by AD-002"), TWO)},
        {STATE: log(ONE, TWO)},
    ),
    "record-over-entry": (
        "adr-not-superseded",
        {STATE: log(ONE)},
        {path_of(1): record(1, keys="supersedes: AD-001\n")},
    ),
    "classic-duplicate": (
        "adr-duplicate-id",
        {path_of(1): classic(1)},
        {path_of(1, "b"): classic(1, title="B")},
    ),
}


def example(name):
    if name in OTHER_WAYS:
        return OTHER_WAYS[name]
    page = page_of(RULES[name])
    base, change = (
        {path: text or None for path, text in page[side].items()} for side in ("base", "before")
    )
    return name, base, change


def cloned(upstream, folder):
    """On a branch of the author's own, with no local `main`."""
    upstream.git("clone", "--quiet", "--template=", upstream.root, folder)
    clone = Sandbox(folder)
    clone.git("switch", "--quiet", "--create", "topic")
    clone.git("branch", "--quiet", "--delete", "main")
    return clone


def findings(clone, rule):
    return [found for found in clone.report()["findings"] if found["rule"] == rule]


def commands_in(hint):
    return re.findall(r"`((?:remnic-ci|git) [^`]+)`", hint)


def paste(clone, command):
    program, *arguments = shlex.split(command)
    if program == "git":
        subprocess.run(command, shell=True, cwd=clone.root, check=True)
    else:
        done = clone.cli(*arguments)
        assert done.code == 0, f"{command}: {done.err}"


def assert_each_command_mends(clone, rule):
    """A hint's commands are alternatives, so each starts from the author's commit."""
    finding, *_ = findings(clone, rule)
    for command in commands_in(finding["hint"]):
        paste(clone, command)
        if not ONLY_SHOWS.match(command):
            left = [found["fingerprint"] for found in findings(clone, rule)]
            assert finding["fingerprint"] not in left, command
            assert clone.report()["ok"], command
        clone.git("reset", "--quiet", "--hard")
        clone.git("clean", "--quiet", "--force", "-d")


@pytest.mark.parametrize("name", [*RULES, *OTHER_WAYS])
def test_the_command_mends_what_the_change_broke(box, tmp_path, name):
    rule, base, change = example(name)
    box.commit(base)
    clone = cloned(box, tmp_path / "clone")
    clone.commit(change)
    assert_each_command_mends(clone, rule)


@pytest.mark.parametrize(
    "rule", ["adr-duplicate-id", "adr-not-superseded", "state-duplicate-id", "state-handoff"]
)
def test_the_command_mends_an_inherited_finding(box, tmp_path, rule):
    _, base, change = example(rule)
    box.commit(base)
    box.commit(change)
    assert_each_command_mends(cloned(box, tmp_path / "clone"), rule)


@pytest.mark.parametrize("how", ["merge", "rebase"])
def test_the_command_mends_a_conflict_in_the_middle_of_a_merge(box, tmp_path, how):
    box.commit({STATE: log(ONE)})
    clone = cloned(box, tmp_path / "clone")
    clone.commit({STATE: log(ONE, entry(2, says="Mine."), handoff=pause("mine"))})
    box.commit({STATE: log(ONE, TWO, handoff=pause("theirs"))})
    clone.git("fetch", "--quiet")
    clone.git(how, "origin/main", check=False)
    [conflict] = findings(clone, "state-sections")
    [command] = commands_in(conflict["hint"])
    paste(clone, command)
    assert clone.report()["ok"]
