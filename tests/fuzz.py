"""Fuzzes each parser with atheris: `nox -s fuzz -- SECONDS [PATH...]`.

A finding is an exception, or an input that takes over five seconds. To provoke runaway regular
expressions, an input's first two bytes pick a slice of it to repeat thousands of times.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["remnic_ci"]):
    from support.memory import Files, new_findings, side

    from remnic_ci.adr import comparison, log, log_rules  # noqa: F401  # to instrument them
    from remnic_ci.card.ecosystems import ECOSYSTEMS, reader_of
    from remnic_ci.config.loading import load_config
    from remnic_ci.core.errors import RemnicError
    from remnic_ci.state import comparison as state_comparison  # noqa: F401  # likewise
    from remnic_ci.state import next_step, parser  # noqa: F401  # likewise
    from remnic_ci.text.escaping import markdown

    READERS = [reader_of(name) for name in ECOSYSTEMS]

import test_adr_reading
import test_card_ecosystems
import test_state_rules
from support.samples import CONFIG, STATE


def seeds():
    found = {
        STATE: list(test_state_rules.FORMS.values()),
        CONFIG: ["[card]\nexclude = ['a/*']\n[[allow]]"],
    }
    for name, text in test_adr_reading.REJECTED.items():
        found.setdefault(f"adr/0001-a{Path(name).suffix}", []).append(text)
    found["adr/0001-a.md"].append(
        test_adr_reading.record(1, "superseded by [2](0002-a.md)", "forbid: a -> b\n")
    )
    for files, _ in test_card_ecosystems.CASES.values():
        for path, text in files.items():
            text = text if isinstance(text, str) else test_card_ecosystems.json.dumps(text)
            name = Path(path).name.removesuffix(".kts")
            name = f"a{Path(name).suffix}" if name.endswith(("proj", "spec")) else name
            if any(
                name == own or own == f"*{Path(name).suffix}"
                for names in ECOSYSTEMS.values()
                for own in names
            ):
                found.setdefault(name, []).append(text)
    return found


def pumped(data):
    start, times, body = data[0] * len(data) // 256, data[1], data[2:]
    unit = body[start : start + 1 + times % 8]
    return body[:start] + unit * (6000 if times > 247 else 1) + body[start + len(unit) :]


def check_one(path, before, data):
    files = {path: pumped(data.ljust(2))}
    if path == CONFIG:
        try:
            load_config(Files(files), [], None)
        except RemnicError:
            return
        return
    for finding in new_findings({path: before}, files):
        markdown(finding.message).encode()
    side(files).card_text.text.encode()


def main(seconds="60", *paths):
    corpus = seeds()
    if len(paths) != 1:
        runs = {
            path: subprocess.run([sys.executable, __file__, seconds, path])
            for path in paths or corpus
        }
        sys.exit(", ".join(path for path, done in runs.items() if done.returncode) or 0)
    [path] = paths
    with tempfile.TemporaryDirectory() as folder:
        for number, text in enumerate(corpus[path]):
            Path(folder, str(number)).write_bytes(b"\0\0" + text.encode())
        options = [f"-max_total_time={seconds}", "-timeout=5", "-max_len=1500", "-verbosity=0"]
        options += ["-print_final_stats=1", f"-artifact_prefix={tempfile.gettempdir()}/"]
        atheris.Setup(
            [sys.argv[0], *options, folder], lambda data: check_one(path, corpus[path][0], data)
        )
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
