"""A job as the Actions runner would set it up."""

import json

from support.sandbox import Sandbox
from support.servers import TOKEN, basic_header


def open_pull_request(origin):
    """The event for `topic` into main, and the merge commit that GitHub would make."""
    origin.git("config", "uploadpack.allowFilter", "true")
    head, fork = origin.git("rev-parse", "topic"), origin.git("merge-base", "main", "topic")
    origin.git("switch", "--quiet", "--detach", "main")
    origin.git("merge", "--quiet", "--no-ff", "--no-edit", "topic")
    origin.git("update-ref", "refs/pull/5/merge", "HEAD")
    origin.git("switch", "--quiet", "topic")
    pull = {
        "number": 5,
        "head": {"sha": head, "ref": "topic"},
        "base": {"sha": fork, "ref": "main"},
    }
    event = {"number": 5, "pull_request": pull, "repository": {"default_branch": "main"}}
    return event, origin.git("rev-parse", "refs/pull/5/merge")


def check_out(github, folder, commit, *fetch_options, persist=False, sparse=False):
    clone = Sandbox.new(folder)
    key = f"http.{github.url}/.extraheader"
    clone.git("remote", "add", "origin", f"{github.url}/team/app")
    clone.git("config", key, basic_header())
    if sparse:
        clone.git("sparse-checkout", "set", "nothing")
    clone.git("fetch", "--quiet", *fetch_options, "origin", commit)
    clone.git("checkout", "--quiet", commit)
    if not persist:
        clone.git("config", "--unset", key)
    return clone


class Jobs:
    def __init__(self, github, folder, monkeypatch):
        self.github, self._folder, self._monkeypatch, self._count = github, folder, monkeypatch, 0

    def run(self, name, event, commit, *args, fetch=("--depth=1",), token=TOKEN, **checkout):
        self._count += 1
        self.folder = self._folder / f"job-{self._count}"
        self.clone = check_out(self.github, self.folder / "work", commit, *fetch, **checkout)
        (self.folder / "event.json").write_text(json.dumps(event))
        variables = {
            "EVENT_NAME": name,
            "EVENT_PATH": self.folder / "event.json",
            "SHA": commit,
            "REPOSITORY": "team/app",
            "SERVER_URL": self.github.url,
            "API_URL": self.github.api_url,
            "TOKEN": token,
            "OUTPUT": self.folder / "outputs",
            "STEP_SUMMARY": self.folder / "summary.md",
        }
        for key, value in variables.items():
            self._monkeypatch.setenv(f"GITHUB_{key}", str(value))
        return self.clone.cli("github", *args)

    def pull_request(self, *args, at_head=False, **options):
        event, merge = open_pull_request(self.github.origin)
        commit = event["pull_request"]["head"]["sha"] if at_head else merge
        return self.run("pull_request", event, commit, *args, **options)

    @property
    def report(self):
        return json.loads(self.clone.text("remnic-report/report.json"))

    @property
    def outputs(self):
        return dict(
            line.split("=", 1) for line in (self.folder / "outputs").read_text().splitlines()
        )
