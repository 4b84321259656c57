"""A job as the Actions runner would set it up."""

import json

from support.checkout import check_out
from support.sandbox import Sandbox
from support.servers import TOKEN

MERGE_REF = "refs/pull/5/merge"


def open_pull_request(origin):
    """The event for `topic` into main, and the merge commit that GitHub would make."""
    head, fork = origin.git("rev-parse", "topic"), origin.git("merge-base", "main", "topic")
    origin.git("switch", "--quiet", "--detach", "main")
    origin.git("merge", "--quiet", "--no-ff", "--no-edit", "topic")
    origin.git("update-ref", MERGE_REF, "HEAD")
    origin.git("update-ref", "refs/pull/5/head", head)
    origin.git("switch", "--quiet", "topic")
    pull = {
        "number": 5,
        "head": {"sha": head, "ref": "topic"},
        "base": {"sha": fork, "ref": "main"},
    }
    event = {"number": 5, "pull_request": pull, "repository": {"default_branch": "main"}}
    return event, origin.git("rev-parse", MERGE_REF)


class Jobs:
    def __init__(self, github, folder, monkeypatch):
        self.github = github
        self._folder = folder
        self._monkeypatch = monkeypatch
        self._count = 0

    def prepare(self, name, event, commit, *, ref="", token=TOKEN, **checkout):
        """Everything up to our step. `checkout` holds the inputs of actions/checkout."""
        self._count += 1
        self.folder = self._folder / f"job-{self._count}"
        self.clone = Sandbox(self.folder / "work")
        checkout = {"persist_credentials": False, **checkout}
        check_out(self.clone.root, self.github.url, TOKEN, ref, commit, **checkout)
        (self.folder / "event.json").write_text(json.dumps(event))
        (self.folder / "outputs").touch()
        (self.folder / "summary.md").touch()
        variables = {
            "EVENT_NAME": name,
            "EVENT_PATH": self.folder / "event.json",
            "SHA": commit,
            "REPOSITORY": "team/app",
            "SERVER_URL": self.github.url,
            "API_URL": self.github.api_url,
            "TOKEN": token,
            "WORKSPACE": self.clone.root,
            "OUTPUT": self.folder / "outputs",
            "STEP_SUMMARY": self.folder / "summary.md",
        }
        for key, value in variables.items():
            self._monkeypatch.setenv(f"GITHUB_{key}", str(value))
        return self.clone

    def prepare_pull_request(self, *, at_head=False, **options):
        event, merge = open_pull_request(self.github.origin)
        if at_head:
            head = event["pull_request"]["head"]["sha"]
            clone = self.prepare("pull_request", event, head, **options)
            self._monkeypatch.setenv("GITHUB_SHA", merge)
            return clone
        return self.prepare("pull_request", event, merge, ref=MERGE_REF, **options)

    def run(self, name, event, commit, *args, **options):
        return self.prepare(name, event, commit, **options).cli("github", *args)

    def pull_request(self, *args, **options):
        return self.prepare_pull_request(**options).cli("github", *args)

    def push(self, ref, before, *args, **options):
        """A push that has left `ref` where it now is."""
        event = {"ref": ref, "before": before, "repository": {"default_branch": "main"}}
        commit = self.github.origin.git("rev-parse", f"{ref}^{{commit}}")
        return self.run("push", event, commit, *args, ref=ref, **options)

    @property
    def report(self):
        return json.loads(self.clone.text("remnic-report/report.json"))

    @property
    def summary(self):
        return (self.folder / "summary.md").read_text(encoding="utf-8")

    @property
    def outputs(self):
        lines = (self.folder / "outputs").read_text(encoding="utf-8").splitlines()
        return dict(line.split("=", 1) for line in lines)
