"""Times whole processes in alternating pairs, with peak memory.

See docs/reference/performance.md.
"""

import argparse
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import repositories

TOOL = str(Path(sys.executable).with_name("remnic-ci"))
TWO_COMMITS = "check --base HEAD~1 --head HEAD"
FEW, MANY = 500, 5000
# An installed package has its bytecode, so let the first run write it.
ENVIRONMENT = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}


class Job(NamedTuple):
    command: Sequence[str]
    folder: Path


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds * 1000:.0f} ms, {self.megabytes:.0f} MB"


def run_once(job: Job) -> Cost:
    started = time.perf_counter()
    process = subprocess.Popen(
        job.command, cwd=job.folder, stdout=subprocess.DEVNULL, env=ENVIRONMENT
    )
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{' '.join(job.command)} ended with status {process.returncode} in {job.folder}")
    peak_bytes = usage.ru_maxrss
    if sys.platform != "darwin":
        peak_bytes *= 1024  # Linux counts in KiB.
    return Cost(seconds, peak_bytes / 1_000_000)


def median_of(costs: Sequence[Cost]) -> Cost:
    return Cost(
        statistics.median(cost.seconds for cost in costs),
        statistics.median(cost.megabytes for cost in costs),
    )


def compare(label: str, ours: Job, other: Job, pairs: int) -> None:
    """Alternating spreads any drift of the machine over both."""
    for job in (ours, other):
        run_once(job)  # This only warms the caches.
    our_costs, other_costs, ratios = [], [], []
    for _ in range(pairs):
        our_costs.append(run_once(ours))
        other_costs.append(run_once(other))
        ratios.append(our_costs[-1].seconds / other_costs[-1].seconds)
    ratio = statistics.median(ratios)
    print(f"{label}: {median_of(our_costs)} against {median_of(other_costs)}: {ratio:.2f} times")


def generated(scratch: Path, pairs: int) -> None:
    def checking(name: str, history: repositories.History) -> Job:
        return Job([TOOL, *TWO_COMMITS.split()], repositories.make(scratch / name, history))

    small = checking("small", repositories.shop(packages=5, records=10, entries=10))
    largest = checking("largest", repositories.largest_state())
    compare("a STATE.md of 4 MiB beside a small repository", largest, small, pairs)
    site = Job([TOOL, "site"], repositories.make(scratch / "site", repositories.large_site()))
    compare("the page of 1,000 decisions and 300 modules beside a small check", site, small, pairs)
    many, few = (checking(f"{n} mixed", repositories.rules_and_files(n)) for n in (800, 80))
    compare("800 rules on 4,000 files beside 80 on 400", many, few, pairs)
    for kind, history_of in repositories.GROWING.items():
        many, few = (checking(f"{count} {kind}", history_of(count)) for count in (MANY, FEW))
        compare(f"{MANY:,} {kind} beside {FEW}", many, few, pairs)


def under_rules(checkout: Path, rules: list[str], pairs: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        ruled, free = (
            Job([TOOL, *TWO_COMMITS.split()], repositories.with_rules(checkout, folder, stated))
            for folder, stated in (
                (Path(scratch, "ruled"), rules),
                (Path(scratch, "free"), [""] * len(rules)),
            )
        )
        compare(f"{len(rules)} rules beside none", ruled, free, pairs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", nargs="?", type=Path, help="without one, generated ones")
    parser.add_argument("--run", default=TWO_COMMITS, help="remnic-ci's arguments in the checkout")
    parser.add_argument("--beside", default="tokei", help="the command to compare it with")
    parser.add_argument("--rules", type=Path, help="compare the checkout under these with itself")
    parser.add_argument("--pairs", type=int, default=15)
    options = parser.parse_args()
    if options.checkout and options.rules:
        under_rules(options.checkout, options.rules.read_text().splitlines(), options.pairs)
        return
    if options.checkout:
        ours = Job([TOOL, *shlex.split(options.run)], options.checkout)
        other = Job(shlex.split(options.beside), options.checkout)
        compare(f"`{options.run}` in {options.checkout.resolve().name}", ours, other, options.pairs)
        return
    with tempfile.TemporaryDirectory() as scratch:
        generated(Path(scratch), options.pairs)


if __name__ == "__main__":
    main()
