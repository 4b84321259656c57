"""Times each event of `remnic-ci hook` beside `--version`, among 5,000 source files."""

import argparse
import json
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import repositories
from measure import MANY, TOOL, Job, compare

_SOURCE, _STATE = "src/m1/f50.ts", ".specs/STATE.md"
# A label, the event, the file that is written, and words that the answer must have.
_SCENARIOS = (
    ("before a write to a source file", "before", _SOURCE, "{}"),
    ("before a write that is denied", "before", _STATE, "AD-001"),
    ("after a write that breaks a rule", "after", _SOURCE, "left-pad"),
    ("at the start", "start", "", "ADR-0001"),
    ("at a stop that is blocked", "stop", "", "left-pad"),
)


def jobs(scratch: Path) -> Iterator[tuple[str, Job]]:
    base = repositories.shop(records=30, entries=30)[0] | repositories.source_files(MANY)[0]
    rule = repositories.rules(1)[0]["docs/adr/0001-table.md"].replace("library1", "left-pad")
    root = repositories.make(scratch / "shop", (base, {"docs/adr/0001-table.md": rule}))
    (root / _SOURCE).write_text('import "left-pad"\n')
    for label, event, path, expected in _SCENARIOS:
        call = {"cwd": str(root), "tool_name": "Write"}
        payload = scratch / "call.json"
        payload.write_text(json.dumps({**call, "tool_input": {"file_path": path, "content": ""}}))
        command = ["sh", "-c", f'exec "$0" hook claude {event} < "$1"', TOOL, str(payload)]
        # The hook answers any trouble with a quick "no opinion", which must not pass for speed.
        if expected not in subprocess.check_output(command, text=True):
            raise SystemExit(f"The hook's answer {label} lacks `{expected}`.")
        yield label, Job(command, root)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=15)
    pairs = parser.parse_args().pairs
    with tempfile.TemporaryDirectory() as scratch:
        for label, job in jobs(Path(scratch)):
            version = Job(["sh", "-c", 'exec "$0" --version', TOOL], job.folder)
            compare(f"the hook {label}, beside --version", job, version, pairs)


if __name__ == "__main__":
    main()
