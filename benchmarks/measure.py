"""Times whole processes in alternating pairs, with peak memory. docs/performance.md has the method.

With no argument: a small repository, and growth from 500 to 5,000 of each kind of thing.
With checkouts: `check --base HEAD~1 --head HEAD` in each, beside tokei.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import repositories

PAIRS = 15
# An installed package has its bytecode, so let the first run write it.
ENVIRONMENT = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds * 1000:.0f} ms, {self.megabytes:.0f} MB"


def run_once(command: Sequence[str], folder: Path) -> Cost:
    started = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, env=ENVIRONMENT)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{' '.join(command)} ended with status {process.returncode} in {folder}")
    per_megabyte = 1_000_000 if sys.platform == "darwin" else 1_000_000 / 1024
    return Cost(time.perf_counter() - started, usage.ru_maxrss / per_megabyte)


def compare(label: str, *jobs: tuple[Sequence[str], Path]) -> None:
    """Alternating spreads any drift of the machine over both. The first pair only warms caches."""
    pairs = [[run_once(*job) for job in jobs] for _ in range(PAIRS + 1)][1:]
    ours, other = (
        Cost(*map(statistics.median, zip(*costs, strict=True)))
        for costs in zip(*pairs, strict=True)
    )
    ratio = statistics.median(first.seconds / second.seconds for first, second in pairs)
    memory = ours.megabytes / other.megabytes
    print(f"{label}: {ours} against {other}: {ratio:.2f} of the time, {memory:.2f} of the memory")


def main(checkouts: Sequence[str], scratch: Path) -> None:
    tool = str(Path(sys.executable).with_name("remnic-ci"))
    check = [tool, "check", "--base", "HEAD~1", "--head", "HEAD", "--out", str(scratch / "out")]
    if checkouts and not shutil.which("tokei"):
        sys.exit("tokei was not found. Install it, for example from conda-forge.")
    for checkout in map(Path, checkouts):
        compare(f"{checkout.name} beside tokei", (check, checkout), (["tokei"], checkout))
    if checkouts:
        return
    small = repositories.make(scratch / "small", packages=5, records=10, entries=10)
    imports = [sys.executable, "-c", "import git, jinja2, yaml, click"]
    compare("small repository beside the imports", (check, small), (imports, small))
    for kind in ("packages", "records", "entries"):
        large, base = (repositories.make(scratch / f"{kind}{n}", **{kind: n}) for n in (5000, 500))
        compare(f"5,000 {kind} beside 500", (check, large), (check, base))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1:], Path(folder))
