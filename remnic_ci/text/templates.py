"""The Jinja2 environment. Every value that a template prints is escaped unless marked."""

import re
from functools import cache
from pathlib import Path

from jinja2 import BytecodeCache, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket
from jinja2.sandbox import SandboxedEnvironment

from remnic_ci.core.version import VERSION
from remnic_ci.text import escaping
from remnic_ci.text.phrases import plural, shorten

_PACKAGE = Path(__file__).parent.parent


class _CompiledTemplates(FileSystemBytecodeCache):
    """Compiling costs more than a small check does, but a cache must never fail one."""

    def load_bytecode(self, bucket: Bucket) -> None:
        try:
            super().load_bytecode(bucket)
        except (OSError, EOFError):
            bucket.reset()

    def dump_bytecode(self, bucket: Bucket) -> None:
        try:
            super().dump_bytecode(bucket)
        except OSError:
            return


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
    try:
        return _CompiledTemplates(pattern=f"remnic-ci-{VERSION}-%s.cache")
    except (OSError, RuntimeError):
        return None
