"""The `subprocess` provider: a program that the environment names."""

import json
import os
import subprocess
import tempfile
from difflib import unified_diff
from pathlib import Path

from remnic_ci.review.governing.providers import ProviderFailed, Symbols

VARIABLE = "REMNIC_CI_STRUCTURAL_COMMAND"
LIMIT_SECONDS = 5
# Linux allows one argument 128 KiB, and Windows a whole command line 32 KiB.
_LONGEST_ARGUMENT = 30_000 if os.name == "nt" else 120_000
_LONGEST_ANSWER = 4 * 1024 * 1024
_SECRETS = ("GITHUB_TOKEN", "REMNIC_TOKEN", "REMNIC_CI_LLM_KEY")


def check_health() -> None:
    symbols("example.py", "", "pass\n")


def symbols(path: str, old: str, new: str) -> Symbols | None:
    lines = unified_diff(old.splitlines(), new.splitlines(), f"a/{path}", f"b/{path}", lineterm="")
    argument = json.dumps({"diff": "\n".join([f"diff --git a/{path} b/{path}", *lines, ""])})
    if len(argument) > _LONGEST_ARGUMENT:
        return None
    try:
        listed = json.loads(_run(argument))["symbols"]
        names = [item["symbol"] for item in listed if item.get("path", path) == path]
        if not isinstance(listed, list) or not all(isinstance(name, str) for name in names):
            raise TypeError
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise ProviderFailed('its answer is not JSON of the form `{"symbols": [...]}`') from None
    return Symbols(names)


def _run(argument: str) -> bytes:
    program = os.environ.get(VARIABLE, "")
    if not Path(program).is_absolute():
        raise ProviderFailed(f"`{VARIABLE}` must hold the absolute path of a program")
    environment = {name: value for name, value in os.environ.items() if name not in _SECRETS}
    # A file, not a pipe: a child that the program leaves behind cannot hold us past the limit.
    with tempfile.TemporaryFile() as answer:
        try:
            subprocess.run(
                [program, "symbols-for-diff", argument],
                stdin=subprocess.DEVNULL,
                stdout=answer,
                stderr=subprocess.DEVNULL,
                env=environment,
                timeout=LIMIT_SECONDS,
                check=True,
            )
        except subprocess.TimeoutExpired:
            raise ProviderFailed(f"it gave no answer in {LIMIT_SECONDS} s") from None
        except subprocess.CalledProcessError as error:
            raise ProviderFailed(f"it ended with status {error.returncode}") from None
        except OSError as error:
            raise ProviderFailed(f"it could not be started ({error.strerror})") from None
        answer.seek(0)
        return answer.read(_LONGEST_ANSWER)
