"""In an Antora site, an `xref:` starts at its module's `pages` folder.

https://docs.antora.org/antora/latest/page/xref/
"""

from remnic_ci.core.patterns import lazy_pattern

_PAGES = lazy_pattern(r"(?:.*/)?modules/[^/]+/pages(?=/.*\.adoc$)")


def pages_folder(path: str) -> str | None:
    """None for a file that is no Antora page."""
    if found := _PAGES.match(path):
        return found[0]
    return None
