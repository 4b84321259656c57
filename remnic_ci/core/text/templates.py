"""The Jinja2 environment. Every value that a template prints is escaped unless marked."""

import hashlib
import re
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from jinja2 import BytecodeCache, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket
from jinja2.sandbox import SandboxedEnvironment

from remnic_ci.core.text import escaping
from remnic_ci.core.text.phrases import plural, shorten
from remnic_ci.core.version import VERSION

_PACKAGE = Path(__file__).parents[2]


class _CompiledTemplates(FileSystemBytecodeCache):
    """Compiling costs more than a small check does, but a cache must never fail one.

    Damaged bytecode could do anything, so each file starts with a digest of the rest.
    """

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            digest, _, bytecode = self._file_of(bucket).read_bytes().partition(b"\n")
            if digest == _digest(bytecode):
                bucket.bytecode_from_string(bytecode)

    def dump_bytecode(self, bucket: Bucket) -> None:
        bytecode = bucket.bytecode_to_string()
        with suppress(OSError):
            self._file_of(bucket).write_bytes(_digest(bytecode) + b"\n" + bytecode)

    def _file_of(self, bucket: Bucket) -> Path:
        return Path(self.directory, f"remnic-ci-{VERSION}-{bucket.key}.cache")


def render(template: str, **values: object) -> str:
    return _environment().get_template(f"{template}.j2").render(values)


def tidy(markdown: str) -> str:
    """Sections that a template leaves out leave no run of blank lines behind."""
    return re.sub(r"\n{3,}", "\n\n", markdown).strip("\n") + "\n"


@cache
def _environment() -> SandboxedEnvironment:
    environment = SandboxedEnvironment(
        # A wheel holds the templates inside the package, a checkout beside it.
        loader=FileSystemLoader([_PACKAGE / "templates", _PACKAGE.parent / "templates"]),
        undefined=StrictUndefined,
        finalize=escaping.markdown,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        bytecode_cache=_bytecode_cache(),
    )
    environment.filters |= {
        "cell": escaping.cell,
        "code": escaping.code,
        "fenced": escaping.fenced,
        "plural": plural,
        "shorten": shorten,
        "verbatim": escaping.Markdown,
    }
    return environment


def _bytecode_cache() -> BytecodeCache | None:
    """Jinja2 keeps it in a folder that only this user may write, or else refuses."""
    if sys.platform == "win32":
        return None  # There it would use the temporary folder itself, which may be shared.
    try:
        return _CompiledTemplates()
    except (OSError, RuntimeError):
        return None


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest().encode()
