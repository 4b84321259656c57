"""The Jinja2 environment. Every value that a template prints is escaped unless marked."""

import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from remnic_ci.core.text import escaping
from remnic_ci.core.text.phrases import clip, plural, shorten

if TYPE_CHECKING:
    from jinja2 import Environment

_PACKAGE = Path(__file__).parents[2]


def render(template: str, **values: object) -> str:
    return _environment().get_template(f"{template}.j2").render(values)


def tidy(markdown: str) -> str:
    """Sections that a template leaves out leave no run of blank lines behind."""
    return re.sub(r"\n{3,}", "\n\n", markdown).strip("\n") + "\n"


@cache
def _environment() -> "Environment":
    # It takes 25 ms to import, and the hook and `modules` render nothing.
    from jinja2 import FileSystemLoader, StrictUndefined
    from jinja2.sandbox import SandboxedEnvironment

    environment = SandboxedEnvironment(
        # A wheel holds the templates inside the package, a checkout beside it.
        loader=FileSystemLoader([_PACKAGE / "templates", _PACKAGE.parent / "templates"]),
        undefined=StrictUndefined,
        finalize=escaping.markdown,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        optimized=False,  # Folding constants takes longer than it saves in one rendering.
    )
    environment.filters |= {
        "cell": escaping.cell,
        "clip": clip,
        "code": escaping.code,
        "fenced": escaping.fenced,
        "plural": plural,
        "shorten": shorten,
        "verbatim": escaping.Markdown,
    }
    return environment
