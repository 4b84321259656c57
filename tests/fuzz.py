"""Fuzzes each parser with atheris: `nox -s fuzz -- SECONDS [KIND...]`, such as `60 go.mod .rs`.

The seeds are the files that the tests write, so a new reader needs nothing here. A finding is an
exception, or an input that takes over five seconds.
"""

import importlib
import json
import pickle
import pkgutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

TESTS = Path(__file__).parent
SEEDING_TESTS = ["codebase", "decisions", "project", "review/enforcement", "rules"]
# Files with these endings are told apart by their whole name, as package.json is.
ENDINGS_OF_MANY_KINDS = ("", ".json", ".toml", ".yaml", ".yml", ".xml", ".txt", ".cfg", ".mod")
NAMES_OF_ONE_KIND = ("STATE.md", "setup.py", "Package.swift")
MOST_SEEDS = 256
LONGEST_SEED = 1500
HEADER_BYTES = 3


class Seed(NamedTuple):
    files: dict
    # The one that is fuzzed. The others stay as they are.
    path: str


def kind_of(path):
    file = PurePosixPath(path)
    if file.suffix in ENDINGS_OF_MANY_KINDS or file.name in NAMES_OF_ONE_KIND:
        return file.name
    return file.suffix


def as_bytes(content):
    if isinstance(content, dict):
        content = json.dumps(content)
    if isinstance(content, str):
        return content.encode(errors="replace")
    return content


def harvest():
    """Run the tests, and note each set of files that they make."""
    import pytest
    from support.memory import Files
    from support.sandbox import Sandbox

    seeds = defaultdict(dict)

    def noting(method):
        def wrapper(self, files):
            contents = {path: as_bytes(text) for path, text in files.items() if text is not None}
            for path, content in contents.items():
                if 0 < len(content) < LONGEST_SEED and len(seeds[kind_of(path)]) < MOST_SEEDS:
                    seeds[kind_of(path)][content] = (contents, path)
            return method(self, files)

        return wrapper

    Files.__init__, Sandbox.put = noting(Files.__init__), noting(Sandbox.put)
    pytest.main(["--quiet", "--tb=no", *(str(TESTS / name) for name in SEEDING_TESTS)])
    # A kind that only one test writes is some stray file, not a format.
    return {kind: list(found.values()) for kind, found in seeds.items() if len(found) > 2}


def mutated(seeds, data):
    """The header picks a seed, and a slice to repeat so as to provoke a runaway pattern."""
    which, where, how = data[:HEADER_BYTES].ljust(HEADER_BYTES)
    body = data[HEADER_BYTES:]
    if how >= 248:
        start = where * len(body) // 256
        body = body[:start] + body[start : start + 1 + how % 8] * 6000 + body[start:]
    seed = Seed(*seeds[which % len(seeds)])
    return seed.files, {**seed.files, seed.path: body}


def check_one(before, after):
    from support.memory import Files, new_findings, side

    from remnic_ci.core.errors import RemnicError
    from remnic_ci.core.text.escaping import markdown
    from remnic_ci.project.config.loading import load_config

    with suppress(RemnicError):
        load_config(Files(after), [], None)
    for finding in new_findings(before, after):
        markdown(finding.message).encode()
    head = side(after)
    head.card_text.text.encode()
    head.code.imports_of(head.code.files)


def fuzz(seeds, seconds):
    import atheris

    with atheris.instrument_imports(include=["remnic_ci"]):
        package = importlib.import_module("remnic_ci")
        for module in pkgutil.walk_packages(package.__path__, "remnic_ci."):
            if module.name.split(".")[1] in ("codebase", "decisions", "review"):
                importlib.import_module(module.name)
    with tempfile.TemporaryDirectory() as corpus:
        for number, (files, path) in enumerate(seeds):
            Path(corpus, str(number)).write_bytes(bytes([number, 0, 0]) + files[path])
        options = [f"-max_total_time={seconds}", "-timeout=5", f"-max_len={LONGEST_SEED}"]
        options += ["-verbosity=0", f"-artifact_prefix={tempfile.gettempdir()}/"]
        atheris.Setup([__file__, *options, corpus], lambda data: check_one(*mutated(seeds, data)))
        atheris.Fuzz()


def main(seconds="60", *kinds):
    if kinds == ("-",):
        fuzz(pickle.load(sys.stdin.buffer), seconds)
    seeds, failed = harvest(), []
    if unknown := sorted(set(kinds) - seeds.keys()):
        sys.exit(f"No test writes {', '.join(unknown)}. Choose from: {', '.join(sorted(seeds))}.")
    for kind in kinds or sorted(seeds):
        print(f"Fuzzing {kind}", flush=True)
        # atheris ends its process, so each kind gets its own.
        command = [sys.executable, __file__, seconds, "-"]
        if subprocess.run(command, input=pickle.dumps(seeds[kind])).returncode:
            failed.append(kind)
    sys.exit(", ".join(failed) or 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
