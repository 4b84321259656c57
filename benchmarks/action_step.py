"""Times the Action's whole step at HEAD beside another revision.

See docs/reference/performance.md.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import repositories

ROOT = Path(__file__).parents[1]


def seconds_of_step(revision: str, checkout: Path) -> float:
    """As on a hosted runner: fresh files with no bytecode, and no warm cache."""
    with tempfile.TemporaryDirectory() as scratch:
        files = subprocess.check_output(["git", "archive", revision], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", scratch], input=files, check=True)
        event = Path(scratch, "event.json")
        event.write_text(json.dumps({}))
        variables = {
            "GITHUB_EVENT_NAME": "workflow_dispatch",
            "GITHUB_EVENT_PATH": str(event),
            "INPUT_BASE": "HEAD~1",
            "XDG_CACHE_HOME": f"{scratch}/cache",
            "TMPDIR": scratch,
        }
        started = time.perf_counter()
        subprocess.run(
            [str(Path(sys.executable).resolve()), "-I", f"{scratch}/action/launch.py"],
            cwd=checkout,
            env={**os.environ, **variables},
            stdout=subprocess.DEVNULL,
            check=True,
        )
        return time.perf_counter() - started


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("revision", help="the one to compare HEAD with")
    parser.add_argument("--pairs", type=int, default=7)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        history = repositories.shop(packages=5, records=10, entries=10)
        checkout = repositories.make(Path(scratch, "shop"), history)
        pairs = [
            (seconds_of_step("HEAD", checkout), seconds_of_step(options.revision, checkout))
            for _ in range(options.pairs)
        ]
    ours, other = (statistics.median(times) for times in zip(*pairs, strict=True))
    ratio = statistics.median(new / old for new, old in pairs)
    print(f"The step: {ours:.2f} s against {other:.2f} s at {options.revision}: {ratio:.2f} times")


if __name__ == "__main__":
    main()
