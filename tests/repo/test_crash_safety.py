"""A writer that dies, or runs out of disk, leaves every file whole."""

import itertools
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.samples import NEW_ENTRY, NEW_RECORD, STATE, entry, log, monorepo, path_of, record
from support.sandbox import Sandbox, raised, statuses

from remnic_ci.repo import bookkeeping, writing
from remnic_ci.repo.repository import Repository

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs signals and resource limits")

FILES = {
    STATE: log(entry(1)),
    path_of(1): record(1),
    "docs/architecture-card.md": "Old\n",
    **monorepo(a=[]),
}
COMMANDS = {
    "adr-supersede": ["adr", "supersede", "1", *NEW_RECORD],
    "state-supersede": ["state", "supersede", "1", *NEW_ENTRY],
    "card-refresh": ["card", "refresh"],
}
# Kills itself just before its Nth operation on a file of the repository.
DYING = """
import os, signal, sys
from remnic_ci.frontends.cli import main
left, root = int(sys.argv.pop(1)), os.getcwd()

def step():
    global left
    left -= 1
    if left < 0:
        os.kill(os.getpid(), signal.SIGKILL)

def audit(event, args):
    creates = event == "open" and args[1] == "x"
    changes = event in ("os.rename", "os.remove", "os.chmod")
    if (creates or changes) and str(args[0]).startswith(root):
        step()

sys.addaudithook(audit)
os.fsync = lambda descriptor, fsync=os.fsync: (step(), fsync(descriptor))
main()
"""


def contents(box):
    files = (
        path
        for path in box.root.rglob("*.md")
        if ".git" not in path.parts and "remnic-report" not in path.parts
    )
    return {str(path.relative_to(box.root)): path.read_bytes() for path in files}


@pytest.mark.parametrize("name", COMMANDS)
def test_killed_at_each_file_operation(box, tmp_path, name):
    box.commit(FILES)
    finished = Sandbox(shutil.copytree(box.root, tmp_path / "finished"))
    finished.data(*COMMANDS[name])
    old, new, half_done = contents(box), contents(finished), 0
    for step in itertools.count():
        copy = Sandbox(shutil.copytree(box.root, tmp_path / str(step)))
        if (
            subprocess.run(
                [sys.executable, "-c", DYING, str(step), *COMMANDS[name]], cwd=copy.root
            ).returncode
            == 0
        ):
            break
        found = contents(copy)
        assert old.keys() <= found.keys()
        assert all(data in (old.get(path), new[path]) for path, data in found.items())
        if found not in (old, new):
            half_done += 1
            assert raised(copy.report(settings=["card.enabled=false"])) == ["adr-not-superseded"]
        if found != old:
            undone = Sandbox(shutil.copytree(copy.root, tmp_path / f"undone-{step}"))
            undone.data("undo")
            assert contents(undone) == old
        if found != new:
            copy.data(*COMMANDS[name])
            assert (contents(copy), list(copy.root.rglob("*.tmp"))) == (new, [])
    assert step >= 6
    assert bool(half_done) == (name == "adr-supersede")


def with_room_for(size, box, *args):
    import resource

    return box.process(
        *args,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
        env={k: v for k, v in os.environ.items() if "COVERAGE" not in k}
        | {"PYTHONDONTWRITEBYTECODE": "1"},
    )


@pytest.mark.parametrize("name", COMMANDS)
def test_no_space_to_write(box, name):
    box.commit(FILES)
    before = contents(box)
    done = with_room_for(100, box, *COMMANDS[name])
    assert (done.code, contents(box), box.git("status", "--porcelain")) == (2, before, "")
    assert "is unchanged" in done.err


def test_the_artifacts_stay_ignored_after_a_first_check_with_no_space(box):
    box.commit(FILES)
    assert "is unchanged" in with_room_for(1, box, "check").err
    box.report()
    assert box.git("status", "--porcelain") == ""


def test_a_lock_that_cannot_be_created_names_the_remedy(box):
    box.commit(FILES)
    (box.root / ".git/remnic-ci").write_text("A file where the folder belongs.")
    assert "permissions" in box.refusal("state", "add", *NEW_ENTRY, code=2)


def test_an_unfinished_supersede_is_not_forked_by_another_title(box):
    box.put({path_of(1): record(1), path_of(2): record(2, keys="supersedes: 1\n")})
    assert "adr accept ADR-0002" in box.refusal(*COMMANDS["adr-supersede"])


def test_concurrent_processes_lose_nothing_and_keep_the_files_mode(box):
    box.commit(FILES)
    (box.root / STATE).chmod(0o640)
    with ThreadPoolExecutor(6) as pool:
        assert {
            done.code
            for done in pool.map(lambda _: box.process("state", "add", *NEW_ENTRY), range(6))
        } == {0}
    assert len(statuses(box.report())) == 8
    assert (box.root / STATE).stat().st_mode & 0o777 == 0o640


def test_a_lock_that_is_never_released(box, monkeypatch):
    monkeypatch.setattr(writing, "LOCK_SECONDS", 0.05)
    with (
        Repository(box.root) as repository,
        bookkeeping.lock(repository),
        ThreadPoolExecutor(1) as pool,
    ):
        assert "Try again" in pool.submit(box.refusal, "state", "init", code=2).result()
