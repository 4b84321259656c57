"""Real git repositories, and the command line run on them."""

import io
import json
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

from remnic_ci.frontends.cli import run

ROOT = Path(__file__).parent.parent.parent
PROGRAM = [sys.executable, "-m", "remnic_ci"]


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


class Sandbox:
    def __init__(self, root):
        self.root = Path(root)

    @classmethod
    def new(cls, root):
        Path(root).mkdir(parents=True)
        box = cls(root)
        box.git("init", "--quiet", "--initial-branch=main", "--template=")
        return box

    def git(self, *args, check=True):
        done = subprocess.run(
            ["git", *map(str, args)], cwd=self.root, capture_output=True, text=True
        )
        assert done.returncode == 0 or not check, done.stderr
        return done.stdout.strip()

    def put(self, files):
        """A dict is saved as JSON, and None removes the file."""
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if content is None:
                path.unlink()
            elif isinstance(content, dict):
                path.write_text(json.dumps(content, indent=1))
            else:
                path.write_bytes(content.encode() if isinstance(content, str) else content)
        return self

    def text(self, name):
        return (self.root / name).read_bytes().decode()

    def commit(self, files=None, message="Work"):
        self.put(files or {}).git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message", message)
        return self.git("rev-parse", "HEAD")

    def fork(self, base, head, landed=None):
        """Ends on the branch `topic`. `landed` reaches main after the branch has started."""
        self.commit(base)
        self.git("branch", "topic")
        if landed:
            self.commit(landed)
        self.git("switch", "--quiet", "topic")
        self.commit(head)
        return self

    def cli(self, *args):
        """In this process, which is several times faster than `process`."""
        out, err = io.StringIO(), io.StringIO()
        with redirect_stdout(out), redirect_stderr(err):
            code = run(["-C", str(self.root), *map(str, args)])
        assert code != 3, err.getvalue()
        return Outcome(code, out.getvalue(), err.getvalue())

    def process(self, *args, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        done = subprocess.run([*PROGRAM, *args], cwd=self.root, encoding="utf-8", **options)
        return Outcome(done.returncode, done.stdout, done.stderr)

    def data(self, *args):
        done = self.cli(*args, "--format", "json")
        assert done.code == 0, done.out + done.err
        return json.loads(done.out)

    def refusal(self, *args, code=1):
        done = self.cli(*args)
        assert done.code == code, done.out + done.err
        return done.err

    def report(self, *args, settings=()):
        done = self.cli(*(f"--set={s}" for s in settings), "check", *args, "--format", "json")
        assert done.code in (0, 1), done.err
        report = json.loads(done.out)
        assert report["ok"] == (done.code == 0)
        return report

    def review(self, base, head, landed=None, settings=()):
        return self.fork(base, head, landed).report("--base", "main", settings=settings)


def raised(report):
    """The rules of the findings that count, in order and with repeats."""
    return sorted(f["rule"] for f in report["findings"] if f["new"] and f["waiver"] is None)


def only(report):
    [finding] = [f for f in report["findings"] if f["new"]]
    return finding


def statuses(report):
    return {decision["id"]: decision["status"] for decision in report["decisions"]}


def changes(report):
    return [f"{c['action']} {c['kind']} {c['subject']}" for c in report["changes"]]


def governed(report):
    """The numbers of the decisions that govern the change."""
    return [int(decision["id"].rpartition("-")[2]) for decision in report["governing"]]
