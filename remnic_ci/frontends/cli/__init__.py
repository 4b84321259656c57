"""The command line: parse arguments, run one command, print. The one error boundary is here."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

NOT_DONE = 2
OUR_BUG = 3
INTERRUPTED = 130


def main() -> NoReturn:
    # A run builds many small objects and frees few, so looking for garbage is wasted time.
    # A threshold of 0 stops that until the servers set their own.
    gc.set_threshold(0)
    for stream in (sys.stdout, sys.stderr):
        with suppress(AttributeError):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")  # type: ignore[union-attr]
    code = run(sys.argv[1:])
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError, AttributeError):
            stream.flush()
    # Every file and process is closed by now, and freeing each object would add a tenth to the run.
    os._exit(code)


def run(arguments: Sequence[str]) -> int:
    try:
        return _dispatch(arguments)
    except KeyboardInterrupt:
        return _fail("Interrupted.", INTERRUPTED)
    except BrokenPipeError:
        return _fail("The output was closed before it was all written.", NOT_DONE)
    except OSError as error:
        return _fail(f"{error.filename or 'The output'}: {error.strerror or error}.", NOT_DONE)
    except Exception:
        import traceback

        traceback.print_exc()
        return _fail("This is a bug in remnic-ci. Please report it with the text above.", OUR_BUG)


def _dispatch(arguments: Sequence[str]) -> int:
    # Imported here, inside the error boundary, which also answers Ctrl-C during start-up.
    import click

    from remnic_ci.core.errors import RemnicError
    from remnic_ci.frontends.cli.app import app

    try:
        with app.make_context("remnic-ci", list(arguments)) as context:
            code = app.invoke(context) or 0
    except click.exceptions.Exit as done:
        code = done.exit_code
    except click.ClickException as error:
        error.show()
        code = NOT_DONE
    except RemnicError as error:
        code = _fail(str(error), error.exit_code)
    sys.stdout.flush()
    return int(code)


def _fail(message: str, code: int) -> int:
    from remnic_ci.core.text.escaping import printable

    with suppress(OSError):
        print(f"remnic-ci: {printable(message)}", file=sys.stderr)
    return code
