"""All that a check shows: the terminal, each format, the artifacts and the comment."""

import pytest
from support.sandbox import only
from support.stories import STORIES

from remnic_ci.rules.catalogue import RULES
from remnic_ci.rules.pages import page_of

ARTIFACTS = ["report.md", "card.md", "card-diff.md", "decisions.md", "report.json"]


@pytest.fixture(params=STORIES)
def story(request, box):
    return STORIES[request.param](box)


@pytest.mark.parametrize("output", ["text", "github", "gitlab"])
def test_format(story, output, assert_unchanged):
    assert_unchanged(story.cli("check", "--base", "main", "--format", output).out)


def test_sarif(box, assert_unchanged):
    STORIES["damaging"](box)
    assert_unchanged(box.cli("check", "--base", "main", "--format", "sarif").out)


@pytest.mark.parametrize("name", ARTIFACTS)
def test_artifact(story, name, assert_unchanged):
    story.cli("check", "--base", "main")
    assert_unchanged(story.text(f"remnic-report/{name}"))


def test_comment(story, jobs, assert_unchanged):
    jobs.pull_request("--comment", "always")
    [comment] = jobs.github.comments
    assert_unchanged(comment["body"])


@pytest.mark.parametrize("rule", RULES)
def test_finding(box, rule, assert_unchanged):
    """Users store fingerprints in waivers, so the first line of these must never change."""
    page = page_of(RULES[rule])
    base = {path: text or None for path, text in page["base"].items()}
    head = {path: text or None for path, text in page["before"].items()}
    found = only(box.review(base, head))
    place = f"{found['path']}:{found['line']}"
    assert_unchanged(f"{found['fingerprint']}\n{place}\n{found['message']}\n{found['hint']}\n")
